import type { WritableBatchPlan } from '../../api'

const SHARED_BYTES = 32 * 1024

/** Makes plans to be filled in. Small ones share a buffer, because making and collecting one costs as much as 50 jobs. */
export class BlankPlans {
  readonly #jobCount: number
  #buffer = new ArrayBuffer(0)
  #usedBytes = 0

  constructor(jobCount: number) {
    this.#jobCount = jobCount
  }

  next(): WritableBatchPlan {
    const jobCount = this.#jobCount
    const bytes = 8 * (jobCount + Math.ceil(jobCount / 2))
    if (this.#usedBytes + bytes > this.#buffer.byteLength) {
      this.#buffer = new ArrayBuffer(Math.max(bytes, SHARED_BYTES))
      this.#usedBytes = 0
    }
    const start = new Float64Array(this.#buffer, this.#usedBytes, jobCount)
    const vm = new Int32Array(this.#buffer, this.#usedBytes + start.byteLength, jobCount)
    this.#usedBytes += bytes
    return { vm, start }
  }
}
