// A plan that the next event replaces matters only for its first starts. For a rule that takes tasks by length, those
// follow from the head of the line alone.
import { MinHeap, sortedIndices } from '../../../api'
import type { Outcome } from '../problem'
import type { Cloud } from './cloud'

/** At least the count from which `PlanBuilder` groups VMs, so that a head rounds as the whole line would. */
const FIRST_COUNT = 48
const GROWTH = 3

/** One end of the line. A task that left by the other end stays in its heap, and is skipped. */
interface End {
  readonly sign: number
  readonly heap: MinHeap
  readonly isInHeap: Uint8Array
}

const SIGNS = { shortest: [1], longest: [-1], alternating: [-1, 1] }

/** The waiting tasks by length, and then in order of arrival. */
export class LineByLength {
  readonly #lengthMI: Float64Array
  readonly #byArrival: Int32Array
  readonly #arrivalRanks: Int32Array
  /** They take turns, as the number of tasks in line says. */
  readonly #ends: End[]
  readonly #isInLine: Uint8Array
  #size = 0

  constructor(lengthMI: Float64Array, byArrival: Int32Array, takesFirst: keyof typeof SIGNS) {
    if (!Object.hasOwn(SIGNS, takesFirst))
      throw new TypeError(`takesFirst must be one of ${Object.keys(SIGNS).join(', ')}`)
    const flags = (): Uint8Array => new Uint8Array(lengthMI.length)
    this.#lengthMI = lengthMI
    this.#byArrival = byArrival
    this.#arrivalRanks = sortedIndices(byArrival)
    this.#ends = SIGNS[takesFirst].map((sign) => ({ sign, heap: new MinHeap(), isInHeap: flags() }))
    this.#isInLine = flags()
  }

  get isEmpty(): boolean {
    return this.#size === 0
  }

  add(tasks: readonly number[]): void {
    this.#size += tasks.length
    for (const task of tasks) this.#isInLine[task] = 1
    for (const { sign, heap, isInHeap } of this.#ends) {
      for (const task of tasks) {
        if (!isInHeap[task]) heap.push(this.#arrivalRanks[task], sign * this.#lengthMI[task])
        isInHeap[task] = 1
      }
    }
  }

  /** Moves the next tasks to `head`, more of them the longer it is. It leaves whole turns, so the head begins as the line does. */
  extend(head: number[]): void {
    const count = Math.max(FIRST_COUNT, GROWTH * head.length)
    while (!this.isEmpty && (head.length < count || this.#size % this.#ends.length > 0)) {
      const { heap, isInHeap } = this.#ends[this.#size % this.#ends.length]
      const task = this.#byArrival[heap.pop()]
      isInHeap[task] = 0
      if (!this.#isInLine[task]) continue
      this.#isInLine[task] = 0
      this.#size--
      head.push(task)
    }
  }
}

/**
 * Whether planning more tasks could change nothing. Every idle VM must have a task to start. And every VM that may be
 * the next to finish must have one queued, because that decides the order in which simultaneous starts are recorded.
 */
export function settlesNextStarts({ assignment }: Outcome, vms: Int32Array, { machines }: Cloud): boolean {
  const counts = new Int32Array(vms.length)
  for (let at = 0; at < assignment.length; at++) counts[assignment[at]]++
  let nextEnd = Infinity
  for (const vm of vms) nextEnd = Math.min(nextEnd, machines[vm].nextEndSeconds)
  return vms.every(
    (vm, at) => counts[at] >= (machines[vm].isRunning ? Number(machines[vm].nextEndSeconds === nextEnd) : 2),
  )
}
