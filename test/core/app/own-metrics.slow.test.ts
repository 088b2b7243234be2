import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { compare } from '../../../core/app/compare'
import { extract } from '../../../core/app/duplicate'
import { exportReport, exportTable } from '../../../core/app/export'
import { extend } from '../../../core/app/extend'
import { merge } from '../../../core/app/merge'
import { tryMetric } from '../../../core/app/metric-trial'
import { run, runPlan } from '../../../core/app/run'
import { solveOne } from '../../../core/app/solve'
import { createPlugin } from '../../../core/app/studio-files'
import { MemoryDatabase } from '../../../core/archive/database'
import { ArchiveReader } from '../../../core/archive/reader'
import type { ExperimentInput } from '../../../core/experiment/spec'
import { findModel, MODELS } from '../../../core/models/registry'
import { parseMetricManifest } from '../../../core/runtime/metric-manifest'
import { startersOf } from '../../../core/studio/starters'
import { scratch } from '../../support/files'
import { typeErrors } from '../../support/type-errors'
import { expectClose, pluginFile, workbench } from '../../support/workbench'
import { archiveOf, edited, newPath, planOf, runsIn, verified } from '../archive/support'

const JAIN = `const times = records.map((task) => task.responseSeconds)
  return times.reduce((a, x) => a + x) ** 2 / (times.length * times.reduce((a, x) => a + x * x, 0))`

/** The body of `measure` starts on line 4. */
function metricFile(body = JAIN, declared: object = {}) {
  const members = JSON.stringify({ key: 'fair', label: 'Fairness', better: 'higher', model: 'mapping', ...declared })
  const source = `import { defineMetric } from 'schedlab/plugin'\nlet calls = 0\nexport default defineMetric({ ...${members}, measure({ records, machines, metrics }) {\n${body}\n} })`
  return join(scratch({ 'fair.ts': source }), 'fair.ts')
}

// rr finishes the tasks at 2, 3 and 6 s, and mct at 1, 4 and 4 s.
const SMALL: ExperimentInput = {
  model: 'mapping',
  workloads: [{ rows: [1000, 3000, 2000].map((length, at) => ({ name: 'abc'[at], length })) }],
  fleets: [{ rows: [{ mips: 500 }, { mips: 1000 }] }],
  schedulers: [{ id: 'rr' }, { id: 'mct' }],
}
const FAIRNESS = [11 ** 2 / (3 * 49), 9 ** 2 / (3 * 33)]
const measuredBy = (file: string, spec = SMALL): ExperimentInput => ({ ...spec, metrics: [{ file }] })
const valuesIn = async (path: string) => (await runsIn(path)).map(({ metrics }) => metrics.fair)

async function expectVerified(path: string) {
  const { ok, runs, problems } = await verified(path)
  expect([ok, problems, runs.flatMap(({ differences }) => differences)]).toEqual([true, [], []])
}

test('it is stored, ranks as the headline, verifies, and runs again from an extract', async () => {
  const path = await archiveOf({ ...measuredBy(metricFile()), metric: 'fair' })
  expect(await valuesIn(path)).toEqual(FAIRNESS)
  expect(await compare(workbench, path)).toMatchObject({ metric: 'fair', schedulers: [{ variant: 'rr' }, {}] })
  await expectVerified(path)
  const { experiment } = await extract(workbench, path, scratch())
  expect(await valuesIn((await run(workbench, experiment, { out: newPath() })).path)).toEqual(FAIRNESS)

  expect((await verified(await edited(path, 'UPDATE results SET fair = 1'))).counts.different).toBe(2)
  const flipped = await edited(path, `UPDATE meta SET value = replace(value, 'higher', 'lower')`)
  expect((await verified(flipped)).problems).toEqual(['its metric fair was edited'])
})

