import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'
import { declarationsImport } from './tooling/api-declarations.ts'
import { bundleImport } from './tooling/bundle-import.ts'

export default defineConfig({
  main: {
    plugins: [bundleImport(), declarationsImport()],
    build: {
      rolldownOptions: {
        input: { main: 'electron/main.ts', 'core-thread': 'electron/core-thread.ts' },
        output: { format: 'es', entryFileNames: '[name].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload script cannot be an ES module.
    build: {
      rolldownOptions: { input: 'electron/preload.ts', output: { format: 'cjs', entryFileNames: '[name].cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [vue()],
    build: { minify: true, assetsInlineLimit: 0, rolldownOptions: { input: 'renderer/index.html' } },
  },
})
