import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Plugin } from 'vite'

const LAUNCHER = readFileSync(new URL('launcher.js', import.meta.url), 'utf8')

const programEntry = (chunk: string): string =>
  `#!/usr/bin/env node\n${LAUNCHER}\nload(join(import.meta.dirname, '${chunk}'))\n`

/** A library loads as any package does, so that its users' tools can follow it. */
function libraryEntry(chunk: string, names: string[]): string {
  const members = names.map((name, at) => `const _${at} = chunk.${name}\nexport { _${at} as ${name} }\n`)
  return `import chunk from './${chunk}'\n${members.join('')}`
}

/** Runs a small `solve` and then the chunk of train.ts, and keeps the bytecode of all that they compiled. */
function keepBytecode(cli: string, training: string): void {
  const folder = mkdtempSync(join(tmpdir(), 'schedlab-build-'))
  const job = (id: number): string => `${id} 0 0 9 2 -1 -1 2 9 -1 1 1 1 1 1 1 -1 -1\n`
  const files = {
    'tasks.csv': 'name,length\na,1000\nb,2500.5\n',
    'vms.csv': 'name,mips\nsmall,500\n',
    'jobs.swf': `; MaxProcs: 2\n${job(1)}${job(2)}`,
    'day/a': '90\n99\n9\n9\n',
    'day/b': '9\n99\n9\n9\n',
    'train.mjs': `import { writeFileSync } from 'node:fs'
      import { chunks, load } from '${pathToFileURL(cli).href.replaceAll("'", '%27')}'
      process.removeAllListeners('beforeExit').once('beforeExit', () => load(${JSON.stringify(training)}))
      process.on('exit', () => chunks.forEach((one) => writeFileSync(one.codePath, one.script.createCachedData())))`,
  }
  mkdirSync(join(folder, 'day'))
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
  const words = 'train.mjs solve --model mapping --workload tasks.csv --fleet vms.csv --scheduler mct --workspace .'
  spawnSync(process.execPath, words.split(' '), { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] })
  rmSync(folder, { recursive: true })
}

/**
 * Builds CommonJS chunks behind entries that are ES modules. Only a script can be started from V8's bytecode, which
 * halves the time that loading takes. So no module may use `await` at its top level.
 * The entries that `libraries` does not name are programs, except for `train`.
 */
export function quickStart(libraries: string[]): Plugin {
  let training = ''
  return {
    name: 'quick-start',
    outputOptions: (options) => ({
      ...options,
      format: 'cjs',
      strict: true,
      dynamicImportInCjs: false,
      // V8 checks only a script's length, so the hash in the name is what ties bytecode to its text.
      entryFileNames: 'assets/[name]-[hash].cjs',
      chunkFileNames: 'assets/[name]-[hash].cjs',
    }),
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== 'chunk' || !chunk.isEntry) continue
        const { name, fileName, exports } = chunk
        if (name === 'train') {
          training = fileName
          continue
        }
        const source = libraries.includes(name) ? libraryEntry(fileName, exports) : programEntry(fileName)
        this.emitFile({ type: 'asset', fileName: `${name}.js`, source })
      }
    },
    writeBundle: ({ dir = '' }) => keepBytecode(resolve(dir, 'cli.js'), resolve(dir, training)),
  }
}
