import { expect, test } from 'vitest'
import { CountedBudget } from '../../../core/runtime/guest/budget'

function drain(budget: CountedBudget, step = 1) {
  while (!budget.exhausted) budget.spend(step)
}

test('a called scheduler spends its own evaluations, within what its caller has left', () => {
  const caller = new CountedBudget({ evaluations: 100 })
  const first = caller.forHelper({ evaluations: 60 })
  first.spend(30)
  expect([first.fraction, caller.fraction]).toEqual([0.5, 0.3])
  drain(first)
  const second = caller.forHelper({ evaluations: 60 })
  expect([second.limit, second.fraction]).toEqual([40, 0])
  drain(second, 0.7)
  expect([second.used, caller.used, caller.forHelper({ evaluations: 60 }).exhausted]).toEqual([40, 100, true])
})

test('a search called by a scheduler without a budget still ends', () => {
  const caller = new CountedBudget({})
  drain(caller.forHelper({ evaluations: 5 }))
  expect([caller.used, caller.exhausted]).toEqual([5, false])
})

test('a called scheduler that follows the clock makes the whole run do so', () => {
  const caller = new CountedBudget({ evaluations: 100 })
  caller.forHelper({ evaluations: 5, seconds: 1 })
  expect(caller.isWallClock).toBe(true)
})

test.each([[[-1]], [[NaN]], [[Infinity]], [[1e308, 1e308]]])(
  'spending %s is refused, since an archive could not store it',
  (amounts) => {
    const budget = new CountedBudget({})
    expect(() => amounts.forEach((amount) => budget.spend(amount))).toThrow('cannot spend')
    expect(Number.isFinite(budget.used)).toBe(true)
  },
)
