import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, dirname, join, posix, resolve } from 'node:path'
import { readText } from '../io/source-file'
import { getOrAdd } from '../base/arrays'
import { InputError } from '../base/errors'
import { LIMITS } from '../base/limits'
import { unknownName } from '../base/suggest'
import { KIT_FOLDER } from './kit'
import { linkPlugin, type ReadSource } from './link'
import { parseManifest } from './manifest'
import { type OwnMetric, parseMetricManifest } from './metric-manifest'
import type { CompiledPlugin, Description, Manifest, PluginSource } from './protocol'

export interface Plugin {
  source: PluginSource
  manifest: Manifest
}

export interface CatalogueEntry extends Plugin {
  /** The entry file of a user's plugin; absent for a built-in one. */
  file?: string
}

/** Evaluates a plugin, confined, for what it declares. */
export interface Describer {
  describe(plugin: CompiledPlugin): Promise<Description>
}

/** By `model/file.ts`. Files in deeper folders are shared parts, and `id.fork.ts` is what a fork of `id` starts from. */
const BUILT_IN = new Map(
  Object.entries(
    import.meta.glob<string>(['../../plugins/**/*.ts', '!../../plugins/kit/**'], {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  ).map(([path, text]) => [path.replace('../../plugins/', ''), text]),
)

const isMetric = (declared: object): boolean => 'key' in declared && !('id' in declared)

function readerBeside(entry: string): ReadSource {
  if (!existsSync(entry)) throw new InputError({ file: entry, message: 'no such file' })
  return (path) => {
    const file = join(dirname(entry), path)
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readText(file, LIMITS.pluginBytes) : undefined
  }
}

const SCHEDULER_PATHS = [...BUILT_IN.keys()].filter((path) => /^[^/]+\/[^/.]+\.ts$/.test(path))

export const isBuiltInId = (model: string, id: string): boolean => SCHEDULER_PATHS.includes(`${model}/${id}.ts`)

export const isBuiltIn = ({ manifest, source }: Plugin): boolean => BUILT_IN.has(`${manifest.model}/${source.entry}`)

export const isPluginPath = (reference: string): boolean => reference.endsWith('.ts')

/** Finds plugins: the built-in ones, those in the user's folder and single files. All load the same way. */
export class PluginLibrary {
  readonly #describer: Describer
  readonly #userFolder: string | undefined
  /** What each source declares, by its hash. */
  readonly #declarations = new Map<string, object>()
  readonly #manifests = new WeakMap<object, Manifest>()

  constructor(describer: Describer, userFolder?: string) {
    this.#describer = describer
    this.#userFolder = userFolder
  }

  async load(entry: string, read: ReadSource): Promise<Plugin> {
    const { source, declared } = await this.#declare(entry, read)
    if (isMetric(declared)) throw new InputError({ file: entry, message: 'this is a metric, not a scheduler' })
    return { source, manifest: getOrAdd(this.#manifests, declared, () => parseManifest(declared, entry)) }
  }

  async fromFile(path: string): Promise<CatalogueEntry> {
    return { ...(await this.load(basename(path), readerBeside(path))), file: resolve(path) }
  }

  async metricFromFile(path: string): Promise<OwnMetric & { file: string }> {
    const { source, declared } = await this.#declare(basename(path), readerBeside(path))
    if ('id' in declared && !isMetric(declared))
      throw new InputError({ file: source.entry, message: 'this is a scheduler, not a metric' })
    return { source, manifest: parseMetricManifest(declared, source.entry), file: resolve(path) }
  }

  /** The metrics that load, of those in the user's folder and in `files`. */
  async metrics(model: string, files: string[]): Promise<(OwnMetric & { file: string })[]> {
    const paths = [...new Set([...this.#userFiles(), ...files])]
    const loads = await Promise.allSettled(paths.map((file) => this.metricFromFile(file)))
    return loads.flatMap((load) =>
      load.status === 'fulfilled' && load.value.manifest.model === model ? load.value : [],
    )
  }

  /** A built-in scheduler's id or alias wins over a user's. */
  async byId(model: string, id: string): Promise<CatalogueEntry> {
    if (isBuiltInId(model, id)) return this.#builtIn(`${model}/${id}.ts`)
    const entries = await this.catalogue(model)
    const names = ({ manifest }: Plugin): string[] => [manifest.id, ...manifest.aliases]
    const [found, rival] = entries.filter((entry) => names(entry).includes(id))
    if (!found) {
      const otherModels = SCHEDULER_PATHS.filter((path) => posix.basename(path) === `${id}.ts`).map(posix.dirname)
      throw new InputError(unknownName(`${model} scheduler`, id, entries.flatMap(names), otherModels))
    }
    if (found.file && rival) throw new InputError(`both ${found.file} and ${rival.file} have the id "${id}"`)
    return found
  }

  /** The scheduler's source, or the plain form of its rule if the built-in takes a shortcut. */
  async sourceToFork(model: string, id: string): Promise<PluginSource> {
    const { source, manifest, file } = await this.byId(model, id)
    const plainPath = `${model}/${manifest.id}.fork.ts`
    return !file && BUILT_IN.has(plainPath) ? (await this.#builtIn(plainPath)).source : source
  }

  /** Every scheduler that loads, of one model or of all. */
  async catalogue(model?: string): Promise<CatalogueEntry[]> {
    const paths = SCHEDULER_PATHS.filter((path) => model === undefined || posix.dirname(path) === model)
    const builtIn = await Promise.all(paths.map((path) => this.#builtIn(path)))
    const loads = await Promise.allSettled(this.#userFiles().map((file) => this.fromFile(file)))
    const own = loads.flatMap((load) => (load.status === 'fulfilled' ? [load.value] : []))
    return [...builtIn, ...own.filter(({ manifest }) => model === undefined || manifest.model === model)]
  }

  async #declare(entry: string, read: ReadSource): Promise<{ source: PluginSource; declared: object }> {
    const { source, compiled } = linkPlugin(entry, read)
    let declared = this.#declarations.get(compiled.hash)
    if (!declared) {
      const description = await this.#describer.describe(compiled)
      if ('reason' in description)
        throw new InputError({ file: entry, ...description.location, message: description.reason })
      this.#declarations.set(compiled.hash, (declared = Object(description.declared) as object))
    }
    return { source, declared }
  }

  #builtIn(path: string): Promise<Plugin> {
    return this.load(posix.basename(path), (file) => BUILT_IN.get(posix.join(posix.dirname(path), file)))
  }

  #userFiles(): string[] {
    const folder = this.#userFolder
    if (!folder || !existsSync(folder)) return []
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    const sources = names.filter(
      (name) => isPluginPath(name) && !/\.d\.ts$|node_modules/.test(name) && !name.includes(KIT_FOLDER),
    )
    return sources.sort().map((name) => join(folder, name))
  }
}
