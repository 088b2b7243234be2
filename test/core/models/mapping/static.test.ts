import { describe, expect, test } from 'vitest'
import { mean } from '../../../../core/base/arrays'
import model from '../../../../core/models/mapping'
import { OI_FACTOR } from '../../../../core/models/mapping/oi-factor'
import { fixture } from '../../../support/files'
import { expectClose, pluginFile } from '../../../support/workbench'
import { instanceOf, planOf, solveRows, tasksOf, vmsOf } from './solve-rows'

const GOCJ = { generator: 'gocj', params: { tasks: 6000 } }
const RALBA_50 = { preset: 'ralba-50' }

describe('metrics', () => {
  test('times are exact at any scale', async () => {
    expect((await solveRows('mct', [{ length: 600 }], vmsOf(1))).metrics.makespan).toBe(0.6)
    const finishes = async (length: number) =>
      (await solveRows('mct', Array(3).fill({ length }), vmsOf(1))).schedule.taskFinish
    expect(await finishes(1)).toEqual([0.001, 0.002, 0.003])
    expect(await finishes(1e6)).toEqual([1000, 2000, 3000])
  })

  test('the sample files give their known plan', async () => {
    const files = ['tasks-clean.csv', 'vms-clean.csv'].map((name) => ({ file: fixture(`inputs/${name}`) }))
    const { schedule, metrics } = await solveRows('mct', files[0], files[1])
    expect([schedule.assignment, metrics.makespan]).toEqual([[1, 1, 1, 0, 1], 34.25025])
  })

  test('an idle VM draws power until the makespan, and power is part of the hash', async () => {
    const [low, high] = await Promise.all(
      [200, 300].map((busyWatts) => solveRows('mct', tasksOf([10]), vmsOf(2, { idleWatts: 100, busyWatts }))),
    )
    expect([low.metrics.energy, high.metrics.energy]).toEqual([10 * 200 + 10 * 100, 10 * 300 + 10 * 100])
    expect(low.hash).not.toBe(high.hash)
  })

  test('the degree of imbalance is the range of the finish times over their mean', async () => {
    expect((await solveRows('rr', tasksOf([2, 4, 6]), vmsOf(3))).metrics.degreeOfImbalance).toBe((6 - 2) / 4)
  })

  test('mean completion is split by VIP flag', async () => {
    const tasks = tasksOf([1, 2, 3]).map((task, index) => ({ ...task, vip: index === 2 ? 'yes' : 'no' }))
    const { metrics } = await solveRows('pa-lbimm', tasks, vmsOf(1))
    expect(metrics).toMatchObject({ meanCompletionVip: 3, meanCompletionOrdinary: (4 + 6) / 2 })
  })

  test('every declared metric is reported, as null where it does not apply', async () => {
    const { metrics } = await solveRows('mct', tasksOf([1]), vmsOf(1))
    expect(Object.keys(metrics)).toEqual(model.metrics.map(({ key }) => key))
    const present = Object.keys(metrics).filter((key) => metrics[key] !== null)
    expect(present).toEqual(['makespan', 'arur', 'throughput', 'meanCompletion', 'degreeOfImbalance'])
  })

  test.each([{}, { sharing: 'time' }])('an empty problem scores 0, under %o', async (settings) => {
    const { metrics } = await solveRows('ralba', { generator: 'gocj', params: { tasks: 0 } }, RALBA_50, settings)
    expect(new Set(Object.values(metrics))).toEqual(new Set([0, null]))
  })

  test('the oi-factor scales makespan and cost over the compared results', () => {
    const results = [
      { arur: 1, makespan: 10, cost: 8 },
      { arur: 0.5, makespan: 30, cost: 4 },
      { arur: 0.25, makespan: 15, cost: 6 },
    ]
    const scoresOf = (runs: Record<string, number>[]) => OI_FACTOR.scores((key) => runs.map((run) => run[key]))
    expect(scoresOf(results)).toEqual([(1 + 1 + 0) / 3, (0.5 + 0 + 1) / 3, (0.25 + 0.75 + 0.5) / 3])
    expect(scoresOf([0.3, 0.1 + 0.2].map((cost) => ({ arur: 1, makespan: 5, cost })))).toEqual([1, 1])
  })

  test('the work of each speed is charted beside its balanced part', async () => {
    const { instance, outcome } = await solveRows('rr', tasksOf([1, 1]), [{ mips: 300 }, { mips: 100 }])
    expect(model.charts(instance.problem, outcome, instance).at(-1)).toMatchObject({
      x: { categories: ['100 MIPS', '300 MIPS'] },
      series: [{ y: [50, 50] }, { y: [25, 75] }],
    })
  })
})

test.each([
  [[2, 0, 1], undefined],
  [[2, 2, 9], 'the order names task 2 twice'],
  [[2, 0.5, 2], 'the order names task 0.5; there are only tasks 0 to 2'],
  [[0, 1, -1], 'the order names task -1; there are only tasks 0 to 2'],
])('the checker names the first flaw of the order %j', (order, reason) => {
  const outcome = { assignment: new Float64Array(3), order: new Float64Array(order) }
  expect(model.check({ taskCount: 3, vmCount: 1 }, outcome)?.reason).toBe(reason)
})