test("it gets names, machines and the model's metrics, and keeps nothing between runs", async () => {
  const body = `return ++calls * 1000 + records.findIndex(({ name }) => name === 'c') * 100 + machines.length * 10 + metrics.makespan`
  expect(await valuesIn(await archiveOf(measuredBy(metricFile(body))))).toEqual([1226, 1224])
})

test('it is added to an archive, from stored schedules and by replay, and changes no run', async () => {
  const plain = await archiveOf(SMALL)
  const path = await edited(plain, 'UPDATE results SET outcomeBlob = NULL WHERE rowid = 1')
  await extend(workbench, path, { metricFiles: [metricFile()], schedulers: ['rr'], label: 'late' })
  expect((await workbench.archive(path)).allRuns().map((run) => run.record().metrics.fair)).toEqual([
    ...FAIRNESS,
    FAIRNESS[0],
  ])
  expect((await runsIn(path)).slice(0, 2)).toMatchObject(await runsIn(plain))
  await expectVerified(path)
  const before = readFileSync(path)
  await expect(extend(workbench, path, { metricFiles: [metricFile('return 1')] })).rejects.toThrow('a key of its own')
  expect(readFileSync(path).equals(before)).toBe(true)
})

test('a replay that differs gets no value', async () => {
  const path = await edited(await archiveOf(SMALL), `UPDATE results SET outcomeBlob = NULL, hash = 'f' WHERE rowid = 1`)
  await extend(workbench, path, { metricFiles: [metricFile()] })
  expect(await valuesIn(path)).toEqual([null, FAIRNESS[1]])
  expect((await compare(workbench, path, { metric: 'fair' })).sentence).toContain('did not replay')
})

test('shards merge with it, and a run on the clock is checked with it', async () => {
  const schedulers = [...SMALL.schedulers, { id: 'sa', params: { seconds: 0.01 } }]
  const plan = await planOf(measuredBy(metricFile(), { ...SMALL, schedulers }))
  const shards = [1, 2].map((index) => runPlan(workbench, plan, { out: newPath(), shard: { index, count: 2 } }))
  const paths = (await Promise.all(shards)).map(({ path }) => path)
  const merged = await merge(workbench, paths, newPath())
  expect(await valuesIn(merged)).toEqual([...FAIRNESS, expect.any(Number)])
  await expectVerified(merged)
})

test.each([
  ['throws', `throw new Error('oops')`, 'fair.ts, line 4: Error: oops'],
  ['gives no number', `return '1'`, 'must give a finite number, not the text "1"'],
  ['gives NaN', 'return 0 / 0', 'must give a finite number, not NaN'],
  ['draws at random', 'return Math.random()', 'a metric has no random numbers'],
  ['loops', 'for (;;);', 'still running at the time limit of 1 s'],
])('one that %s loses no run, ranks nothing, and can be mended', async (_, fault, message) => {
  const warn = vi.spyOn(workbench, 'warn').mockClear()
  const file = metricFile(`if (metrics.makespan === 4) { ${fault} }\nreturn 7`)
  const { path } = await run(workbench, { ...measuredBy(file), limits: { seconds: 1 } }, { out: newPath() })
  expect(await runsIn(path)).toMatchObject([{ status: 'ok' }, { status: 'ok', metrics: { makespan: 4, fair: null } }])
  expect(warn).toHaveBeenCalledWith(expect.stringContaining(message))
  expect(await compare(workbench, path, { metric: 'fair' })).toMatchObject({
    schedulers: [],
    sentence: expect.stringContaining(message),
  })
  await expectVerified(path)
  await extend(workbench, path, { metricFiles: [metricFile()] })
  expect(await valuesIn(path)).toEqual(FAIRNESS)
})

