import { expect, test } from 'vitest'
import { comparativeScores } from '../../../core/analysis/comparative-scores'
import { numbers } from '../../../core/data/table'
import { parseExperiment } from '../../../core/experiment/spec'
import { gapPercent } from '../../../core/models/model'
import { findModel } from '../../../core/models/registry'
import { fixture } from '../../support/files'
import { workbench, pluginFile, runAll, runOn } from '../../support/workbench'
import { batchProblem } from '../../support/batch'
import { asRuns } from '../analysis/runs'

const plan = (spec: object) => workbench.plan(parseExperiment({ schedulers: [{ id: 'fcfs' }], ...spec }), '.')

test.each([
  ['batch', 'synthetic-hpc2n', 'fcfs', 'cspso'],
  ['placement', 'random-demand', 'dvfs', 'planetlab-800'],
])('without a fleet, %s runs on its usual preset and says so', async (model, generator, id, preset) => {
  const { scenarios, warnings } = await plan({ model, workloads: [{ generator }], schedulers: [{ id }] })
  expect([scenarios[0].fleet?.label, warnings]).toEqual([
    preset,
    [`no fleet was given, so the preset ${preset} is used`],
  ])
})

test.each([
  [[4], {}, [2, 1]],
  [[8], {}, [2, 1, 8]],
  [[8, 4], {}, [2, 1]],
  [[8], { maxCores: 1 }, [1]],
])("on VMs of %j cores with %j, a log's usable batch jobs have %j cores", async (widths, params, cores) => {
  const fleets = widths.map((width) => ({ label: `${width}`, rows: [{ cores: width, mips: 1 }] }))
  const { scenarios } = await plan({
    model: 'batch',
    workloads: [{ file: fixture('inputs/small.swf'), params }],
    fleets,
  })
  expect([...numbers(scenarios[0].workload.dataset!, 'cores')]).toEqual(cores)
})

test('a column of numbers is either read or named in a warning', async () => {
  const workloads = [{ rows: [{ length_mi: 10, num_cores: 4, threads: 2, owner: 'ann' }] }]
  const { scenarios, warnings } = await plan({ model: 'batch', workloads, fleets: [{ preset: 'cspso' }] })
  expect([...numbers(scenarios[0].workload.dataset!, 'cores')]).toEqual([4])
  expect(warnings).toEqual(['own workload: the numbers under "threads" are not used; a job has name, length, cores'])
})

test('a setting that does not suit the problem is reported once, under its own path', async () => {
  const workloads = [{ generator: 'gocj', params: { tasks: [5, 6] } }]
  const spec = { model: 'mapping', workloads, fleets: [{ preset: 'ralba-16' }], settings: { outages: '99@1-2' } }
  await expect(plan(spec)).rejects.toMatchObject({ issues: [{ path: 'settings.outages' }] })
})

test.each([
  ['mapping', { taskCount: 3, vmCount: 2, lengthMI: Float64Array.of(1, 2, 3), mips: Float64Array.of(1, 2) }, 'speed'],
  [
    'batch',
    batchProblem(
      [1, 2, 3].map((length) => ({ length, cores: 1 })),
      [{ cores: 1, mips: 1 }],
    ),
    'lengthMI',
  ],
])('the accessors of %s give numbers, never the arrays behind them', async (model, problem, accessor) => {
  const schedule = `schedule(problem, { log }) { log(typeof problem.${accessor}('buffer')); return [0, 0, 0] }`
  expect((await runOn(model, problem, pluginFile(schedule, { model }))).notes?.log).toEqual(['undefined'])
})

test('rounding alone opens no gap to the bound', () => {
  const gap = (makespan: number, bound: number) =>
    gapPercent(findModel('mapping').metrics[0], { makespan }, { makespan: bound })
  expect([gap(0.3, 0.1 + 0.2), gap(1, 2), gap(3, 2)]).toEqual([0, -50, 50])
})

test('the oi-factor compares the schedulers that never failed, where there are prices', async () => {
  const model = findModel('mapping')
  const runs = await runAll({
    model: 'mapping',
    workloads: [{ rows: [{ length: 4 }, { length: 4 }] }],
    fleets: [
      {
        rows: [
          { mips: 1, price: 1 },
          { mips: 2, price: 4 },
        ],
      },
    ],
    schedulers: [{ id: 'rr' }, { id: 'met' }, { file: pluginFile('schedule: () => []') }],
  })
  // Both take 4 s. rr has ARUR 0.75 and costs 12; met has 0.5 and costs 16.
  const [{ means }] = comparativeScores(model, asRuns(runs))
  expect(Object.fromEntries(means)).toEqual({ rr: (0.75 + 1 + 1) / 3, met: (0.5 + 1 + 0) / 3 })
  expect(
    comparativeScores(
      model,
      asRuns(runs).map((run) => run.with({ metrics: { cost: null } })),
    ),
  ).toEqual([])
})
