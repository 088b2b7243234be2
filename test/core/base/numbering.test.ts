import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Numbering } from '../../../core/base/numbering'

test('keys are numbered in order of first appearance', () => {
  const key = fc.oneof(fc.string({ maxLength: 2 }), fc.integer({ min: -3, max: 3 }), fc.maxSafeNat(), fc.constant(null))
  fc.assert(
    fc.property(fc.array(key, { size: 'large' }), (keys) => {
      const distinct = [...new Set(keys)]
      const numbering = new Numbering()
      expect(keys.map((one) => numbering.numberOf(one))).toEqual(keys.map((one) => distinct.indexOf(one)))
      expect(numbering.size).toBe(distinct.length)
    }),
    { seed: 1 },
  )
})
