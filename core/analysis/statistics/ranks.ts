import { sortedIndices } from '../../api/sort'

const RELATIVE_TOLERANCE = 1e-12

/** Two schedules that differ only in the order of their additions must tie. */
export function isSame(a: number, b: number): boolean {
  return Math.abs(a - b) <= RELATIVE_TOLERANCE * Math.max(Math.abs(a), Math.abs(b))
}

export interface Ranks {
  /** From 1 for the least value. Ties share the mean of their places. */
  ranks: Float64Array
  /** The sum of t³ − t over the groups of t tied values, by which variances are corrected. */
  tieTerm: number
}

export function midRanks(values: ArrayLike<number>): Ranks {
  const order = sortedIndices(values)
  const ranks = new Float64Array(order.length)
  let tieTerm = 0
  for (let first = 0, end = 1; first < order.length; first = end++) {
    while (end < order.length && isSame(values[order[first]], values[order[end]])) end++
    for (let place = first; place < end; place++) ranks[order[place]] = (first + 1 + end) / 2
    const tied = end - first
    tieTerm += tied * tied * tied - tied
  }
  return { ranks, tieTerm }
}