test('what does not fit is refused before any run', async () => {
  const refusal = (spec: ExperimentInput) => expect(planOf(spec)).rejects
  await refusal(measuredBy(metricFile(JAIN, { key: 'MakeSpan' }))).toThrow('taken by a metric of the mapping model')
  await refusal(measuredBy(metricFile(JAIN, { key: 'a" REAL; --' }))).toThrow('key: must be a letter')
  await refusal(measuredBy(metricFile(JAIN, { model: 'batch' }))).toThrow('for the batch model, not for mapping')
  await refusal(measuredBy(pluginFile('schedule: () => []'))).toThrow('this is a scheduler, not a metric')
  await refusal({ ...SMALL, schedulers: [{ file: metricFile() }] }).toThrow('this is a metric, not a scheduler')
  await refusal({ ...SMALL, metric: 'fair' }).toThrow('metric: ')
  const twins = [metricFile(), metricFile(JAIN, { key: 'FAIR' })].map((file) => ({ file }))
  await refusal({ ...SMALL, metrics: twins }).toThrow('is taken by fair.ts')
  const copies = [metricFile(), metricFile(JAIN, { key: 'other' })].map((file) => ({ file }))
  await refusal({ ...SMALL, metrics: copies }).toThrow('label: "Fairness" is taken by the metric fair')
})

test("no column of an archive's runs can be a key", async () => {
  const database = await MemoryDatabase.open(readFileSync(await archiveOf(SMALL)))
  const sql = `SELECT name FROM pragma_table_info('results') UNION SELECT name FROM pragma_table_info('runs')`
  for (const { name: key } of [...database.all<{ name: string }>(sql), { name: 'constructor' }]) {
    const declared = { key, label: 'x', better: 'lower', model: 'mapping' }
    expect(() => parseMetricManifest(declared, 'x.ts'), key).toThrow('is taken')
  }
})

test('its key and label stay text in SQL, pages and LaTeX', async () => {
  const file = metricFile(JAIN, { key: 'order', label: '<b>5% & \\x_1</b>', unit: '$', description: '<i>d</i>' })
  const path = await archiveOf({ ...measuredBy(file), metric: 'order' })
  await expectVerified(path)
  const latex = String(await exportTable(workbench, path, { table: 'ranking', format: 'tex' }))
  expect(latex).toContain('5\\% \\& \\textbackslash{}x\\_1')
  const page = await exportReport(workbench, path)
  expect(page).toContain('&lt;b&gt;5% &amp;')
  expect(page).not.toMatch(/<b>5%|<i>d/)
})

