import { describe, expect, test } from 'vitest'
import { compare } from '../../../core/analysis/comparison'
import { ArchiveReader, type RunRecord } from '../../../core/archive/reader'
import type { Scenario } from '../../../core/experiment/plan'
import type { ExperimentInput } from '../../../core/experiment/spec'
import { scratch } from '../../support/files'
import { pluginFile } from '../../support/workbench'
import { archiveOf } from '../archive/support'
import { asRuns, makespan, runsOf, series } from './runs'

const logOf = (shift: number) =>
  series(120, (job) => job + 1)
    .map((job) => `${job} ${10 * job} 0 ${50 + ((job * job + shift) % 397)} 1 -1 -1 1 500 -1 1 1 1 1 1 1 -1 -1`)
    .join('\n')
const FILES = { 'a.swf': logOf(0), 'copy.swf': `; Computer: the same\n${logOf(0)}`, 'b.swf': logOf(5) }
const FLEET = { rows: [{ mips: 100 }, { mips: 1000 }, { mips: 3000 }] }

async function comparisonOf(changes: Partial<ExperimentInput>, files = {}, isInView?: (run: RunRecord) => boolean) {
  const spec = { model: 'mapping', workloads: [], fleets: [FLEET], schedulers: [{ id: ['mct', 'rr'] }], ...changes }
  const archive = await ArchiveReader.read(await archiveOf(spec, scratch({ ...FILES, ...files })))
  return compare(
    { plan: archive.plan, runs: archive.allRuns().filter((run) => isInView?.(run.record()) ?? true) },
    makespan,
  )
}

const windows = (skip: number[], take: number, file = 'a.swf') => ({ file, params: { skip, take } })
const gocj = (tasks: number | number[]) => ({ generator: 'gocj', params: { tasks } })

describe('instances that share their jobs are one observation', () => {
  test('one window under ten conversions is never significant', async () => {
    const { instanceCount, observationCount, duels, contenders } = await comparisonOf({
      workloads: [{ file: 'a.swf', params: { take: 12, mips: series(10, (at) => 1000 * (at + 1)) } }],
    })
    expect([instanceCount, observationCount]).toEqual([10, 1])
    expect(duels).toMatchObject([{ variant: 'rr', p: 1, outcome: 'unclear', wins: 0, ties: 0, losses: 1 }])
    expect(contenders[1].summary).toMatchObject({ count: 1, interval: null })
  })

  test.each([
    [{ replication: 0, vms: [4, 5, 6] }, 1],
    [{ replication: [0, 1, 2], vms: 4 }, 3],
  ])('fixed random demand under %j is %i', async (params, observationCount) => {
    const fleets = [{ preset: 'planetlab-800', params: { hosts: 6 } }]
    const workloads = [{ generator: 'random-demand', params }]
    const archive = await ArchiveReader.read(
      await archiveOf({ model: 'placement', workloads, fleets, schedulers: [{ id: 'dvfs' }] }),
    )
    const comparison = compare({ plan: archive.plan, runs: archive.allRuns() }, archive.model.metrics[0])
    expect(comparison).toMatchObject({ instanceCount: 3, observationCount })
  })

  test('ten windows that only touch are significant', async () => {
    const { observationCount, duels } = await comparisonOf({
      workloads: [
        windows(
          series(10, (at) => 12 * at),
          12,
        ),
      ],
    })
    expect(observationCount).toBe(10)
    expect(duels).toMatchObject([{ p: 2 / 2 ** 10, outcome: 'worse' }])
  })

  test.each<[string, Partial<ExperimentInput>, number, number]>([
    ['windows that share one job, through each other', { workloads: [windows([22, 0, 11, 60], 12)] }, 4, 2],
    ['windows within a long one', { workloads: [windows([0], 80), windows([10, 40, 90], 5)] }, 4, 2],
    ['a copy under another name', { workloads: [windows([0], 12), windows([6], 12, 'copy.swf')] }, 2, 1],
    ['different logs', { workloads: [windows([0], 12), windows([0], 12, 'b.swf')] }, 2, 2],
    ['fleets', { workloads: [gocj(9)], fleets: [FLEET, { preset: 'ralba-16' }], repetitions: 3 }, 6, 3],
    ['settings', { workloads: [gocj(9)], settings: { arrivalRate: [1, 2] }, repetitions: 3 }, 6, 3],
    ["a generator's parameters, which have seeds of their own", { workloads: [gocj([9, 10])], repetitions: 2 }, 4, 4],
  ])('%s', async (_, changes, instanceCount, observationCount) => {
    expect(await comparisonOf(changes)).toMatchObject({ instanceCount, observationCount })
  })

  test('a table under two choices of columns', async () => {
    const workloads = ['low', 'high'].map((length) => ({ file: 't.csv', label: length, columns: { length } }))
    const comparison = await comparisonOf({ workloads }, { 't.csv': 'low,high\n10,20\n30,70\n' })
    expect(comparison).toMatchObject({ instanceCount: 2, observationCount: 1 })
  })

  test('only the scenarios in view can join two windows', async () => {
    const isInView = (run: RunRecord) => run.workloadParams.skip !== 11
    expect((await comparisonOf({ workloads: [windows([0, 11, 22], 12)] }, {}, isInView)).observationCount).toBe(2)
  })

  test("random arrivals of a file's jobs are seeds on that one workload, and one observation beside another", async () => {
    const drawn = { settings: { arrivalRate: 1 }, repetitions: 4 }
    const workloads = [{ file: ['x.txt', 'y.txt'] }]
    const files = { 'x.txt': '1000\n2000\n3000', 'y.txt': '4000\n5000\n100' }
    expect(await comparisonOf({ ...drawn, workloads }, files, (run) => run.workload === 'x.txt')).toMatchObject({
      unit: 'seed',
      observationCount: 4,
      duels: [{ test: 'paired signed-rank' }],
    })
    expect(await comparisonOf({ ...drawn, workloads }, files)).toMatchObject({ instanceCount: 8, observationCount: 2 })
  })
})

