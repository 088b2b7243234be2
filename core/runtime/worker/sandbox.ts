import { constants, createContext, runInContext, Script } from 'node:vm'
import { rememberLast } from '../../base/remember-last'
import type * as GuestModule from '../guest/main'
import guestSource from '../guest/main?bundle'
import type { ModuleFactory } from '../guest/modules'
import { type CompiledPlugin, isKitFile, type RunRequest, type SourceLocation } from '../protocol'
import { lockBuiltIns, type Roots, ROOTS_SOURCE } from './built-ins'
import { copyAcross, type Realm } from './copy-across'
import { compiledOnce } from './scripts'

const FILE_PREFIX = 'plugin:'
const NOTHING = new Script('')

export const ALTERED_BUILT_IN = 'it changed a built-in prototype, which plugins may not do'

/** Where an error arose in the plugin's files. For one inside the kit, it is the line that called the kit. */
export function locationIn(stack: string): SourceLocation | undefined {
  const frames = [...stack.matchAll(new RegExp(`^\\s+at .*?${FILE_PREFIX}(.+?):(\\d+):\\d+`, 'gm'))]
  const frame = frames.find(([, file]) => !isKitFile(file)) ?? frames.at(0)
  return frame && { file: frame[1], line: Number(frame[2]) }
}

/**
 * A JavaScript context that holds the engines and the plugins, and no object of this process: text, numbers and
 * copies go in, and the same come out.
 */
export class Sandbox {
  // A plain global object: the default one intercepts every access, which makes `Math.floor` 90 times slower.
  // Promise callbacks wait in the context's own queue, so none runs between runs.
  readonly #context = createContext(constants.DONT_CONTEXTIFY, {
    codeGeneration: { strings: false, wasm: false },
    microtaskMode: 'afterEvaluate',
  })
  readonly #guest: typeof GuestModule
  readonly #copyOf = rememberLast((problem: unknown) => copyAcross(problem, this.#context as Realm))
  readonly #loadedPlugins = new Set<string>()
  /** By path. Kit files without a class outlive `forgetPlugins`: optimising them anew costs a PlanetLab day 15%. */
  readonly #kitFiles = new Map<string, { code: string; factory: ModuleFactory }>()
  /** False once a plugin has changed a built-in that could not be frozen; the sandbox must then be dropped. */
  readonly isIntact: () => boolean

  constructor() {
    const guestScript = `(function (exports) {${guestSource}\nreturn exports })({})`
    this.#guest = compiledOnce('schedlab', guestScript).runInContext(this.#context)
    const { reachable, watched }: Roots = runInContext(ROOTS_SOURCE, this.#context)
    this.isIntact = lockBuiltIns({ reachable: [...reachable, ...this.#guest.shared], watched })
  }

  /**
   * Classes that a plugin declares are new in each run, and code that has met many of them stays slow. Forgetting
   * the compiled plugins after a long run costs little and lets the next one be optimised afresh.
   */
  forgetPlugins(): void {
    this.#loadedPlugins.clear()
  }

  /** Compiles the program and copies the problem in. Calling the result runs it, and gives the context's outcome. */
  prepare(
    { model, problem, program, seed, objectives, names, trace }: Omit<RunRequest, 'limits' | 'keepOutcome'>,
    trainingPass?: number,
  ): () => unknown {
    const { plugin, params, helpers } = program
    for (const needed of [plugin, ...Object.values(helpers)]) this.#load(needed)
    const copy = this.#copyOf(problem)
    const helperHashes = Object.fromEntries(Object.entries(helpers).map(([id, helper]) => [id, helper.hash]))
    const request: GuestModule.GuestRequest = {
      model,
      plugin: plugin.hash,
      params,
      helpers: helperHashes,
      seed,
      trainingPass,
      objectives,
      names,
      trace,
    }
    return () => this.#settled(this.#guest.drive(JSON.stringify(request), copy))
  }

  /** The state of a learning scheduler, which only `remember` clears. */
  get memory(): Pick<typeof GuestModule, 'remember' | 'learn' | 'recall'> {
    return this.#guest
  }

  /** Gives the metric's value, or undefined if it failed. */
  measure(metric: CompiledPlugin, problem: unknown, subject: GuestModule.Measurable): number | undefined {
    this.#load(metric)
    const copy = copyAcross(subject, this.#context as Realm)
    return this.#settled(this.#guest.measure(metric.hash, this.#copyOf(problem), copy))
  }

  describe(plugin: CompiledPlugin): unknown {
    this.#load(plugin)
    return JSON.parse(this.#settled(this.#guest.describe(plugin.hash)) ?? 'null')
  }

  trace(hasAnswered: boolean): ReturnType<typeof GuestModule.trace> {
    return this.#guest.trace(hasAnswered)
  }

  report(): GuestModule.GuestReport {
    return JSON.parse(this.#guest.report())
  }

  /** Any script empties the context's queue of promise callbacks. Left there, they would be blamed on the next plugin. */
  #settled<Value>(value: Value): Value {
    NOTHING.runInContext(this.#context)
    return value
  }

  #load({ hash, entry, modules }: CompiledPlugin): void {
    if (this.#loadedPlugins.has(hash)) return
    for (const [path, { code, imports }] of Object.entries(modules)) {
      // Frozen, because the function outlives the run and its code can reach it.
      const script = `Object.freeze((exports, require) => {'use strict';${code}\n})`
      const kept = this.#kitFiles.get(path)
      const factory: ModuleFactory =
        kept?.code === code ? kept.factory : runInContext(script, this.#context, { filename: FILE_PREFIX + path })
      if (isKitFile(path) && !/\bclass\b/.test(code)) this.#kitFiles.set(path, { code, factory })
      this.#guest.register(hash, entry, path, JSON.stringify(imports), factory)
    }
    this.#loadedPlugins.add(hash)
  }
}
