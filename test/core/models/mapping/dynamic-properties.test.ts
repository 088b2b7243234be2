import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { resolveParams } from '../../../../core/base/params'
import { createStream } from '../../../../core/base/streams'
import { tableOf } from '../../../../core/data/table'
import model from '../../../../core/models/mapping'
import { conditionsOf } from '../../../../core/models/mapping/dynamic/conditions'
import drive from '../../../../core/models/mapping/engine'
import type { Attempts, Problem } from '../../../../core/models/mapping/problem'
import { reference } from '../../../support/files'
import { expectClose } from '../../../support/workbench'

const PLANNERS = [...Object.keys(reference('mapping-golden').tieBreaking.expected), 'rs', 'sufferage-by-pass']

async function runner(id: string, changes = {}) {
  const scheduler = { ...(await import(`../../../../plugins/mapping/${id}.ts`)).default, ...changes }
  const context = { params: resolveParams(scheduler.params ?? {}), random: createStream(1, 'scheduler').random }
  return (problem: Problem) => drive(problem, { scheduler, context } as never)
}

function build(tasks: Parameters<typeof tableOf>[0], vms: Parameters<typeof tableOf>[0], given: object, seed = 1) {
  const settings = resolveParams(model.settings, { ...given })
  return model.buildProblem(
    { workload: tableOf(tasks), fleet: tableOf(vms), settings },
    createStream(seed, 'problem').random,
  )
}

const vmLists = fc.array(
  fc.record({ mips: fc.constantFrom(1, 2, 3.7), price: fc.nat(3), backlog: fc.constantFrom(0, 0, 0, 6.5) }),
  { minLength: 1, maxLength: 4 },
)
const lengths = fc.constantFrom(1, 2, 4, 0.3, 7.77)

const dynamicProblems = fc
  .tuple(
    fc.array(fc.record({ length: lengths, arrival: fc.nat(12), sla: fc.integer({ min: 1, max: 3 }) }), {
      minLength: 1,
      maxLength: 12,
    }),
    vmLists,
    fc.record({
      sharing: fc.constantFrom('space', 'time'),
      batch: fc.constantFrom('unstarted', 'new'),
      batchSeconds: fc.constantFrom(0, 0, 0.1, 3),
      outages: fc.constantFrom('', '0@0-2', '0@3-5, 0@5-6, 0@4-8'),
      slowdowns: fc.constantFrom('', '0@1-9x0.3'),
      meanTimeToFailure: fc.constantFrom(0, 60),
      meanTimeToRepair: fc.constant(3),
      meanTimeToSlowdown: fc.constantFrom(0, 5),
      data: fc.constantFrom(0, 1),
      bandwidth: fc.constant(3),
    }),
    fc.nat(),
  )
  .map((inputs) => build(...inputs))

test.each([...PLANNERS, 'dynamic-ralba'])(
  '%s is valid and no better than the bound under any mix of dynamics',
  async (id) => {
    const run = await runner(id)
    const property = fc.property(dynamicProblems, (problem) => {
      const outcome = run(problem)
      expect(model.check(problem, outcome)).toBeUndefined()
      const { makespan, arur } = model.measure(problem, outcome)
      expect(makespan).toBeGreaterThanOrEqual(model.bounds(problem, outcome).makespan * (1 - 1e-9))
      expect(arur).toBeGreaterThan(0)
    })
    fc.assert(property, { seed: 1, numRuns: ['mct', 'dynamic-ralba'].includes(id) ? 400 : 30 })
  },
)

test.each(['min-min', 'max-min', 'rasa'])(
  '%s starts the same tasks from the head of a long line as from all of it',
  async (id) => {
    const [byHead, byAll] = [await runner(id), await runner(id, { takesFirst: undefined })]
    // Whole times make many starts simultaneous, and a slow VM is reached only deep in the line.
    const tasks = fc.array(fc.record({ length: fc.constantFrom(20, 40, 60, 600), arrival: fc.nat(9) }), {
      minLength: 200,
      maxLength: 250,
    })
    const vms = fc.array(fc.record({ mips: fc.constantFrom(0.25, 1, 20, 20) }), { minLength: 2, maxLength: 6 })
    const property = fc.property(tasks, vms, fc.constantFrom('', '0@3-50, 1@9-20'), (...[rows, fleet, outages]) => {
      const problem = build(rows, fleet, { outages })
      expect(byHead(problem)).toEqual(byAll(problem))
    })
    fc.assert(property, { seed: 1, numRuns: 15 })
  },
)

