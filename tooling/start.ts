// npm start: opens the workbench, or says why it cannot and runs the first example in the terminal.
import { execSync, spawnSync, type SpawnSyncReturns } from 'node:child_process'

const EXAMPLE = 'ralba-vs-classics'
/** An exit this early means that no window ever opened. */
const START_UP_MS = 10_000

function lastLine({ stderr, error }: SpawnSyncReturns<string>): string {
  const lines = (stderr ?? '').trim().split('\n')
  return error?.message ?? lines.find((line) => /FATAL|error while loading/.test(line)) ?? lines.at(-1) ?? ''
}

/** Gives the reason if no window could open. */
function openWindow(): string | undefined {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return 'there is no display'
  // The package downloads its binary on first use, and then prints the path last.
  const located = spawnSync(process.execPath, ['-p', 'require("electron")'], { encoding: 'utf8' })
  if (located.status !== 0) return "Electron's binary could not be downloaded"
  execSync('npm run -s build:desktop', { stdio: 'inherit' })
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const startMs = performance.now()
  const electron = spawnSync(
    located.stdout.trim().split('\n').at(-1) ?? '',
    ['out/main/main.js', ...flags, ...process.argv.slice(2)],
    {
      encoding: 'utf8',
      maxBuffer: Infinity,
      // Editors built on Electron set this for their terminals.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    },
  )
  if (electron.status !== 0 && performance.now() - startMs < START_UP_MS)
    return `Electron did not start (${lastLine(electron)})`
  process.exitCode = electron.status ?? 1
  return undefined
}

const reason = openWindow()
if (reason) {
  console.error(`No window can open: ${reason}. Running the example in the terminal instead.`)
  process.exitCode = spawnSync(process.execPath, ['dist/cli.js', 'run', EXAMPLE], { stdio: 'inherit' }).status ?? 1
}