describe('isolation', () => {
  test('a plugin that overwrites its input changes no other run, nor its own metrics', async () => {
    const vandal = pluginFile(`schedule(problem) {
      Reflect.set(problem, 'work', () => 0)
      Reflect.set(problem, 'taskCount', 0)
      return [0, 0]
    }`)
    const results = []
    for (const id of ['min-min', vandal, 'min-min']) results.push(await solveRows(id, tasksOf([3, 1]), vmsOf(2)))
    expect(results[1].metrics.makespan).toBe(4)
    expect(results[2].hash).toBe(results[0].hash)
  })

  test('seeds 1, 11 and 111 give different arrivals, and 1 gives the same again', async () => {
    const firsts = []
    for (const seed of [1, 1, 11, 111]) {
      firsts.push(
        (await instanceOf(tasksOf([1]), vmsOf(1), { arrivalRate: 1 }, seed)).problem.dynamics?.arrivalSeconds?.[0],
      )
    }
    expect([firsts[0] === firsts[1], new Set(firsts).size]).toEqual([true, 3])
  })
})

describe('settings', () => {
  test('at their defaults they add nothing to a problem, and draw nothing', async () => {
    const { problem, dependsOnSeed } = await instanceOf(tasksOf([1], [0]), vmsOf(1))
    const present = Object.entries(problem).flatMap(([key, value]) => (value === undefined ? [] : key))
    expect([present.sort(), dependsOnSeed]).toEqual([['lengthMI', 'mips', 'taskCount', 'vmCount'], false])
  })

  test('SLA levels and VIP flags are drawn at the stated odds, each unmoved by the other', async () => {
    const sla = { slaLevels: 'random', slaMix: '3:0:1' }
    const { problem } = await instanceOf(GOCJ, RALBA_50, { ...sla, vipTaskShare: 0.2, vipVmShare: 0.14 })
    expect(new Set(problem.slaLevel)).toEqual(new Set([1, 3]))
    expectClose(mean(problem.slaLevel!), 0.75 * 1 + 0.25 * 3, 0.03)
    expectClose(mean(problem.isVipTask!), 0.2, 0.02)
    expect([...problem.mips!].filter((_, vm) => problem.isVipVm![vm])).toEqual([1750, ...Array(6).fill(4000)])
    expect((await instanceOf(GOCJ, RALBA_50, sla)).problem.slaLevel).toEqual(problem.slaLevel)
  })

  test('a deadline is a multiple of the mean execution time after the arrival', async () => {
    const { problem } = await instanceOf(tasksOf([2], [5]), [{ mips: 1000 }, { mips: 500 }], { deadlineFactor: 2 })
    expect([...problem.deadlineSeconds!]).toEqual([5 + 2 * ((2 + 4) / 2)])
  })

  test('a transfer adds to the execution time, and can make the slower VM the better one', async () => {
    const vms = [
      { mips: 1000, bandwidth: 10, backlog: 500 },
      { mips: 500, bandwidth: 100, backlog: 0 },
    ]
    const { instance, schedule } = await solveRows('mct', [{ length: 1000, data: 50 }], vms)
    expect([...instance.problem.etcSeconds!]).toEqual([1 + 5, 2 + 0.5])
    expect(schedule).toMatchObject({ assignment: [1], finish: [0.5, 2.5] })
  })

  test('a uniformised matrix takes its speeds from the first row without a zero, or from the fleet, and is labelled', async () => {
    const matrix = [{ etc: [0, 9] }, { etc: [2, 6] }]
    const settings = { etcMode: 'uniformised' }
    const { problem } = await instanceOf(matrix, undefined, settings)
    expect([[...problem.mips!], [...problem.lengthMI!]]).toEqual([
      [1000, 3000],
      [(9 * 1000) / 2, (6 * 1000 + 2 * 3000) / 2],
    ])
    const withFleet = (await instanceOf(matrix, [{ mips: 40 }, { mips: 10 }], settings)).problem
    expect([...withFleet.lengthMI!]).toEqual([(9 * 10) / 2, (6 * 10 + 2 * 40) / 2])
    expect((await planOf(matrix, undefined, settings)).scenarios[0].label).toMatch(/etcMode=uniformised/)
  })

  test.each([
    [{ slaMix: '1:1' }, /settings.slaMix: must be three odds/],
    [{ outages: 'VM 0' }, /settings.outages: "VM" must read VM@FROM-UNTIL/],
    [{ outages: '2@1-2' }, /names VM 2; the VMs count from 0 to 1/],
    [{ outages: '0@5-5' }, /must end after it begins/],
    [{ outages: '0@1-2x0.5' }, /only a slowdown/],
    [{ slowdowns: '0@1-2x3' }, /above 0 and at most 1/],
    [{ meanTimeToFailure: 5, meanTimeToRepair: 0 }, /settings.meanTimeToRepair: must be above 0/],
    [{ data: 5 }, /bandwidth/],
  ])('%o is refused with its cause', async (settings, message) => {
    await expect(planOf(tasksOf([1]), vmsOf(2), settings)).rejects.toThrow(message)
  })
})

describe('inputs that do not fit', () => {
  test.each([
    ['profit-mct', 'ralba-50', /profit-mct needs prices/],
    ['sla-ralba', 'ralba-30', /sla-ralba needs SLA levels.*slaLevels=random/],
  ])('%s on %s is explained before any run', async (id, preset, message) => {
    await expect(planOf(tasksOf([1]), { preset }, {}, id)).rejects.toThrow(message)
  })

  test.each([
    [{ idleWatts: 100 }, /needs both columns/],
    [{ idleWatts: 200, busyWatts: 100 }, /row 1 of the fleet draws more when idle/],
    [{ 'bandwidth (baud)': 100 }, /the unit of "bandwidth \(baud\)" is none of/],
    [{ mips: 1e-320 }, /so extreme/],
  ])('a fleet with %o is refused', async (columns, message) => {
    await expect(planOf(tasksOf([1]), vmsOf(1, columns))).rejects.toThrow(message)
  })
})
