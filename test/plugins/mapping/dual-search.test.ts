import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { MappingContext } from '../../../core/api'
import { createStream } from '../../../core/base/streams'
import { bestKnownMakespan } from '../../../core/models/mapping/bounds/best-known'
import { pluginView } from '../../../core/models/mapping/plugin-view'
import type { Problem } from '../../../core/models/mapping/problem'
import { Prices } from '../../../plugins/mapping/parts/dual-search/prices'
import { Rebuilder } from '../../../plugins/mapping/parts/dual-search/rebuilder'
import { publishedMatrix } from '../../core/models/mapping/published-matrix'
import { bruteForceMakespan, matrix, metricsOf, smallProblems, uniform } from '../../core/models/mapping/small-problems'
import { fixture, hasData } from '../../support/files'
import { expectClose, runOn } from '../../support/workbench'

const { random } = createStream(2, 'workload')
const draws = (count: number, least: number, most: number) =>
  Array.from({ length: count }, () => least + (most - least) * random())

async function search(problem: Problem, params: object) {
  const result = await runOn('mapping', problem, 'dual-search', { params })
  expect(result.reason).toBeUndefined()
  const makespan = result.metrics.makespan!
  return { ...result, makespan, gapPercent: 100 * (makespan / result.bounds.makespan - 1) }
}

test('it finds the optimum of small problems, with backlogs and zero times', async () => {
  const property = fc.asyncProperty(smallProblems, async (problem) => {
    expectClose((await search(problem, { evaluations: 20_000 })).makespan, bruteForceMakespan(problem))
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

test.each<[string, Problem, number]>([
  ['an inconsistent matrix', matrix(...draws(300, 1, 100).map((size) => draws(8, size, 10 * size))), 0.3],
  ['a nearly uniform matrix', matrix(...draws(300, 1, 100).map((size) => draws(8, size, 1.05 * size))), 0.1],
  ['uniform VMs', uniform(draws(200, 1000, 9000), draws(20, 100, 2000)), 0.1],
])('it ends close to the proven bound on %s, within its budget', async (_, problem, percent) => {
  const { gapPercent, evaluations, notes, makespan, hash } = await search(problem, { evaluations: 50_000 })
  expect(gapPercent).toBeLessThan(percent)
  expect(evaluations).toBe(50_000)
  expectClose(notes!.convergence.y.at(-1) as number, makespan)
  expect((await search(problem, { evaluations: 50_000 })).hash).toBe(hash)
})

test('beams alone lead from all tasks on one VM to the optimum of a small matrix', () => {
  const budget = { limit: Infinity, used: 0, exhausted: false, spend() {} }
  const context = { random, budget, evaluator: () => ({ deltaCost: 1 }) } as unknown as MappingContext<unknown>
  for (let trial = 0; trial < 5; trial++) {
    const problem = matrix(...draws(9, 10, 20).map((size) => draws(3, size, 1.5 * size)))
    const rebuilder = new Rebuilder(new Prices(pluginView(problem)), context)
    const plan = new Int32Array(9)
    for (let beam = 0; beam < 30; beam++) rebuilder.improve(plan)
    expectClose(metricsOf(problem, [...plan]).makespan, bruteForceMakespan(problem))
  }
})

test('beams keep to the budget, and to backlogs and zero times', async () => {
  const property = fc.asyncProperty(
    smallProblems.filter((problem) => 'etcSeconds' in problem),
    async (problem) => {
      const { makespan, evaluations } = await search(problem, { evaluations: 300_000, rounds: 1 })
      expectClose(makespan, bruteForceMakespan(problem))
      expect(evaluations).toBeLessThanOrEqual(300_000)
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 20 })
})

test('it overrules the weights when one task sets the makespan', async () => {
  expect((await search(matrix([139, 221], [1, 191], [513, 525]), { evaluations: 20_000 })).makespan).toBe(513)
})

test('it stops at the bound', async () => {
  const { makespan, evaluations } = await search(uniform([3, 3, 2, 2, 2], [1, 1]), {})
  expect(makespan).toBe(6)
  expect(evaluations).toBeLessThan(10_000)
})

test("it can start from another scheduler's plan", async () => {
  const problem = uniform(draws(50, 1, 100), [1, 2, 9])
  const roundRobin = await runOn('mapping', problem, 'rr')
  const { notes, gapPercent } = await search(problem, { start: 'rr', evaluations: 20_000 })
  expectClose(notes!.convergence.y[0] as number, roundRobin.metrics.makespan!)
  expect(gapPercent).toBeLessThan(0.1)
})

test.skipIf(!hasData).each(['u_c_hihi.0', 'u_i_hihi.0', 'u_s_lolo.0'])('it nears the record on %s', async (name) => {
  const { makespan, bounds } = await search(await publishedMatrix(`512x16/${name}`), { evaluations: 150_000 })
  expect(makespan).toBeLessThan(1.003 * bounds.bestKnownMakespan)
})

const records: { matrix: string; makespan: number; assignment: string }[] = JSON.parse(
  readFileSync(fixture('record-schedules.json'), 'utf8'),
)

test.skipIf(!hasData).each(records)('a schedule that it found beats the published one on $matrix', async (record) => {
  const problem = await publishedMatrix(record.matrix)
  const { makespan } = metricsOf(problem, record.assignment.split(' ').map(Number))
  expectClose(makespan, record.makespan)
  expect(makespan).toBeLessThan(bestKnownMakespan(problem)!)
})
