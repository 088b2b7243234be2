import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { pluginView } from '../../../core/models/mapping/plugin-view'
import maxMin from '../../../plugins/mapping/max-min'
import minMin from '../../../plugins/mapping/min-min'
import mct from '../../../plugins/mapping/mct'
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
  const forks = ['min-min', 'max-min', 'rasa', 'sufferage'].map((id) => `${id}.fork`)
  test.each([...IDS, ...forks])('%s gives the plan of its literal rule', async (file) => {
    const { default: plugin } = await import(`../../../plugins/mapping/${file}.ts`)
    const params = { costTie: 'finish', sla2Time: 'completion' }
    const property = fc.property(inputs(kind), (input) => {
      const plan = plugin.schedule(pluginView(problemOf(input)), { params })
      const literal = literalPlan(plugin.id, input)
      expect([...(plan.assignment ?? plan)]).toEqual(literal.assignment)
      if (plan.order) expect([...plan.order]).toEqual(literal.order)
    })
    fc.assert(property, { seed: 1, numRuns: 150 })
  })
})

test.each([
  [minMin, 1],
  [maxMin, -1],
])('on many tasks, shortcut %# gives the plan of MCT after a stable sort', (plugin: any, sign) => {
  const lengths = Array.from({ length: 50_000 }, (_, task) => 1 + ((task * 7919) % 101))
  const order = [...lengths.keys()].sort((a, b) => sign * (lengths[a] - lengths[b]))
  const planOf = (scheduler: any, given: number[]) =>
    scheduler.schedule(pluginView(problemOf({ lengths: given, mips: [1, 3, 3, 7], backlog: [0, 50, 0, 900] })))
  const plan = planOf(plugin, lengths)
  const sorted = planOf(
    mct,
    order.map((task) => lengths[task]),
  )
  expect(plan.order.join()).toBe(order.join())
  expect(order.map((task) => plan.assignment[task]).join()).toBe(sorted.assignment.join())
})
