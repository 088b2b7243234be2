import { sortedIndices } from '../../api'

const MOVES_PER_KEY = 16

/** The SPV rule: `sortedIndices` without allocation, and in linear time for keys that are spread out or equal. */
export class KeySorter {
  readonly #sliceOf: Int32Array
  readonly #starts: Int32Array

  constructor(keyCount: number) {
    this.#sliceOf = new Int32Array(keyCount)
    this.#starts = new Int32Array(2 * keyCount + 1)
  }

  /** Sorts by the first `order.length` keys, which must be finite. */
  sort(keys: Float64Array, order: Int32Array): void {
    const count = order.length
    this.#distribute(keys, order)
    let movesLeft = MOVES_PER_KEY * count
    let largest = -Infinity
    for (let rank = 0; rank < count; rank++) {
      const job = order[rank]
      const key = keys[job]
      if (key >= largest) {
        largest = key
        continue
      }
      let slot = rank
      do order[slot] = order[--slot]
      while (slot > 0 && keys[order[slot - 1]] > key)
      order[slot] = job
      movesLeft -= rank - slot
      if (movesLeft < 0) return order.set(sortedIndices(keys.subarray(0, count)))
    }
  }

  /** Orders the jobs by equal slices of the keys' range, and by index within each slice. */
  #distribute(keys: Float64Array, order: Int32Array): void {
    const count = order.length
    const sliceOf = this.#sliceOf
    const starts = this.#starts.fill(0)
    let least = Infinity
    let largest = -Infinity
    for (let job = 0; job < count; job++) {
      const key = keys[job]
      if (key < least) least = key
      if (key > largest) largest = key
    }
    const lastSlice = 2 * count
    const scale = lastSlice / (largest - least)
    for (let job = 0; job < count; job++) starts[(sliceOf[job] = ((keys[job] - least) * scale) | 0)]++
    for (let slice = 0, start = 0; slice <= lastSlice; slice++) {
      const size = starts[slice]
      starts[slice] = start
      start += size
    }
    for (let job = 0; job < count; job++) order[starts[sliceOf[job]]++] = job
  }
}
