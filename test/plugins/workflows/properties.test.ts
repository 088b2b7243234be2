import fc from 'fast-check'
import { expect, test } from 'vitest'
import { indices, randomIndex } from '../../../core/api'
import { substream } from '../../../core/models/substream'
import { bounds } from '../../../core/models/workflows/bounds'
import { Scorer } from '../../../core/models/workflows/evaluator'
import { pluginView } from '../../../core/models/workflows/plugin-view'
import type { Problem } from '../../../core/models/workflows/problem'
import icPcp from '../../../plugins/workflows/ic-pcp'
import { PathWalk } from '../../../plugins/workflows/parts/path-walk'
import { anyPlan, anyProblem, problemOf } from '../../core/models/workflows/problems'
import { expectClose, runOn } from '../../support/workbench'
import { literalIcPcp } from './literal-ic-pcp'

const LISTS = ['cpop', 'peft', 'lookahead', 'dls', 'etf', 'mct', 'min-min', 'max-min']
const SEARCHES = ['ga', 'pso', 'path-search', 'hho', 'nsga-ii']
const RENTERS = ['ic-pcp', 'best-list', 'dynamic-heft', 'moheft', 'ga', 'pso', 'hho', 'nsga-ii']

const sample = (provisioning: string, numRuns: number) =>
  fc.sample(anyProblem({ settings: { provisioning } }), { seed: 1, numRuns })

function oddProblems(provisioning: string): Problem[] {
  const machines = [{ price: 1 }, { speed: 2, price: 3, cores: provisioning === 'fixed' ? 60 : 1 }]
  const backwards = [
    [3, 2, 5],
    [3, 1, 0],
    [2, 0, 1],
    [1, 0, 2],
  ]
  const workflows = [
    { work: [] },
    { work: [4] },
    { work: [0, 0, 0, 0], edges: backwards },
    { work: [1, 2, 0, 3], edges: backwards },
  ]
  return [...workflows.map((workflow) => problemOf(workflow, machines, { provisioning })), ...sample(provisioning, 10)]
}

const [FIXED, RENTED] = [oddProblems('fixed'), oddProblems('rented')]

async function valid(problem: Problem, id: string, params = {}) {
  const result = await runOn('workflows', problem, id, { params })
  expect([result.status, result.reason]).toEqual(['ok', undefined])
  return result
}

const shortSearch = (id: string) => (SEARCHES.includes(id) ? { evaluations: 150 } : {})

test.each([...LISTS, 'best-list', 'dynamic-heft', 'moheft'])('%s is valid on odd graphs and fleets', async (id) => {
  for (const problem of FIXED) await valid(problem, id)
})

test.each(['min-min', 'max-min', 'dls', 'etf'])('%s gives the plan of its plain loop', async (id) => {
  const [quick, plain] = await Promise.all(
    [id, `${id}.fork`].map(async (file) => (await import(`../../../plugins/workflows/${file}.ts`)).default),
  )
  const property = fc.property(anyProblem({ maxTasks: 60, settings: { provisioning: 'fixed' } }), (problem) => {
    expect(quick.schedule(pluginView(problem))).toEqual(plain.schedule(pluginView(problem)))
  })
  fc.assert(property, { seed: 1, numRuns: 60 })
})

test.each(RENTERS)('%s is valid with rented VMs', async (id) => {
  for (const problem of RENTED) await valid({ ...problem, deadlineSeconds: 30 }, id, shortSearch(id))
})

test.each(SEARCHES)('%s never ends after HEFT', async (id) => {
  for (const problem of FIXED) {
    const { makespan } = (await valid(problem, 'heft')).metrics
    expect((await valid(problem, id, shortSearch(id))).metrics.makespan).toBeLessThanOrEqual(makespan!)
  }
})

test.each(SEARCHES)('%s keeps to any budget, even one that its start has spent', async (id) => {
  const problem = FIXED.find(({ taskCount, machines }) => taskCount > 8 && machines.speed.length > 1)!
  for (const params of [
    { evaluations: 1 },
    { evaluations: 26 },
    { evaluations: 31, start: 'none' },
    { evaluations: 40, start: id === 'ga' ? 'pso' : 'ga' },
  ]) {
    expect((await valid(problem, id, params)).evaluations).toBeLessThanOrEqual(params.evaluations)
  }
})

test('HBCS keeps every budget that the cheapest plan keeps', async () => {
  for (const problem of FIXED) {
    for (const factor of [1, 1.2]) {
      const { metrics } = await valid({ ...problem, budget: factor * bounds(problem).cost }, 'hbcs')
      expect(metrics.budgetMet).toBe(1)
    }
  }
})

test("IC-PCP's shortcuts give the plan of the plain rule", () => {
  // Whole numbers and halves, so that no sum depends on its order.
  const random = substream(1)
  const draw = (count: number) => randomIndex(random, count)
  for (let round = 0; round < 100; round++) {
    const tasks = [...indices(2 + draw(12))]
    const edges = tasks.flatMap((parent) =>
      tasks.filter((child) => child < parent && draw(4) === 0).map((child) => [parent, child, draw(6)]),
    )
    const types = [1, 2, 5].map((price) => ({
      price,
      bandwidth: 1 + draw(2),
      latency: draw(2),
      boot: draw(3),
      period: 10 * draw(2),
    }))
    const workflow = { times: tasks.map(() => [draw(12), draw(8), draw(4)]), edges }
    const view = pluginView(problemOf(workflow, types, { provisioning: 'rented', deadline: 5 + draw(50) }))
    const [plan, { vmOf, start, vms }] = [(icPcp as any).schedule(view), literalIcPcp(view)]
    expect([[...plan.assignment], [...plan.taskStart], plan.vmTypes]).toEqual([
      vmOf,
      start,
      vms.map(({ type }) => type),
    ])
  }
})

test("a path walk's makespan and paths are right after any changes, kept or refused", () => {
  const random = substream(1)
  for (const problem of sample('fixed', 30)) {
    const [view, scorer] = [pluginView(problem), new Scorer(problem)]
    const walk = new PathWalk(view, scorer.read(anyPlan(problem, random).plan).plan())
    for (let step = 0; step < 40; step++) {
      const task = randomIndex(random, view.taskCount)
      const [from, first] = [walk.positionOf(task), walk.firstPosition(task)]
      const to = first + randomIndex(random, walk.lastPosition(task) - first + 1)
      const [other, core] = [walk.order[to], randomIndex(random, view.coreCount)]
      const limit = walk.makespan + (step % 2) * 1000
      const fits = walk.firstPosition(other) <= from && from <= walk.lastPosition(other)
      if (step % 10 === 9) walk.sortByTime(random())
      else if (fits && walk.assignment[other] !== walk.assignment[task]) walk.swap(task, other, limit)
      else walk.move(task, core, walk.predecessorAt(task, core, to), to, limit)
      expect(walk.makespan).toBe(scorer.decode(walk).makespan)
      expect(walk.makespan).toBeLessThanOrEqual(limit)
      const fresh = new PathWalk(view, walk)
      expectClose(walk.through(task), fresh.through(task))
    }
  }
})
