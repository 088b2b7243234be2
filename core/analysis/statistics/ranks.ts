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

/** Adds each value's rank to its place in `totals`, and gives the tie term. `order` sorts the values. */
export function addRanks(values: ArrayLike<number>, order: Int32Array, totals: Float64Array): number {
  let tieTerm = 0
  for (let first = 0, end = 1; first < order.length; first = end++) {
    while (end < order.length && isSame(values[order[first]], values[order[end]])) end++
    for (let place = first; place < end; place++) totals[order[place]] += (first + 1 + end) / 2
    const tied = end - first
    tieTerm += tied * tied * tied - tied
  }
  return tieTerm
}

export function midRanks(values: ArrayLike<number>): Ranks {
  const ranks = new Float64Array(values.length)
  return { ranks, tieTerm: addRanks(values, sortedIndices(values), ranks) }
}
