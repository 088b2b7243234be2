import type { BatchFaraOptions } from '../../api'
import { firstOpenVm, freeAllCores, linkedClasses, tightestOpenVm, type Vm, type VmClass } from './fara-fleet'
import type { Problem } from './problem'
import type { Scorer } from './scorer'

export type Preference = NonNullable<BatchFaraOptions['prefer']>

const CLOCK_TOLERANCE_SECONDS = 1e-9
const TIE = 1e-12

/** The most promising classes first, so that most jobs need not look at the others. */
const CLASS_ORDERS: Record<Preference, (a: VmClass, b: VmClass) => number> = {
  fitness: (a, b) => a.whPerMI - b.whPerMI,
  fastest: (a, b) => b.mips - a.mips,
  first: () => 0,
}

/** A job that holds its cores. Most end soon, so a list that is searched from the front beats a heap. */
interface Run {
  readonly finish: number
  readonly cores: number
  readonly vm: Vm
  /** The run that ends next. */
  next: Run
}

const ENDLESS: Run = { finish: Infinity, cores: 0, vm: null as never, next: null as never }

/** The nearest whole number of VMs. */
function openCountOf(share: number, count: number): number {
  return share < 0 ? 0 : share > 1 ? count : (share * count + 0.5) | 0
}

/** For each job, those of the classes that it fits. */
function fittingClasses(widths: Int32Array, classes: VmClass[]): VmClass[][] {
  const byWidth: VmClass[][] = []
  return Array.from(widths, (width) => (byWidth[width] ??= classes.filter(({ cores }) => cores >= width)))
}

/** Fitness-aware resource allocation. The VMs of a class are alike, so it ranks classes and takes each one's best VM. */
export class Fara {
  readonly #problem: Problem
  readonly #scorer: Scorer
  readonly #classes: VmClass[]
  readonly #classesByJob: Partial<Record<Preference, VmClass[][]>> = {}
  #nextToEnd = ENDLESS
  #clock = 0
  #makespan = 0
  #jobsWh = 0

  constructor(problem: Problem, scorer: Scorer) {
    this.#problem = problem
    this.#scorer = scorer
    this.#classes = linkedClasses(problem.classes, scorer.whPerMI)
  }

  /** Writes each job's VM into `allocation`. */
  allocate(order: Int32Array, availability: Float64Array | null, prefer: Preference, allocation: Int32Array): void {
    const { cores, lengthMI } = this.#problem
    const classesByJob = (this.#classesByJob[prefer] ??= fittingClasses(
      cores,
      this.#classes.toSorted(CLASS_ORDERS[prefer]),
    ))
    this.#classes.forEach(freeAllCores)
    this.#nextToEnd = ENDLESS
    this.#clock = this.#makespan = this.#jobsWh = 0
    for (let rank = 0, jobCount = order.length; rank < jobCount; rank++) {
      const job = order[rank]
      const width = cores[job]
      const length = lengthMI[job]
      const classes = classesByJob[job]
      let shares = availability
      let vm: Vm | null
      do {
        vm = this.#choose(classes, prefer, shares, job, width, length)
        if (vm !== null) break
        if (hasOpenVm(classes)) vm = this.#waitForRoom(width)
        else shares = null
      } while (vm === null)
      allocation[job] = vm.index
      this.#start(vm, width, length)
    }
  }

  /** The best open VM with room now. If there is none, each of the classes is left with its `openCount`. */
  #choose(
    classes: VmClass[],
    prefer: Preference,
    shares: Float64Array | null,
    job: number,
    width: number,
    lengthMI: number,
  ): Vm | null {
    const { fitnessPerSecond, fitnessPerWh } = this.#scorer
    const classCount = this.#classes.length
    let best: Vm | null = null
    let bestCost = Infinity
    for (let at = 0; at < classes.length; at++) {
      const vmClass = classes[at]
      const { count } = vmClass
      let cost =
        prefer === 'fitness'
          ? fitnessPerSecond * this.#makespan + fitnessPerWh * (this.#jobsWh + lengthMI * vmClass.whPerMI)
          : 1 / vmClass.mips
      if (cost > bestCost * (1 + TIE)) break
      vmClass.openCount = shares === null ? count : openCountOf(shares[job * classCount + vmClass.index], count)
      const vm = prefer === 'first' ? firstOpenVm(vmClass, width) : tightestOpenVm(vmClass, width)
      if (vm === null) continue
      if (prefer === 'first') return vm
      const delay = this.#clock + lengthMI / (width * vmClass.mips) - this.#makespan
      if (delay > 0 && prefer === 'fitness') cost += fitnessPerSecond * delay
      if (cost > bestCost * (1 + TIE)) continue
      if (best !== null && cost >= bestCost * (1 - TIE) && isTighter(best, vm)) continue
      best = vm
      bestCost = cost
    }
    return best
  }

  /** Advances the clock until an open VM has room, and ends all jobs due by then. Gives that VM if no job ended later. */
  #waitForRoom(width: number): Vm | null {
    let clock = this.#clock
    let run = this.#nextToEnd
    let vm: Vm | null
    do {
      if (run.finish > clock + CLOCK_TOLERANCE_SECONDS) clock = run.finish
      vm = run.vm
      vm.freeCores += run.cores
      run = run.next
      // Negative if the VM lacks room or is closed, in one branch instead of two.
    } while (((vm.freeCores - width) | (vm.vmClass.openCount - 1 - vm.rankInClass)) < 0)
    for (; run.finish <= clock + CLOCK_TOLERANCE_SECONDS; run = run.next) {
      run.vm.freeCores += run.cores
      vm = null
    }
    this.#clock = clock
    this.#nextToEnd = run
    return vm
  }

  #start(vm: Vm, cores: number, lengthMI: number): void {
    const finish = this.#clock + lengthMI / (cores * vm.vmClass.mips)
    if (finish > this.#makespan) this.#makespan = finish
    this.#jobsWh += lengthMI * vm.vmClass.whPerMI
    if (finish <= this.#clock + CLOCK_TOLERANCE_SECONDS) return
    vm.freeCores -= cores
    let previous: Run | null = null
    let next = this.#nextToEnd
    for (; next.finish < finish; next = next.next) previous = next
    const run = { finish, cores, vm, next }
    if (previous === null) this.#nextToEnd = run
    else previous.next = run
  }
}

function hasOpenVm(classes: VmClass[]): boolean {
  let openCount = 0
  for (let at = 0; at < classes.length; at++) openCount |= classes[at].openCount
  return openCount > 0
}

const isTighter = (vm: Vm, other: Vm): boolean => (vm.freeCores - other.freeCores || vm.index - other.index) < 0
