import { readFileSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { runExperiment } from '../../../core/app/runner'
import { MIN_SWEEP_RUNS, sweepInWorkers, type SweepOptions } from '../../../core/app/sweep'
import { journalPath, readJournal } from '../../../core/archive/journal'
import { ArchiveReader } from '../../../core/archive/reader'
import { BatchBuilder, dropOutcomes } from '../../../core/archive/row-batch'
import { peekSummary } from '../../../core/archive/summary'
import { ArchiveWriter } from '../../../core/archive/writer'
import { encode } from '../../../core/base/codec'
import { runsOf } from '../../../core/experiment/plan'
import { unitsOfShard } from '../../../core/experiment/shard'
import type { ExperimentInput } from '../../../core/experiment/spec'
import { failedRun } from '../../../core/runtime/protocol'
import { fixture } from '../../support/files'
import { pluginFile, workbench } from '../../support/workbench'
import { newPath, planOf, runsIn } from '../archive/support'

const ofModel = (name: string): ExperimentInput => ({
  ...JSON.parse(readFileSync(fixture(`archives/${name}.json`), 'utf8')),
  repetitions: 3,
})
const gocj = (changes: Partial<ExperimentInput> = {}): ExperimentInput => ({
  model: 'mapping',
  // With one task, workloads repeat.
  workloads: [{ generator: 'gocj', params: { tasks: 1 } }],
  fleets: [{ preset: 'ralba-16' }],
  schedulers: [{ id: ['rs', 'mct'] }],
  repetitions: 40,
  ...changes,
})

async function writerOf(spec: ExperimentInput) {
  const archive = await ArchiveWriter.open(newPath(), await planOf(spec))
  onTestFinished(() => archive.close())
  return archive
}

/** It does not save, so the runs are only in the journal. */
async function swept(archive: ArchiveWriter, options: Partial<SweepOptions> = {}) {
  const stop = new AbortController()
  const usual = { executor: workbench.pool, signal: stop.signal, runsLeft: Infinity, onStored() {} }
  await sweepInWorkers(archive, { ...usual, halt: (error) => stop.abort(error), ...options })
  stop.signal.throwIfAborted()
  return archive
}

/** An executor that is not the pool gets each run by itself. */
async function oneByOne(spec: ExperimentInput) {
  const archive = await writerOf(spec)
  await runExperiment(archive, { executor: { execute: (request) => workbench.pool.execute(request) } })
  return archive
}

const contentOf = (archive: ArchiveReader) =>
  archive.runs().map((run) => ({ ...run, elapsedMs: 0, schedulerMs: 0, ...archive.storedRun(run.id), run: undefined }))

const moody = pluginFile(`schedule(problem, { random, log }) {
  const draw = random()
  if (draw < 0.2) throw new Error('"über"\\nall')
  if (draw < 0.5) log(draw)
  return [draw < 0.7 ? 0 : 99]
}`)

test.each<[string, ExperimentInput]>([
  ...['mapping', 'batch', 'leases', 'placement'].map((name): [string, ExperimentInput] => [name, ofModel(name)]),
  ['online', { ...ofModel('online'), training: undefined, schedulers: [{ id: 'ectc' }] }],
  [
    'workflows',
    {
      model: 'workflows',
      workloads: [{ generator: 'montage', params: { tasks: 25 } }],
      fleets: [{ preset: 'plain-8' }],
      schedulers: [{ id: 'heft' }],
      repetitions: 3,
    },
  ],
  ['arrivals on a fixed workload', { ...ofModel('mapping'), settings: { arrivalRate: [0.5, 2] } }],
  ['fronts', gocj({ fleets: [{ preset: 'ralba-30' }], objectives: ['makespan', 'cost'] })],
  ['failures and logs', gocj({ schedulers: [{ file: moody }, { id: 'rr' }] })],
])('a sweep stores, and its journal gives back, what single runs would: %s', async (_, spec) => {
  const [archive, plain] = [await swept(await writerOf(spec)), await oneByOne(spec)]
  expect(contentOf(archive)).toEqual(contentOf(plain))
  expect(contentOf(await ArchiveReader.read(archive.path))).toEqual(contentOf(plain))
  expect(peekSummary(archive.path)).toMatchObject(plain.runCounts())
})

test('of a journal that is cut or has a hole, the batches before that count', async () => {
  const { path } = await swept(await writerOf(gocj()))
  const { entries } = readJournal(path)!
  const whole = readFileSync(journalPath(path))
  const { storedRuns } = JSON.parse(String(entries[2].line))[2]
  const start = whole.indexOf(entries[3].batch)
  const end = start + entries[3].batch.length
  const holeAt = (at: number) => Buffer.from(whole).fill(0, at, at + 40)
  // After a hole, a batch's bytes are read as lines, and a failure's reason may look like JSON.
  const stray = Buffer.concat([holeAt(start - 20), Buffer.from('\n {}\n')])
  for (const bytes of [whole.subarray(0, start), whole.subarray(0, end - 1), stray, holeAt(end - 40)]) {
    writeFileSync(journalPath(path), bytes)
    expect(await runsIn(path)).toHaveLength(storedRuns)
  }
})

test('it keeps to its shard', async () => {
  const shard = { index: 2, count: 3 }
  const archive = await swept(await writerOf(gocj()), { shard })
  expect(archive.runs().map(({ id }) => id)).toEqual([...unitsOfShard(archive.plan, shard)].map(([{ id }]) => id))
})

test('it leaves the rivals of a stored run, and a journal may mix batches with single runs', async () => {
  const archive = await writerOf(gocj())
  const [first, second] = runsOf(archive.plan)
  const workloadOf = (length: number) => ({ rowCount: 1, columns: { length: Float64Array.of(length) } })
  archive.addRun(first, workloadOf(7), failedRun('error', 'before'))
  await swept(archive)
  expect(archive.runCounts()).toEqual({ storedRuns: 79, failedRuns: 1 })
  archive.addRun(second, workloadOf(8), failedRun('error', 'after'))
  expect(contentOf(await ArchiveReader.read(archive.path))).toEqual(contentOf(archive))
})

test.each<[string, Partial<ExperimentInput>]>([
  ['a learner', { schedulers: [{ file: fixture('archives/counter.ts') }] }],
  ['a solver', { settings: { exact: true } }],
  ['a large workload', { workloads: [{ generator: 'gocj', params: { tasks: 100_001 } }] }],
])('it leaves an experiment with %s alone', async (_, changes) => {
  expect((await swept(await writerOf(gocj(changes)))).runs()).toEqual([])
})

test('a run that hits a limit is done again by itself, and so are the rest', async () => {
  const file = pluginFile(`schedule(problem, { random }) {\n if (random() < 0.0006) for (;;);\n return [0] }`)
  const archive = await writerOf(
    gocj({ schedulers: [{ file }], repetitions: MIN_SWEEP_RUNS, limits: { seconds: 0.3 } }),
  )
  const seen: number[] = []
  const progress = await runExperiment(archive, { executor: workbench.pool, onProgress: ({ done }) => seen.push(done) })
  const stuck = archive.runs(`reason LIKE '%never left the loop%'`)
  expect(stuck.length).toBeGreaterThan(0)
  expect(progress).toMatchObject({ done: MIN_SWEEP_RUNS, failed: archive.runCounts().failedRuns })
  expect(seen).toEqual([...Array(MIN_SWEEP_RUNS + 1).keys()])
})

test('a sweep that is stopped resumes', async () => {
  const archive = await writerOf(gocj({ repetitions: MIN_SWEEP_RUNS }))
  const stop = new AbortController()
  const onProgress = ({ done }: { done: number }) => done === 100 && stop.abort()
  const { done } = await runExperiment(archive, { executor: workbench.pool, signal: stop.signal, onProgress })
  expect([done < MIN_SWEEP_RUNS, archive.isSaved, archive.runCounts().storedRuns]).toEqual([true, true, done])
  const total = 2 * MIN_SWEEP_RUNS
  expect(await runExperiment(archive, { executor: workbench.pool })).toEqual({
    total,
    done: total,
    resumed: done,
    failed: 0,
  })
  expect(archive.runCounts()).toEqual({ storedRuns: total, failedRuns: 0 })
})

test('a sweep stops when its archive is full, and keeps what has finished', async () => {
  const archive = await ArchiveWriter.open(newPath(), await planOf(gocj({ repetitions: 10 * MIN_SWEEP_RUNS })), 200_000)
  onTestFinished(() => archive.close())
  await expect(runExperiment(archive, { executor: workbench.pool })).rejects.toThrow('the most that one archive takes')
  expect(archive.runs().length).toBeLessThan(MIN_SWEEP_RUNS)
  expect(await runsIn(archive.path)).toEqual(archive.runs())
})

test('a batch gives up the schedules that are past the budget, and keeps those that cannot be replayed', () => {
  const [builder, plain] = [new BatchBuilder(), encode({ schedule: 'x' })]
  for (const replayable of [1, 0, 1]) builder.rows.push([replayable, builder.addBlob(plain)])
  const batch = builder.build(['replayable', 'outcomeBlob'])
  dropOutcomes(batch, (bytes, replayable) => bytes === plain.length && replayable)
  expect([...batch.cells]).toEqual([1, NaN, 0, -2, 1, NaN])
})
