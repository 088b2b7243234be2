import { radixSort } from './radix-sort'

/** The whole numbers from 0 to `count - 1`. */
export function indices(count: number): Int32Array {
  const all = new Int32Array(count)
  for (let index = 0; index < count; index++) all[index] = index
  return all
}

const COMPARISON_SORT_LIMIT = 64
/** The two sorts put NaN in different places, and no released result may change. */
const COMPARISON_SORT_LIMIT_WITH_NAN = 512

/** The indices of `keys`, sorted by key. Equal keys keep the lower index first, in either direction. */
export function sortedIndices(
  keys: ArrayLike<number>,
  direction: 'ascending' | 'descending' = 'ascending',
): Int32Array {
  const count = keys.length
  const sign = direction === 'ascending' ? 1 : -1
  const signed = new Float64Array(count)
  for (let index = 0; index < count; index++) signed[index] = sign * keys[index] + 0
  if (isAscending(signed)) return indices(count)
  if (isFalling(signed)) return indices(count).reverse()
  if (count <= COMPARISON_SORT_LIMIT || (count <= COMPARISON_SORT_LIMIT_WITH_NAN && signed.includes(NaN))) {
    return indices(count).sort((a, b) => signed[a] - signed[b] || a - b)
  }
  return radixSort(signed, indices(count))
}

function isAscending(keys: Float64Array): boolean {
  for (let index = 1; index < keys.length; index++) if (!(keys[index - 1] <= keys[index])) return false
  return true
}

function isFalling(keys: Float64Array): boolean {
  for (let index = 1; index < keys.length; index++) if (!(keys[index - 1] > keys[index])) return false
  return true
}
