// The five functions that searches call in hot loops, from IEEE arithmetic alone. The library's versions take three to
// ten times as long as the engine's, so they serve only the rare arguments. Each is within two units in the last place.
import rareCos from '@stdlib/math-base-special-cos'
import rareExp from '@stdlib/math-base-special-exp'
import rareLog from '@stdlib/math-base-special-ln'
import libraryPow from '@stdlib/math-base-special-pow'
import rareSin from '@stdlib/math-base-special-sin'

const { abs, floor, sqrt, LOG2E, PI } = Math

// Each leading part has enough trailing zero bits for its products with whole numbers to be exact.
const LN2_HIGH = 0.6931471803691238
const LN2_LOW = 1.9082149292705877e-10
const HALF_PI_HIGH = 1.5707963267341256
const HALF_PI_MIDDLE = 6.077100506303966e-11
const HALF_PI_LOW = 2.0222662487959506e-21

const LARGEST_EXPONENT = 690
const LARGEST_ANGLE = 1e5
/** A larger power would magnify the error of its logarithm. */
const LARGEST_POWER = 16

const TWO_TO_THE = new Float64Array(2001).fill(1)
for (let step = 1; step <= 1000; step++) {
  TWO_TO_THE[1000 + step] = 2 * TWO_TO_THE[999 + step]
  TWO_TO_THE[1000 - step] = TWO_TO_THE[1001 - step] / 2
}

const DOUBLE = new Float64Array(1)
const WORDS = new Int32Array(DOUBLE.buffer)

const isOrdinary = (x: number): boolean => x > 1e-300 && x < 1e300

/** The k for which x / 2^k lies between about √½ and √2. */
function binaryExponent(x: number): number {
  DOUBLE[0] = x
  return (WORDS[1] - 0x3fe6a09e) >> 20
}

/** What rounding took from `product`, which is a × b (Dekker's method). */
function productError(a: number, b: number, product: number): number {
  const aHigh = 134217729 * a - (134217729 * a - a)
  const bHigh = 134217729 * b - (134217729 * b - b)
  return aHigh * bHigh - product + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh)
}

/** e to the power of x + tail, where the tail is tiny: a power of two times Taylor's series of the rest. */
function expOfSum(x: number, tail: number): number {
  const k = floor(x * LOG2E + 0.5) | 0
  const high = x - k * LN2_HIGH
  const low = tail - k * LN2_LOW
  const r = high + low
  const r2 = r * r
  const r4 = r2 * r2
  const early = 1 / 2 + r * (1 / 6) + r2 * (1 / 24 + r * (1 / 120))
  const middle = 1 / 720 + r * (1 / 5040) + r2 * (1 / 40320 + r * (1 / 362880))
  const late = 1 / 3628800 + r * (1 / 39916800) + r2 * (1 / 479001600 + r * (1 / 6227020800))
  const sum = 1 + high
  return (sum + (high - (sum - 1) + low + r2 * (early + r4 * (middle + r4 * late)))) * TWO_TO_THE[1000 + k]
}

/** 2 atanh(s) / s − 2, for z = s². */
function logSeries(z: number): number {
  const z2 = z * z
  const late = 2 / 15 + z * (2 / 17) + z2 * (2 / 19 + z * (2 / 21) + z2 * (2 / 23))
  return z * (2 / 3 + z * (2 / 5) + z2 * (2 / 7 + z * (2 / 9) + z2 * (2 / 11 + z * (2 / 13) + z2 * late)))
}

/** The sine of x + quarterTurns × π/2. */
function turnedSine(x: number, quarterTurns: number): number {
  const k = floor(x * (2 / PI) + 0.5) | 0
  const r = x - k * HALF_PI_HIGH - k * HALF_PI_MIDDLE - k * HALF_PI_LOW
  const z = r * r
  const z2 = z * z
  const sign = 1 - ((k + quarterTurns) & 2)
  if ((k + quarterTurns) & 1) {
    const late = 1 / 479001600 - z * (1 / 87178291200) + z2 * (1 / 20922789888000)
    return sign * (1 - (z / 2 - z2 * (1 / 24 - z * (1 / 720) + z2 * (1 / 40320 - z * (1 / 3628800) + z2 * late))))
  }
  const late = 1 / 39916800 - z * (1 / 6227020800) + z2 * (1 / 1307674368000 - z * (1 / 355687428096000))
  return sign * (r - r * z * (1 / 6 - z * (1 / 120) + z2 * (1 / 5040 - z * (1 / 362880) + z2 * late)))
}

/** The library follows C in two cases where JavaScript differs. */
function rarePow(base: number, exponent: number): number {
  if (exponent === 0) return 1
  return abs(base) === 1 && abs(exponent) === Infinity ? NaN : libraryPow(base, exponent)
}

export function exp(x: number): number {
  if (abs(x) < LARGEST_EXPONENT) return expOfSum(+x, 0)
  return x < -746 ? 0 : rareExp(+x)
}

export function log(x: number): number {
  if (!isOrdinary(x)) return rareLog(+x)
  const k = binaryExponent(x)
  const f = x * TWO_TO_THE[1000 - k] - 1
  const s = f / (2 + f)
  // 2 atanh(s), arranged so that the exact f carries most of it.
  return k * LN2_HIGH + (f - (s * (f - logSeries(s * s)) - k * LN2_LOW))
}

export function pow(base: number, exponent: number): number {
  if (!isOrdinary(base) || !(abs(exponent) <= LARGEST_POWER)) return rarePow(base, exponent)
  if (exponent === 0.5) return sqrt(base)
  // The logarithm in two parts, because the exponent multiplies its error.
  const k = binaryExponent(base)
  const f = base * TWO_TO_THE[1000 - k] - 1
  const divisor = 2 + f
  const s = f / divisor
  const sError = (f - s * divisor - productError(s, divisor, s * divisor) - s * (f - (divisor - 2))) / divisor
  const whole = k * LN2_HIGH + 2 * s
  const rest = k * LN2_HIGH - whole + 2 * s + k * LN2_LOW + 2 * sError * (1 + s * s) + s * logSeries(s * s)
  const logarithm = whole + rest
  const product = exponent * logarithm
  if (abs(product) >= LARGEST_EXPONENT) return rarePow(base, exponent)
  return expOfSum(product, productError(exponent, logarithm, product) + exponent * (whole - logarithm + rest))
}

export function sin(x: number): number {
  return abs(x) < LARGEST_ANGLE && x !== 0 ? turnedSine(+x, 0) : rareSin(+x)
}

export function cos(x: number): number {
  return abs(x) < LARGEST_ANGLE ? turnedSine(+x, 1) : rareCos(+x)
}
