import { expect, test } from 'vitest'
import type { Estimate, Rule } from '../../../core/papers/paper'
import { above, atMost, CLEAR_GAINS, gains, highest, isLowest, levels, lowest, near } from '../../../core/papers/rules'

const decide = (rule: Rule, ours: Record<string, number | Estimate>) =>
  rule.decide(
    Object.fromEntries(
      Object.entries(ours).map(([name, value]) => [name, typeof value === 'number' ? { value } : value]),
    ),
  )

test.each([
  [{ a: 30, b: 3 }, 'reproduces'],
  [{ a: 50, b: 0.1 }, 'reproduces'],
  [{ a: 29.9, b: 1 }, 'rank-only'],
  [{ a: 40, b: 3.1 }, 'rank-only'],
  [{ a: 40, b: 0 }, 'does-not'],
  [{ a: 40, b: -0.5 }, 'does-not'],
])('gains of %o against the published 40 and 1 give %s', (ours, verdict) => {
  expect(decide(gains({ a: 40, b: 1 }), ours)).toBe(verdict)
})

test.each([
  [{ a: 11, b: 9 }, 'reproduces'],
  [{ a: 20, b: 2 }, 'rank-only'],
  [{ a: 9, b: 9 }, 'does-not'],
  [{ a: 20, b: 20 }, 'does-not'],
  [{ a: 2, b: 20 }, 'does-not'],
])('levels of %o against the published 10 and 8 give %s', (ours, verdict) => {
  expect(decide(levels({ a: 10, b: 8 }, { distance: 1 }), ours)).toBe(verdict)
})

test.each([
  [{ value: 4, margin: 3 }, 'reproduces'],
  [{ value: 4, margin: 5 }, 'rank-only'],
  [{ value: 4 }, 'rank-only'],
  [{ value: 0.9, margin: 0.1 }, 'does-not'],
])('a gain of %o without a published number gives %s', (b, verdict) => {
  expect(decide(CLEAR_GAINS, { a: { value: 50, margin: 1 }, b })).toBe(verdict)
})

test('a number reproduces within its tolerance, and in rank only if the claim has such a reading', () => {
  const published = { a: 100, b: 200 }
  expect(decide(near(published, { percent: 5 }), { a: 105, b: 190 })).toBe('reproduces')
  expect(decide(near(published, { percent: 5 }), { a: 106, b: 200 })).toBe('does-not')
  expect(decide(near(published, { percent: 5 }, isLowest('a')), { a: 106, b: 200 })).toBe('rank-only')
  expect(decide(near(published, {}), { a: 100.01, b: 200 })).toBe('does-not')
})

test('a tie is neither the lowest nor the highest, and a limit is at most itself but not above itself', () => {
  const verdicts = (rule: Rule) => [1, 2, 3].map((a) => decide(rule, { a, b: 2 }) === 'reproduces')
  expect(verdicts(lowest('a'))).toEqual([true, false, false])
  expect(verdicts(highest('a'))).toEqual([false, false, true])
  expect(verdicts(atMost(2))).toEqual([true, true, false])
  expect(verdicts(above(1))).toEqual([false, true, true])
})

test('a rule states the tolerance that it decides with', () => {
  expect(levels({ a: 1, b: 2 }, { percent: 5, distance: 0.03 }).text).toBe(
    'Reproduces if each figure is within 5% or 0.03 of the published one, and they come in the published order; in rank only if the latter alone holds.',
  )
})
