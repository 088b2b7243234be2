import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, rmSync, watch } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { describe, expect, test, vi } from 'vitest'
import { ArchiveReader } from '../../../core/archive/reader'
import { peekSummary } from '../../../core/archive/summary'
import { createStream } from '../../../core/base/streams'
import { CLI, schedlab } from '../../support/cli'
import { scratch } from '../../support/files'
import { pluginFile, runAll } from '../../support/workbench'
import { newPath, verified } from './support'

const KILLS = 100
const SWEEP = {
  model: 'mapping',
  workloads: [{ generator: 'gocj', params: { tasks: 20 } }],
  fleets: [{ preset: 'ralba-16' }],
  schedulers: [{ id: ['rs', 'mct'] }],
  // Enough for workers to sweep in batches at first. The last runs go one at a time.
  repetitions: 2000,
}

/** The command in a process group of its own, so that its workers die with it. */
function start(spec: string, out: string) {
  const args = [CLI, 'run', spec, '--out', out, '--jobs', '1', '--workspace', scratch()]
  const child = spawn(process.execPath, args, { detached: true, stdio: 'ignore' })
  const ended = once(child, 'exit')
  const kill = async () => {
    if (child.exitCode === null) process.kill(-child.pid!, 'SIGKILL')
    return (await ended)[1] === 'SIGKILL'
  }
  return { pid: child.pid, ended, kill }
}

async function resultsIn(path: string) {
  const archive = await ArchiveReader.read(path)
  const results = archive.allRuns().map((run) => resultOf(run.record()))
  archive.close()
  return results
}

const resultOf = ({ id, hash, metrics }: { id: string; hash: string | null; metrics: object }) =>
  JSON.stringify([id, hash, metrics])

describe.skipIf(process.platform === 'win32')('kill -9', () => {
  test(
    `at ${KILLS} random moments loses no saved run, and resuming gives the unbroken results`,
    { timeout: 1_800_000 },
    async () => {
      const unbroken = (await runAll(SWEEP)).map(resultOf)
      const spec = join(scratch({ 'sweep.json': SWEEP }), 'sweep.json')
      const { random } = createStream(1, 'workload')
      const seen = { kills: 0, duringSaves: 0, partlyDone: 0 }

      const lane = async () => {
        const folder = scratch()
        const out = join(folder, 'sweep.schedlab')
        let saved: string[] = []
        while (seen.kills < KILLS) {
          // Saves are brief, so half of the kills wait for one: the first, or sometimes the last. The rest wait for runs.
          const aim = random() < 0.5 ? { save: random() < 0.7 ? 1 : 2 } : { ms: 300 * random() }
          const command = start(spec, out)
          const watcher = watch(folder)
          let renames = 0
          const moment = new Promise((resolve) =>
            watcher.on('change', (event, name) => {
              // A temporary file appears, and then is renamed.
              const isOwn = event === 'rename' && name === `sweep.schedlab.${command.pid}.tmp`
              if (isOwn) renames++
              if (aim.save && renames === 2 * aim.save - 1) resolve(undefined)
              if (aim.ms && event === 'change' && name === 'sweep.schedlab.journal') resolve(delay(aim.ms))
            }),
          )
          await Promise.race([moment, command.ended])
          if (await command.kill()) seen.kills++
          else expect((await command.ended)[0]).toBe(0)
          watcher.close()

          const leftovers = readdirSync(folder).filter((name) => name.endsWith('.tmp'))
          expect(leftovers.length).toBeLessThanOrEqual(1)
          seen.duringSaves += leftovers.length
          const now = existsSync(out) ? await resultsIn(out) : []
          const held = new Set(now)
          expect(saved.filter((run) => !held.has(run))).toEqual([])
          expect(now).toEqual(unbroken.filter((run) => held.has(run)))
          saved = now.length < unbroken.length ? now : []
          if (saved.length > 0) seen.partlyDone++
          if (now.length === unbroken.length) rmSync(out)
        }
        expect((await start(spec, out).ended)[0]).toBe(0)
        expect(await resultsIn(out)).toEqual(unbroken)
        expect(readdirSync(folder)).toEqual(['sweep.schedlab'])
      }
      await Promise.all([lane(), lane()])
      expect(seen.duringSaves).toBeGreaterThan(0)
      expect(seen.partlyDone).toBeGreaterThan(0)
    },
  )

  test('in the very moment that a run is reported as done loses none, and the same command ends in one file', async () => {
    const [sweep, out] = [{ ...SWEEP, repetitions: 100 }, newPath()]
    const script = `
      import { run } from '${pathToFileURL(join(dirname(CLI), 'index.js'))}'
      const onProgress = ({ done }) => done === 150 && process.kill(process.pid, 'SIGKILL')
      await run(${JSON.stringify(sweep)}, { ...${JSON.stringify({ out, workspace: scratch(), jobs: 1 })}, onProgress })`
    const killed = spawnSync(process.execPath, [join(scratch({ 'killed.mjs': script }), 'killed.mjs')])
    expect(killed.signal).toBe('SIGKILL')
    expect(await verified(out)).toMatchObject({ problems: [], counts: { identical: 150 } })
    const resumed = await schedlab(['run', join(scratch({ 'sweep.json': sweep }), 'sweep.json'), '--out', out])
    expect(resumed.stderr).toContain('150 of 200 runs came from the archive')
    expect(readdirSync(dirname(out))).toEqual(['test.schedlab'])
  })

  test('frees the archive at once, while a living writer keeps others out', async () => {
    const schedulers = [{ id: 'mct' }, { file: pluginFile('schedule() { for (;;); }') }]
    const folder = scratch({ 'hang.json': { ...SWEEP, schedulers, repetitions: 1 } })
    const [spec, out] = [join(folder, 'hang.json'), join(folder, 'hang.schedlab')]
    const writer = start(spec, out)
    try {
      await vi.waitUntil(() => peekSummary(out)?.storedRuns === 1, 100_000)
      const second = await schedlab(['run', spec, '--out', out])
      expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining(`process ${writer.pid} on `) })
    } finally {
      await writer.kill()
    }
    const runs = await runAll({ ...SWEEP, schedulers, repetitions: 1, limits: { seconds: 0.05 } }, { out })
    expect(runs.map(({ status }) => status)).toEqual(['ok', 'timeout'])
  })
})