test('when nothing happens after time 0, the event engine gives the times of the static plan to the last bit', async () => {
  const run = await runner('max-min')
  const property = fc.property(fc.array(fc.record({ length: lengths }), { minLength: 1 }), vmLists, (tasks, vms) => {
    const [plain, eventful] = [{}, { outages: '0@9999-', batch: 'new' }].map((settings) => build(tasks, vms, settings))
    expect(model.schedule(eventful, run(eventful)).taskFinish).toEqual(model.schedule(plain, run(plain)).taskFinish)
  })
  fc.assert(property, { seed: 1 })
})

test.each([
  ['space', 1.5],
  ['time', 2],
])('one %s-shared VM at half load has the mean response of queueing theory', async (sharing, seconds) => {
  // Poisson arrivals and 1 s of service: 1 + ρ/(2(1 − ρ)) in order of arrival, and 1/(1 − ρ) with sharing.
  const problem = build(Array(30_000).fill({ length: 1 }), [{ mips: 1 }], { arrivalRate: 0.5, sharing })
  expectClose(model.measure(problem, (await runner('rr'))(problem)).meanResponse, seconds, 0.03)
})

test('random failures have the stated means, and differ between VMs', () => {
  const problem = build([{ length: 1 }], [{ mips: 1, count: 2 }], { meanTimeToFailure: 90, meanTimeToRepair: 10 })
  const [first, second] = conditionsOf(problem)
  expect(first.nextChangeSeconds).not.toBe(second.nextChangeSeconds)
  const totals = [0, 0]
  for (let change = 0, now = 0; change < 40_000; change++) {
    totals[first.factor] += first.nextChangeSeconds - now
    first.advanceTo((now = first.nextChangeSeconds))
  }
  expectClose(totals[0] / 20_000, 10, 0.03)
  expectClose(totals[1] / 20_000, 90, 0.03)
})

describe('the checker', () => {
  // Two tasks of 4 s arrive at 1 and 2. VM 1 is down from 3 to 5.
  const problem = build(
    [1, 2].map((arrival) => ({ length: 4, arrival })),
    [{ mips: 1, count: 2 }],
    { outages: '1@3-5' },
  )
  const verdict = (rows: number[][]) => {
    const column = (at: number) => rows.map((row) => row[at] ?? 0)
    const attempts: Attempts = {
      task: new Int32Array(column(0)),
      vm: new Int32Array(column(1)),
      startSeconds: new Float64Array(column(2)),
      endSeconds: new Float64Array(column(3)),
      isLost: new Uint8Array(column(4)),
    }
    return model.check(problem, attempts)?.reason
  }
  const FIRST = [0, 0, 1, 5]

  test('accepts a restart after a failure', () => {
    expect(verdict([FIRST, [1, 1, 2, 3, 1], [1, 1, 5, 9]])).toBeUndefined()
  })

  test.each([
    ['a start before the arrival', [[1, 0, 1, 5]], /task 1 started at 1 s, when it was not waiting/],
    ['a task that is left out', [FIRST], /task 1 never finished/],
    ['a task that runs twice', [FIRST, [0, 0, 5, 9]], /task 0 started at 5 s/],
    ['an unknown VM', [FIRST, [1, 2, 5, 9]], /ran on VM 2/],
    ['attempts out of order', [[1, 0, 5, 9], FIRST], /out of order/],
    ['two tasks at once', [FIRST, [1, 0, 4, 8]], /two tasks at once/],
    ['a finish that is too early', [FIRST, [1, 0, 5, 8.999]], /received 3.99\d* of its 4/],
    ['a finish that is too late', [FIRST, [1, 0, 5, 10]], /received 5 of its 4/],
    ['work through a failure', [FIRST, [1, 1, 2, 8]], /worked on after it failed/],
    ['a start during an outage', [FIRST, [1, 1, 4, 9]], /while it was down/],
    ['a restart that keeps its progress', [FIRST, [1, 1, 2, 3, 1], [1, 1, 5, 8]], /received 3 of its 4/],
    ['a loss without a failure', [FIRST, [1, 1, 2, 2.5, 1], [1, 1, 5, 9]], /did not fail then/],
    ['a backlog that there is not', [[-1, 0, 0, 1]], /had no backlog/],
  ])('refuses %s', (_, rows, reason) => {
    expect(verdict(rows)).toMatch(reason)
  })
})