describe('as an objective', () => {
  const GOCJ = { model: 'mapping', workloads: [{ generator: 'gocj', params: { tasks: 20 } }], fleets: SMALL.fleets }
  const FIRST_MACHINE = 'return records.filter(({ machine }) => machine === 0).length'

  test.each([
    ['sa', 'higher', 20],
    ['sa', 'lower', 0],
    ['ga', 'lower', 0],
  ])('%s finds the %s count of tasks on one VM, and reports what is measured', async (id, better, best) => {
    const schedulers = [{ id, params: { objective: 'fair', evaluations: 2000 } }]
    const path = await archiveOf(measuredBy(metricFile(FIRST_MACHINE, { better }), { ...GOCJ, schedulers }))
    const archive = await ArchiveReader.read(path)
    const [{ id: runId, metrics, evaluations }] = archive.runs()
    expect([
      metrics.fair,
      evaluations,
      Math.abs(Number(archive.storedNotes(runId).notes?.convergence.y.at(-1))),
    ]).toEqual([best, 2000, best])
    expect((await compare(workbench, path)).metric).toBe('fair')
    await expectVerified(path)
  })

  test("a workflow search's evaluator scores it", async () => {
    const scheduler = pluginFile(
      `params: { objective: { type: 'choice', default: 'makespan', choices: ['makespan'] } },
      schedule(problem, { evaluator, params }) {
        const scores = evaluator(params)
        for (const place of [1, 0, 2]) scores.evaluate({ assignment: new Int32Array(problem.taskCount).fill(place) })
        return scores.best()
      }`,
      { model: 'workflows' },
    )
    const metricFiles = [metricFile('return records[0].place', { model: 'workflows', better: 'lower' })]
    const request = { model: 'workflows', workload: 'montage', scheduler, params: { objective: 'fair' }, metricFiles }
    const { result } = await solveOne(workbench, request)
    expect([result.reason, result.metrics.fair, result.notes?.convergence.y]).toEqual([undefined, 0, [1, 0]])
  })

  test('a front is sifted by it, and its points gain a later metric', async () => {
    const front = '[[0, 0, 0], [1, 1, 1], [0, 1, 0], [0, 1, 1], [1, 0, 0]]'
    const file = pluginFile(`schedule(_, { score }) { console.log(score([0, 1, 0])); return { front: ${front} } }`)
    const spec = { ...SMALL, schedulers: [{ file }], objectives: ['makespan', 'fair'] }
    const path = await archiveOf(measuredBy(metricFile(FIRST_MACHINE), spec))
    await extend(workbench, path, {
      metricFiles: [metricFile('return 2 * metrics.makespan', { key: 'twice', label: 'Twice' })],
    })
    const archive = await ArchiveReader.read(path)
    const [record] = archive.runs()
    expect(record.front?.map(({ metrics }) => [metrics.makespan, metrics.fair, metrics.twice])).toEqual([
      [5, 1, 10],
      [6, 2, 12],
      [12, 3, 24],
    ])
    expect(archive.storedNotes(record.id).notes?.log).toEqual(['[6,-2]'])
    await expectVerified(path)
  })

  const ONE_PLACE_EACH = `schedule({ taskCount }, { score }) {
    const front = [0, 1, 2, 3, 4, 5, 6, 7].map((place) => ({ assignment: new Int32Array(taskCount).fill(place) }))
    if (front.map(score).some(([makespan, own]) => own !== -makespan)) throw new Error('wrong score')
    return { front }
  }`

  test.each([
    ['workflows', 'montage', pluginFile(ONE_PLACE_EACH, { model: 'workflows' })],
    ['batch', startersOf(findModel('batch')).trials[0].workload.generator as string, 'mopso'],
  ])(
    'in %s, one that opposes the makespan keeps every distinct plan in the front',
    async (model, workload, scheduler) => {
      const metricFiles = [metricFile('return metrics.makespan', { model })]
      const params = model === 'batch' ? { evaluations: 50 } : undefined
      const request = { model, workload, scheduler, params, metricFiles, objectives: ['makespan', 'fair'] }
      const { reason, front = [] } = (await solveOne(workbench, request)).result
      expect([reason, front.length > 1]).toEqual([undefined, true])
      expect(front.map(({ metrics }) => metrics.fair)).toEqual(front.map(({ metrics }) => metrics.makespan))
    },
  )

  test('tuning aims at the headline', async () => {
    const spec = {
      ...GOCJ,
      training: { workloads: [{ generator: 'gocj', params: { tasks: 10 } }] },
      schedulers: [{ id: 'sa', params: { evaluations: 20 }, tune: { runs: 100 } }],
      metric: 'fair',
    }
    const archive = await ArchiveReader.read(await archiveOf(measuredBy(metricFile(), spec)))
    const [tuned] = archive.plan.schedulers
    expect(tuned.tuning?.metric).toBe('fair')
    expect(archive.trialsOf(tuned).every(({ value }) => Number(value) > 0 && Number(value) <= 1)).toBe(true)
  })
})

test.each(MODELS.map(({ id }) => id))('the template measures the baselines of %s', async (model) => {
  const file = await createPlugin(workbench, { id: 'my-fairness', model, template: 'metric' }, scratch())
  expect(typeErrors(dirname(file))).toEqual([])
  const { manifest, entrants } = await tryMetric(workbench, { file, seed: 1 })
  expect(manifest.key).toBe('myFairness')
  for (const { value } of entrants) expectClose(value, 0.51, 0.5)
})
