import { existsSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isolatedDeclarationSync } from 'rolldown/experimental'
import type { Plugin } from 'vite'

const API_FOLDER = fileURLToPath(new URL('../core/api', import.meta.url))
const MODULE_ID = 'virtual:api-declarations'

/** The declarations of 'schedlab/plugin', by path. They serve the editor, new plugins' folders and the package. */
export function apiDeclarations(): Record<string, string> {
  const declarations: Record<string, string> = {}
  const modules = new Set(['index'])
  for (const module of modules) {
    const file = join(API_FOLDER, `${module}.ts`)
    const { code, errors } = isolatedDeclarationSync(file, readFileSync(file, 'utf8'))
    for (const { message } of errors) console.warn(`${file}: ${message}`)
    // Whole paths resolve under every `moduleResolution` that a user may have.
    declarations[`${module}.d.ts`] = code.replaceAll(/(?<=from ")\.[^"]*/g, (specifier) => {
      const path = posix.join(posix.dirname(module), specifier)
      const suffix = existsSync(join(API_FOLDER, `${path}.ts`)) ? '' : '/index'
      modules.add(posix.join(path + suffix))
      return `${specifier}${suffix}.js`
    })
  }
  return declarations
}

/** Lets code import the declarations. With `outFolder`, the build also writes them there. */
export function declarationsImport(outFolder?: string): Plugin {
  return {
    name: 'api-declarations',
    resolveId: (id) => (id === MODULE_ID ? `\0${id}` : null),
    load: (id) => (id === `\0${MODULE_ID}` ? `export default ${JSON.stringify(apiDeclarations())}` : null),
    generateBundle() {
      for (const [path, source] of outFolder ? Object.entries(apiDeclarations()) : []) {
        this.emitFile({ type: 'asset', fileName: `${outFolder}/${path}`, source })
      }
    },
  }
}
