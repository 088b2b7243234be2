import { expect, test } from 'vitest'
import { cos, exp, log, pow, sin } from '../../../core/api/math'
import { hashOf } from '../../../core/base/codec'
import { createStream } from '../../../core/base/streams'

const { random } = createStream(1, 'workload')
const between = (low: number, high: number) => low + (high - low) * random()
const anyScale = (decades: number) => Math.pow(10, between(-decades, decades))

const bitsOf = (value: number) => new BigInt64Array(Float64Array.of(value).buffer)[0]
const unitsApart = (a: number, b: number) => (Object.is(a, b) ? 0 : Math.abs(Number(bitsOf(a) - bitsOf(b))))

// The engine's own functions are themselves up to one unit from the truth.
test.each([
  ['exp', exp, Math.exp, () => [between(-1, 1) * Math.min(700, anyScale(3))]],
  ['log', log, Math.log, () => [anyScale(305)]],
  ['log near 1', log, Math.log, () => [1 + between(-0.5, 1) / (1 + anyScale(8))]],
  ['pow', pow, Math.pow, () => [anyScale(12), between(-17, 17)]],
  ['pow near 1', pow, Math.pow, () => [between(0.6, 1.5), between(-16, 16)]],
  ['sin', sin, Math.sin, () => [between(-1, 1) * anyScale(6)]],
  ['cos', cos, Math.cos, () => [between(-1, 1) * anyScale(6)]],
  ['sin near its zeros', sin, Math.sin, () => [Math.PI * Math.round(between(1, 30000))]],
] as [string, (...values: number[]) => number, (...values: number[]) => number, () => number[]][])(
  "%s is within two units in the last place of the engine's",
  (_, portable, native, draw) => {
    const distances = Array.from({ length: 50_000 }, draw).map((values) =>
      unitsApart(portable(...values), native(...values)),
    )
    expect(Math.max(...distances)).toBeLessThanOrEqual(2)
  },
)

test('powers that a double can hold are exact', () => {
  for (let base = 1n; base <= 300n; base++) {
    for (let power = 0n; power <= 60n && base ** power < 2n ** 53n; power++) {
      expect(pow(Number(base), Number(power))).toBe(Number(base ** power))
    }
  }
  expect([pow(2, -3), pow(9, 0.5), pow(4, 1.5), pow(8, 1 / 3), pow(-2, 3), pow(0.1, 1)]).toEqual([
    0.125, 3, 8, 2, -8, 0.1,
  ])
})

test('zeros, infinities and NaN give what the language specifies', () => {
  const specials = [0, -0, NaN, Infinity, -Infinity]
  for (const [name, portable] of Object.entries({ exp, log, sin, cos })) {
    expect(
      specials.map((x) => portable(x)),
      name,
    ).toEqual(specials.map((x) => Math[name](x)))
  }
  const pairs = [...specials, 1, -1, 2, -2].flatMap((a) => [...specials, 1, -1, 2].map((b) => [a, b]))
  expect(pairs.map(([a, b]) => [a, b, pow(a, b)])).toEqual(pairs.map(([a, b]) => [a, b, Math.pow(a, b)]))
  expect([exp(-1000), exp(1000), log(1), log(-1)]).toEqual([0, Infinity, 0, NaN])
})

test('the bits are those of the first release, on which stored hashes depend', () => {
  const { random } = createStream(2, 'workload')
  const values = new Float64Array(20_000).map(() => 60 * random() - 30)
  const functions = [exp, sin, cos, (x: number) => log(exp(x)), (x: number) => pow(exp(x), 32 * random() - 16)]
  expect(hashOf(functions.map((portable) => values.map((x) => portable(x))))).toBe(
    '1152d5bfc3af0d806e148a6331ce52fb4451724dbd1114fa0a140b8aa8d565b3',
  )
})
