import { expect, onTestFinished, test } from 'vitest'
import { GENERATORS } from '../../../datasets/catalogue'
import { ArchiveReader, type Run, type RunRecord } from '../../../core/archive/reader'
import { ArchiveWriter } from '../../../core/archive/writer'
import { generateWorkload } from '../../../core/experiment/instance'
import { runsOf } from '../../../core/experiment/plan'
import { parseExperiment } from '../../../core/experiment/spec'
import { blankRun, failedRun } from '../../../core/runtime/protocol'
import { fixture } from '../../support/files'
import { workbench } from '../../support/workbench'
import { archiveOf, edited, newPath, oneWorkload, planOf, STUDY, studyFolder } from './support'

const FIELDS = [
  ...['id', 'variant', 'params', 'scenario', 'repetition', 'seed', 'status', 'reason', 'hash', 'problemHash', 'bounds'],
  ...['schedulerMs', 'evaluations', 'usedRandom', 'replayable', 'stateHash', 'front'],
] as (keyof Run & keyof RunRecord)[]

function expectRunsOfView(archive: ArchiveReader) {
  const [runs, records] = [archive.allRuns(), archive.runs()]
  const fieldsOf = (run: Run | RunRecord) => FIELDS.map((field) => run[field])
  expect(JSON.stringify(runs.map((run) => run.record()))).toBe(JSON.stringify(records))
  expect(JSON.stringify(runs.map(fieldsOf))).toBe(JSON.stringify(records.map(fieldsOf)))
  expect(runs.map((run) => run.metric('makespan'))).toEqual(records.map(({ metrics }) => metrics.makespan ?? null))
  const hashes = new Map(runs.map((run) => [run.problem, run.problemHash]))
  expect(runs.map((run) => hashes.get(run.problem))).toEqual(records.map((record) => record.problemHash))
  expect(new Set(hashes.values()).size).toBe(hashes.size)
}

test('all runs are those of the runs view', async () => {
  const archive = await ArchiveReader.read(await archiveOf(STUDY))
  expect(archive.allRuns()).toHaveLength(8)
  expectRunsOfView(archive)
})

test('they follow a growing archive of thousands of rows, with failed runs and runs done again', async () => {
  const plan = await workbench.plan(parseExperiment({ ...STUDY, repetitions: 1100 }), studyFolder())
  const archive = await ArchiveWriter.open(newPath(), plan)
  onTestFinished(() => archive.close())
  const workload = generateWorkload(GENERATORS, archive.model, plan.scenarios[0].workload, 1)
  const runs = [...runsOf(plan)].reverse()
  const add = (some: typeof runs, failures = false) => {
    for (const run of some) {
      const { position } = run
      const valid = {
        ...blankRun(),
        metrics: { makespan: position + 0.5 },
        bounds: { makespan: position >> 1 },
        hash: `run ${position}`,
        problemHash: `problem ${position >> 1}`,
      }
      archive.addRun(run, workload, failures && position % 7 === 1 ? failedRun('timeout', 'two\nlines') : valid)
    }
    expectRunsOfView(archive)
  }

  add([])
  add(runs.slice(0, 2049), true)
  const kept = archive.allRuns()
  archive.save()
  expect(archive.allRuns()).toBe(kept)
  add(runs.slice(2049), true)
  add(runs.filter(({ position }) => position % 7 === 1))
  expect(archive.allRuns().map(({ hash }) => hash)).toEqual(Array.from({ length: 4400 }, (_, at) => `run ${at}`))
})

test.each([
  ['a run', { id: 'rr' }],
  ['a chain', { file: fixture('archives/counter.ts') }],
])('when %s is done again, the new runs are read, and those in hand stay as they were', async (_, scheduler) => {
  const archive = await ArchiveWriter.open(newPath(), await planOf({ ...oneWorkload(2), schedulers: [scheduler] }))
  onTestFinished(() => archive.close())
  const [first, second] = runsOf(archive.plan)
  const workload = first.scenario.workload.dataset!
  archive.addRun(first, workload, failedRun('timeout', 'too slow'))
  archive.addRun(second, workload, { ...blankRun(), hash: 'earlier' })
  const [inHand, records] = [archive.allRuns(), archive.runs()]
  for (const run of 'id' in scheduler ? [first] : [first, second])
    archive.addRun(run, workload, { ...blankRun(), hash: 'later' }, { nextState: '1' })
  expectRunsOfView(archive)
  expect(inHand.map((run) => run.record())).toEqual(records)
})

test.each([512, 4096, 65536])(
  'cells of every size are read as SQLite reads them, from pages of %i bytes',
  async (bytes) => {
    const wholeNumbers = [0, 1, -1, 300, -70_000, 2 ** 24, -(2 ** 40), 2 ** 52 + 1]
    const file = await edited(await archiveOf({ ...STUDY, repetitions: 40 }), (database) => {
      for (const [at, seed] of wholeNumbers.entries())
        database.run('UPDATE results SET seed = ?, makespan = ? WHERE rowid % 8 = ?', [
          seed,
          at ? seed / 4 : Infinity,
          at,
        ])
      // From a few bytes to several pages, in letters of one to three bytes.
      database.script(`
      UPDATE results SET reason = printf('%.*c', rowid * rowid * 3, 'a') || char(10, 233, 8364), hash = hash || char(10);
      COMMIT; PRAGMA page_size = ${bytes}; VACUUM; BEGIN`)
    })
    const archive = await ArchiveReader.read(file)
    expect(archive.allRuns()).toHaveLength(160)
    expectRunsOfView(archive)
  },
)
