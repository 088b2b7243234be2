import chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf'
import rangeQuantile from '@stdlib/stats-base-dists-studentized-range-quantile'
import { sortedIndices } from '../../api/sort'
import { sum } from '../../base/arrays'
import { addRanks } from './ranks'

export interface Friedman {
  /** One for each sample; 1 is the least. */
  meanRanks: number[]
  /** Chi-squared, corrected for ties. */
  statistic: number
  p: number
}

/** Up to this many values, a general sort spends more on its arrays than on sorting. */
const MAX_INSERTED = 64

/** As `sortedIndices`, but into `order`. */
function sortByInsertion(values: Float64Array, order: Int32Array): Int32Array {
  for (let index = 0; index < values.length; index++) {
    let place = index
    for (; place > 0 && values[order[place - 1]] > values[index]; place--) order[place] = order[place - 1]
    order[place] = index
  }
  return order
}

/** Each sample has one value for every instance. */
export function friedmanTest(samples: number[][]): Friedman {
  const [k, n] = [samples.length, samples[0].length]
  const rankSums = new Float64Array(k)
  let ties = 0
  const [values, order] = [new Float64Array(k), new Int32Array(k)]
  for (let instance = 0; instance < n; instance++) {
    for (let sample = 0; sample < k; sample++) values[sample] = samples[sample][instance]
    ties += addRanks(values, k <= MAX_INSERTED ? sortByInsertion(values, order) : sortedIndices(values), rankSums)
  }
  const spread = sum(rankSums.map((rankSum) => (rankSum - (n * (k + 1)) / 2) ** 2))
  const statistic = spread === 0 ? 0 : (12 * spread) / (n * k * (k + 1) - ties / (k - 1))
  return {
    meanRanks: Array.from(rankSums, (rankSum) => rankSum / n),
    statistic,
    p: spread === 0 ? 1 : 1 - chiSquareCdf(statistic, k - 1),
  }
}

/** Nemenyi's: mean ranks that are at least this far apart differ at the 5% level. */
export function criticalDifference(sampleCount: number, observationCount: number): number {
  return (
    rangeQuantile(0.95, sampleCount, Infinity) * Math.sqrt((sampleCount * (sampleCount + 1)) / (12 * observationCount))
  )
}
