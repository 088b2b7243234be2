import { defineConfig } from 'vite'
import manifest from './package.json' with { type: 'json' }
import { declarationsImport } from './tooling/api-declarations.ts'
import { MINIFY, sourceImports } from './tooling/bundle-import.ts'
import { LIBRARY_ENTRY, packageFiles } from './tooling/package-files.ts'
import { quickStart } from './tooling/quick-start.ts'

/** By `--mode`. Node 20 cannot run TypeScript, so the project's own scripts are built too. */
const TARGETS: Record<string, { outDir: string; input: Record<string, string> }> = {
  production: {
    outDir: 'dist',
    input: {
      cli: 'core/cli/main.ts',
      plugin: 'plugins/kit/index.ts',
      environments: 'core/library/environments.ts',
      call: 'core/library/call.ts',
      index: LIBRARY_ENTRY,
      train: 'tooling/train.ts',
    },
  },
  bench: { outDir: 'out/bench', input: { main: 'test/bench/main.ts' } },
  start: { outDir: 'out/start', input: { main: 'tooling/start.ts' } },
}

// Only `dependencies` stay outside the bundle: loading the rest file by file would double the start-up time.
export default defineConfig(({ mode }) => ({
  plugins: [
    sourceImports(),
    declarationsImport(mode === 'production' ? 'plugin' : undefined),
    mode === 'production' && [packageFiles(), quickStart(['index', 'plugin'])],
  ],
  logLevel: 'warn',
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    target: 'node20',
    outDir: TARGETS[mode].outDir,
    rolldownOptions: { input: TARGETS[mode].input, output: { minify: MINIFY }, checks: { bundlerTimings: false } },
  },
}))
