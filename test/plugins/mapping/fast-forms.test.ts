import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import type { MappingProblem } from '../../../core/api'
import { pluginView } from '../../../core/models/mapping/plugin-view'
import { planByLength } from '../../../plugins/mapping/parts/by-length'
import { maxMinStep, minMinStep, planInTurns } from '../../../plugins/mapping/parts/steps'
import { reference } from '../../support/files'
import { literalPlan } from './literal-rules'
import { type Input, problemOf } from './problems'

const IDS = [...Object.keys(reference('mapping-golden').tieBreaking.expected), 'sufferage-by-pass'].filter(
  (id) => id !== 'rr',
)

const whole = (min: number, max: number) => fc.noBias(fc.integer({ min, max }))
const listOf = <Item>(item: fc.Arbitrary<Item>, length: number) =>
  fc.array(item, { minLength: length, maxLength: length })

/** Small ranges give many ties, and wide ones few. Sizes lie on both sides of where VMs are grouped by speed. */
function inputs(kind: string): fc.Arbitrary<Input> {
  const shapes = fc.tuple(whole(kind === 'matrices' ? 1 : 0, 48), whole(1, 7), fc.constantFrom(4, 30, 100_000))
  return shapes.chain(([taskCount, vmCount, spread]) =>
    fc.record({
      ...(kind === 'matrices'
        ? { etc: listOf(listOf(whole(0, spread), vmCount), taskCount) }
        : { lengths: listOf(whole(1, spread), taskCount), mips: listOf(fc.constantFrom(1, 2, 3, 7), vmCount) }),
      backlog: fc.option(listOf(whole(0, 3 * spread), vmCount), { nil: undefined, freq: 2 }),
      price: listOf(whole(0, 3), vmCount),
      sla: listOf(whole(1, 3), taskCount),
      wTime: fc.constantFrom(0, 0.3, 0.5, 1),
      vipTasks: fc.subarray([...Array(taskCount).keys()]),
      vipVms: fc.subarray([...Array(vmCount).keys()]),
    }),
  )
}

describe.each(['uniform VMs', 'matrices'])('on %s', (kind) => {
  test.each(IDS)('%s gives the plan of its literal rule', async (id) => {
    const { default: plugin } = await import(`../../../plugins/mapping/${id}.ts`)
    const params = { costTie: 'finish', sla2Time: 'completion' }
    const property = fc.property(inputs(kind), (input) => {
      const plan = plugin.schedule(pluginView(problemOf(input)), { params })
      const literal = literalPlan(id, input)
      expect([...(plan.assignment ?? plan)]).toEqual(literal.assignment)
      if (plan.order) expect([...plan.order]).toEqual(literal.order)
    })
    fc.assert(property, { seed: 1, numRuns: 150 })
  })
})

test.each(['ascending', 'descending'] as const)('numbering many tasks in %s order changes no plan', (direction) => {
  const lengths = Array.from({ length: 50_000 }, (_, task) => 1 + ((task * 7919) % 101))
  const problem = pluginView(problemOf({ lengths, mips: [1, 3, 3, 7], backlog: [0, 50, 0, 900] }))
  const plan = (given: MappingProblem) => planInTurns(given, [direction === 'ascending' ? minMinStep : maxMinStep])
  const [renumbered, direct] = [planByLength(problem, direction, plan), plan(problem)]
  expect(renumbered.assignment.join()).toBe(direct.assignment.join())
  expect(renumbered.order.join()).toBe(direct.order.join())
})