describe('a chain', () => {
  const learner = (next: string) => ({
    file: pluginFile(`learns: true, schedule({ taskCount }, { learning, random }) {
      const count = learning.state(0)
      learning.onEnd(() => ${next})
      return new Int32Array(taskCount).map(() => (random() < 0.9 ? 0 : 1))
    }`),
  })
  const against = (next: string, workload: ExperimentInput['workloads'][number], rival = 'mct') =>
    comparisonOf({ workloads: [workload], schedulers: [{ id: rival }, learner(next)], repetitions: 10 })

  test('that goes on learning is one observation', async () => {
    const unclear = { observationCount: 1, stillLearning: ['mine'], duels: [{ outcome: 'unclear' }] }
    expect(await against('count + 1', gocj(20))).toMatchObject(unclear)
    expect(await against('count + 1', windows([0], 30), 'rs')).toMatchObject(unclear)
  })

  test('whose state stays as it is has independent runs', async () => {
    const significant = { observationCount: 10, stillLearning: [], duels: [{ outcome: 'worse' }] }
    expect(await against('count', gocj(20))).toMatchObject(significant)
  })
})

test("a family's relative differences are averaged before anything is counted or ranked", () => {
  // The first workload runs in three scenarios, the second in one. By instances, a wins three to one.
  const values = { a: [99, 99, 300, 9], b: [100, 100, 100, 11], c: [400, 400, 400, 40] }
  const labels = ['p', 'q', 'r', 's']
  const runs = Object.entries(values).flatMap(([variant, own]) =>
    own.flatMap((value, at) => runsOf(variant, [value], { scenario: labels[at], seed: at < 3 ? 1 : 2 })),
  )
  const plan = { scenarios: labels.map((label) => ({ label, workload: { generator: 'any' } }) as Scenario) }
  const { contenders, duels, friedman } = compare({ plan, runs: asRuns(runs) }, makespan, 'b')
  expect(duels[0]).toMatchObject({ variant: 'a', wins: 1, ties: 0, losses: 1 })
  expect(contenders.map(({ meanRank }) => meanRank)).toEqual([1.5, 1.5, 3])
  // a is 0, 0 and 200% behind the best in the first family, and is the best in the second.
  expect(contenders[0].summary.mean).toBeCloseTo((200 / 3 + 0) / 2, 10)
  // Rank sums of 3, 3 and 6, over two observations.
  expect(friedman?.statistic).toBe((12 * (1 + 1 + 4)) / (2 * 3 * 4))
})
