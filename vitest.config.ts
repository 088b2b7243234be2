import { defineConfig } from 'vitest/config'
import manifest from './package.json' with { type: 'json' }
import { declarationsImport } from './tooling/api-declarations.ts'
import { sourceImports } from './tooling/bundle-import.ts'

/** By `--mode`. `npm test` runs the first; the others take minutes each, and have commands of their own. */
const SUITES: Record<string, string[]> = {
  test: ['test/**/*.test.ts', '!test/{e2e,package}/**', '!**/*.slow.test.ts'],
  slow: ['test/**/*.slow.test.ts'],
  window: ['test/e2e/*.test.ts'],
  package: ['test/package/*.test.ts'],
}

const SCATTERED = Object.keys(manifest.devDependencies).filter((name) => /^(@stdlib|zod$)/.test(name))

export default defineConfig(({ mode }) => ({
  plugins: [sourceImports(), declarationsImport()],
  test: {
    include: SUITES[mode],
    // Tests leave nothing in the user's cache.
    env: { SCHEDLAB_CACHE: 'off' },
    // These are hundreds of small files, which every test file would load one by one.
    deps: { optimizer: { ssr: { enabled: true, include: SCATTERED } } },
    globalSetup: 'test/support/build.ts',
    reporters: ['default', './test/support/skip-reporter.ts'],
    // Windows share one pointer and one clipboard.
    fileParallelism: mode === 'test' || mode === 'slow',
    maxWorkers: '100%',
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
}))
