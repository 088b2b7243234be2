// The build copies this into each program's entry. It loads the CommonJS chunks with the bytecode that the build kept
// for them, as Node 20 cannot. Under another V8 or system there is none, and the chunks are compiled as usual.
import { createRequire } from 'node:module'

const requirePackage = createRequire(import.meta.url)
// An import would also load the lazy parts of these.
const { isAscii } = requirePackage('node:buffer')
const { existsSync, readFileSync } = requirePackage('node:fs')
const { basename, dirname, join } = requirePackage('node:path')
const { Script } = requirePackage('node:vm')

const OPENING = Buffer.from('(function (exports, require, module, __filename, __dirname) {')
const CLOSING = Buffer.from('\n})')

/** By path. */
export const chunks = new Map()

export function load(path) {
  if (chunks.has(path)) return chunks.get(path).module.exports
  const codePath = `${path}.${process.versions.v8}-${process.platform}-${process.arch}`
  // Joining bytes takes half the time of joining text, and most chunks are ASCII, which needs no decoding.
  const bytes = Buffer.concat([OPENING, readFileSync(path), CLOSING])
  const text = bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8')
  const cachedData = existsSync(codePath) ? readFileSync(codePath) : undefined
  // Bytecode keeps its script's name, which must not give away the folder that it was built in. The name is a copy,
  // because V8 stores a slice of a string with the whole of it.
  const script = new Script(text, { filename: Buffer.from(basename(path)).toString(), cachedData })
  const module = { exports: {} }
  chunks.set(path, { module, script, codePath })
  const require = (id) => (id.startsWith('.') ? load(join(dirname(path), id)) : requirePackage(id))
  script.runInThisContext()(module.exports, require, module, path, dirname(path))
  return module.exports
}
