import tQuantile from '@stdlib/stats-base-dists-t-quantile'

export interface Summary {
  count: number
  mean: number
  median: number
  /** The sample standard deviation. It and the interval need two values. */
  deviation: number | null
  /** Student's 95% interval for the mean. */
  interval: [number, number] | null
}

const MAX_SELECTION_ROUNDS = 64

/** Interpolates linearly, as NumPy and R do by default. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const place = (sorted.length - 1) * share
  const below = sorted[Math.floor(place)]
  return below + (place % 1) * (sorted[Math.ceil(place)] - below)
}

/** What sorting would put at `place`, by Hoare's selection. It leaves no larger value before that place, and no less after. */
function select(values: Float64Array, place: number): number {
  // Only a sort knows where NaN goes. The limit on rounds keeps an unlucky order from taking quadratic time.
  let roundsLeft = values.includes(NaN) ? 0 : MAX_SELECTION_ROUNDS
  for (let low = 0, high = values.length - 1; low < high;) {
    if (roundsLeft-- === 0) return values.sort()[place]
    const pivot = values[(low + high) >> 1]
    let left = low
    let right = high
    while (left <= right) {
      while (values[left] < pivot) left++
      while (values[right] > pivot) right--
      if (left > right) break
      const moved = values[left]
      values[left++] = values[right]
      values[right--] = moved
    }
    if (right < place) low = left
    if (place < left) high = right
  }
  return values[place]
}

/** The constructor would go through an array's iterator, which takes several times as long. */
function copyOf(values: ArrayLike<number>): Float64Array {
  const copy = new Float64Array(values.length)
  copy.set(values)
  return copy
}

/** The same as `quantile`, for values in any order. */
export function quantilesOf(values: number[], shares: number[]): number[] {
  const partlySorted = copyOf(values)
  return shares.map((share) => {
    const below = Math.floor((values.length - 1) * share)
    select(partlySorted, below)
    select(partlySorted.subarray(below + 1), 0)
    return quantile(partlySorted, share)
  })
}

export const quantileOf = (values: number[], share: number): number => quantilesOf(values, [share])[0]

/** The middle value, or the less of the two in the middle. */
export const lowMedian = (values: ArrayLike<number>): number => select(copyOf(values), (values.length - 1) >> 1)

/** The mean of equal values is exactly that value. */
export function steadyMean(values: number[]): number {
  if (values.length === 1) return values[0]
  let excess = 0
  for (let at = 0; at < values.length; at++) excess += values[at] - values[0]
  return values[0] + excess / values.length
}

function squaresAbout(mean: number, values: number[]): number {
  let total = 0
  for (let at = 0; at < values.length; at++) total += (values[at] - mean) ** 2
  return total
}

export function summarise(values: number[]): Summary {
  const count = values.length
  const centre = { count, mean: steadyMean(values), median: quantileOf(values, 0.5) }
  if (count < 2) return { ...centre, deviation: null, interval: null }
  const deviation = Math.sqrt(squaresAbout(centre.mean, values) / (count - 1))
  const margin = (tQuantile(0.975, count - 1) * deviation) / Math.sqrt(count)
  return { ...centre, deviation, interval: [centre.mean - margin, centre.mean + margin] }
}
