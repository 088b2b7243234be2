import { type BatchFaraOptions, sortedIndices } from '../../api'
import { freeAllCores, linkedClasses, tightestOpenVm, type Vm, type VmClass } from './fara-fleet'
import type { Problem } from './problem'
import type { Scorer } from './scorer'

export type Preference = NonNullable<BatchFaraOptions['prefer']>

const CLOCK_TOLERANCE_SECONDS = 1e-9
const TIE = 1e-12

/** A job that holds its cores. Most end soon, so a list that is searched from the front beats a heap. */
interface Run {
  readonly finish: number
  readonly cores: number
  readonly vm: Vm
  /** The run that ends next. */
  next: Run | null
}

/** The nearest whole number of VMs. */
function openCountOf(share: number, count: number): number {
  return share < 0 ? 0 : share > 1 ? count : (share * count + 0.5) | 0
}

/** Fitness-aware resource allocation. The VMs of a class are alike, so it ranks classes and takes each one's best VM. */
export class Fara {
  readonly #problem: Problem
  readonly #scorer: Scorer
  /** The most promising classes first, so that most jobs need not look at the others. */
  readonly #classOrders: Record<Preference, VmClass[]>
  #nextToEnd: Run | null = null
  #clock = 0
  #makespan = 0
  #jobsWh = 0

  constructor(problem: Problem, scorer: Scorer) {
    const classes = linkedClasses(problem.classes, scorer.whPerMI)
    const inOrder = (order: Int32Array): VmClass[] => Array.from(order, (index) => classes[index])
    this.#problem = problem
    this.#scorer = scorer
    this.#classOrders = {
      fitness: inOrder(sortedIndices(scorer.whPerMI)),
      fastest: inOrder(sortedIndices(problem.classes.mips, 'descending')),
      first: classes,
    }
  }

  /** Writes each job's VM into `allocation`. */
  allocate(order: Int32Array, availability: Float64Array | null, prefer: Preference, allocation: Int32Array): void {
    const classes = this.#classOrders[prefer]
    const { cores, lengthMI } = this.#problem
    classes.forEach(freeAllCores)
    this.#nextToEnd = null
    this.#clock = this.#makespan = this.#jobsWh = 0
    for (let rank = 0, jobCount = order.length; rank < jobCount; rank++) {
      const job = order[rank]
      const width = cores[job]
      const length = lengthMI[job]
      let shares = availability
      let vm: Vm | null
      do {
        vm = this.#choose(classes, prefer, shares, job, width, length)
        if (vm !== null) break
        if (fitsOpenVm(classes, width)) vm = this.#waitForRoom(width)
        else shares = null
      } while (vm === null)
      allocation[job] = vm.index
      this.#start(vm, width, length)
    }
  }

  /** The best open VM with room now. If there is none, every class that fits the job is left with its `openCount`. */
  #choose(
    classes: VmClass[],
    prefer: Preference,
    shares: Float64Array | null,
    job: number,
    width: number,
    lengthMI: number,
  ): Vm | null {
    const { fitnessPerSecond, fitnessPerWh } = this.#scorer
    const classCount = classes.length
    let best: Vm | null = null
    let bestCost = Infinity
    for (let at = 0; at < classCount; at++) {
      const vmClass = classes[at]
      const { cores, count } = vmClass
      if (cores < width) continue
      let cost =
        prefer === 'fitness'
          ? fitnessPerSecond * this.#makespan + fitnessPerWh * (this.#jobsWh + lengthMI * vmClass.whPerMI)
          : 1 / vmClass.mips
      if (cost > bestCost * (1 + TIE)) break
      vmClass.openCount = shares === null ? count : openCountOf(shares[job * classCount + vmClass.index], count)
      const vm = tightestOpenVm(vmClass, width, prefer === 'first' ? cores : width)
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

  /** Advances the clock until an open VM has room, and ends all jobs due by then. Gives that VM if it is the only one. */
  #waitForRoom(width: number): Vm | null {
    let found: Vm | null = null
    let isAlone = true
    let run = this.#nextToEnd
    for (; run !== null; run = run.next) {
      const { finish, vm } = run
      if (finish > this.#clock + CLOCK_TOLERANCE_SECONDS) {
        if (found !== null) break
        this.#clock = finish
      }
      vm.freeCores += run.cores
      if (vm.freeCores < width || vm.rankInClass >= vm.vmClass.openCount) continue
      if (found !== null && found !== vm) isAlone = false
      found = vm
    }
    this.#nextToEnd = run
    return isAlone ? found : null
  }

  #start(vm: Vm, cores: number, lengthMI: number): void {
    const finish = this.#clock + lengthMI / (cores * vm.vmClass.mips)
    if (finish > this.#makespan) this.#makespan = finish
    this.#jobsWh += lengthMI * vm.vmClass.whPerMI
    if (finish <= this.#clock + CLOCK_TOLERANCE_SECONDS) return
    vm.freeCores -= cores
    let previous: Run | null = null
    let next = this.#nextToEnd
    for (; next !== null && next.finish < finish; next = next.next) previous = next
    const run = { finish, cores, vm, next }
    if (previous === null) this.#nextToEnd = run
    else previous.next = run
  }
}

function fitsOpenVm(classes: VmClass[], width: number): boolean {
  for (const { cores, openCount } of classes) if (cores >= width && openCount > 0) return true
  return false
}

const isTighter = (vm: Vm, other: Vm): boolean => (vm.freeCores - other.freeCores || vm.index - other.index) < 0
