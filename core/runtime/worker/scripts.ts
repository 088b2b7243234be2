// The worker's two large scripts: its own, and the one of the plugins' context. Compiling them is a third of its start.
import { Script } from 'node:vm'

/** What the worker was started with, each by the script's name. */
interface Boot {
  scripts: Record<string, Script>
  bytecode: Record<string, Buffer | undefined>
}

const { scripts, bytecode } = (globalThis as { boot?: Boot }).boot ?? { scripts: {}, bytecode: {} }

export function compiledOnce(name: string, text: string): Script {
  return (scripts[name] ??= new Script(text, { filename: name, cachedData: bytecode[name] }))
}
