import { type MappingProblem, MinHeap } from 'schedlab/plugin'

function totalSizeOf(problem: MappingProblem): number {
  let total = 0
  for (let task = 0; task < problem.taskCount; task++) total += problem.size(task)
  return total
}

/** RALBA's remaining share of each VM. */
export class Shares {
  /** The largest share, and its VM. */
  largest = NaN
  largestVm = -1
  readonly #powers: Float64Array
  readonly #loads: Float64Array
  readonly #totalPower: number
  readonly #totalSize: number
  readonly #byShare = new MinHeap()

  constructor(problem: MappingProblem) {
    this.#powers = new Float64Array(problem.vmCount).map((_, vm) => problem.power(vm))
    this.#loads = this.#powers.map((power, vm) => problem.backlog(vm) * (problem.kind === 'etc' ? power : 1))
    this.#totalSize = totalSizeOf(problem) + this.#loads.reduce((sum, load) => sum + load, 0)
    this.#totalPower = this.#powers.reduce((sum, power) => sum + power, 0) || 1
    for (let vm = 0; vm < problem.vmCount; vm++) this.#byShare.push(vm, -this.of(vm))
    this.#findLargest()
  }

  /** What the VM lacks of its power's part of all the work, in the unit of `size`. It divides last, to keep ties exact. */
  of(vm: number): number {
    return (this.#totalSize * this.#powers[vm] - this.#loads[vm] * this.#totalPower) / this.#totalPower
  }

  spend(vm: number, size: number): void {
    this.#loads[vm] += size
    this.#findLargest()
  }

  /** Shares only fall, so an old key can wait until its VM comes to the top. */
  #findLargest(): void {
    const byShare = this.#byShare
    for (;;) {
      this.largestVm = byShare.top
      this.largest = this.of(this.largestVm)
      if (!(this.largest < -byShare.topKey)) return
      byShare.replaceTop(this.largestVm, -this.largest)
    }
  }
}
