import { Command, CommanderError } from 'commander'
import { description, version } from '../../package.json'
import { InputError } from '../app/basics'
import { EXIT, tell } from './output'

/** Each file is named after its command. */
const COMMANDS = import.meta.glob<() => Command>('./commands/*.ts', { import: 'default' })

/** Lets `--format` and `--workspace` stand before the command's name too. */
function withCommandFirst(words: string[]): string[] {
  const at = words.findIndex((word, index) => !word.startsWith('-') && !/^--(format|workspace)$/.test(words[index - 1]))
  return at > 0 ? [...words.slice(at), ...words.slice(0, at)] : words
}

async function main(): Promise<void> {
  const program = new Command('schedlab').description(description).version(version).exitOverride()
  const words = withCommandFirst(process.argv.slice(2))
  // Loading every command takes longer than a small run, so only help and mistakes pay for it.
  const named = COMMANDS[`./commands/${words[0]}.ts`]
  for (const load of named ? [named] : Object.values(COMMANDS)) program.addCommand((await load())())
  await program.parseAsync(words, { from: 'user' })
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit())

// Nothing is left to write by then, and Node would go on to take its heap apart.
process.on('beforeExit', () => process.exit())

main().catch((error: unknown) => {
  if (error instanceof InputError) tell(error.message.replace(/^/gm, 'error: '))
  else if (!(error instanceof CommanderError)) throw error
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.success : EXIT.badInput
})
