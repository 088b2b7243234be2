import type { BatchFaraOptions, BatchSchedule } from '../../api'
import { ENDLESS, firstOpenVm, type Job, linkedJob, tightestOpenVm, type Vm, type VmClass } from './linked-fleet'
import type { Scorer } from './scorer'
import type { Timetable } from './timetable'

export type Preference = NonNullable<BatchFaraOptions['prefer']>

const CLOCK_TOLERANCE_SECONDS = 1e-9
const TIE = 1e-12

/** The most promising classes first, so that most jobs need not look at the others. */
const CLASS_ORDERS: Record<Preference, (a: VmClass, b: VmClass) => number> = {
  fitness: (a, b) => a.whPerMI - b.whPerMI,
  fastest: (a, b) => b.mips - a.mips,
  first: () => 0,
}

/** The nearest whole number of VMs. */
function openCountOf(share: number, count: number): number {
  return share < 0 ? 0 : share > 1 ? count : (share * count + 0.5) | 0
}

/** For each job, those of the classes that it fits. */
function fittingClasses(jobs: Job[], classes: VmClass[]): VmClass[][] {
  const byWidth: VmClass[][] = []
  return jobs.map(({ cores: width }) => (byWidth[width] ??= classes.filter(({ cores }) => cores >= width)))
}

/** Fitness-aware resource allocation. The VMs of a class are alike, so it ranks classes and takes each one's best VM. */
export class Fara {
  readonly #scorer: Scorer
  readonly #timetable: Timetable
  readonly #classesByJob: Partial<Record<Preference, VmClass[][]>> = {}
  /** Heads the jobs that hold cores. Most end soon, so a list that is searched from the front beats a heap. */
  readonly #running = linkedJob(-1, 0, 0)
  #clock = 0
  #makespan = 0

  constructor(scorer: Scorer, timetable: Timetable) {
    this.#scorer = scorer
    this.#timetable = timetable
  }

  /** The clock only decides the allocation. The timetable then starts each job as early as its own VM allows. */
  decode(order: Int32Array, availability: Float64Array | null, prefer: Preference): BatchSchedule {
    const timetable = this.#timetable
    const { jobs } = timetable
    const classesByJob = (this.#classesByJob[prefer] ??= fittingClasses(
      jobs,
      timetable.classes.toSorted(CLASS_ORDERS[prefer]),
    ))
    timetable.reset()
    this.#running.nextToEnd = ENDLESS
    this.#clock = this.#makespan = 0
    for (let rank = 0, jobCount = order.length; rank < jobCount; rank++) {
      const job = jobs[order[rank]]
      const classes = classesByJob[job.index]
      let shares = availability
      let vm: Vm | null
      do {
        vm = this.#choose(classes, prefer, shares, job)
        if (vm !== null) break
        if (hasOpenVm(classes)) vm = this.#waitForRoom(job.cores)
        else shares = null
      } while (vm === null)
      timetable.place(job, vm, 0)
      this.#start(job, vm)
    }
    return timetable.schedule()
  }

  /** The best open VM with room now. If there is none, each of the classes is left with its `openCount`. */
  #choose(
    classes: VmClass[],
    prefer: Preference,
    shares: Float64Array | null,
    { index, cores: width, lengthMI }: Job,
  ): Vm | null {
    const { fitnessPerSecond, fitnessPerWh } = this.#scorer
    const { jobsWh, classes: all } = this.#timetable
    let best: Vm | null = null
    let bestCost = Infinity
    for (let at = 0; at < classes.length; at++) {
      const vmClass = classes[at]
      const { count } = vmClass
      let cost =
        prefer === 'fitness'
          ? fitnessPerSecond * this.#makespan + fitnessPerWh * (jobsWh + lengthMI * vmClass.whPerMI)
          : 1 / vmClass.mips
      if (cost > bestCost * (1 + TIE)) break
      vmClass.openCount = shares === null ? count : openCountOf(shares[index * all.length + vmClass.index], count)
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
    let job = this.#running.nextToEnd
    let vm: Vm | null
    do {
      if (job.clockFinish > clock + CLOCK_TOLERANCE_SECONDS) clock = job.clockFinish
      vm = job.vm
      vm.freeCores += job.cores
      job = job.nextToEnd
    } while (((vm.freeCores - width) | (vm.vmClass.openCount - 1 - vm.rankInClass)) < 0)
    for (; job.clockFinish <= clock + CLOCK_TOLERANCE_SECONDS; job = job.nextToEnd) {
      job.vm.freeCores += job.cores
      vm = null
    }
    this.#clock = clock
    this.#running.nextToEnd = job
    return vm
  }

  #start(job: Job, vm: Vm): void {
    const finish = this.#clock + job.lengthMI / (job.cores * vm.vmClass.mips)
    if (finish > this.#makespan) this.#makespan = finish
    if (finish <= this.#clock + CLOCK_TOLERANCE_SECONDS) return
    vm.freeCores -= job.cores
    let before = this.#running
    let after = before.nextToEnd
    for (; after.clockFinish < finish; after = after.nextToEnd) before = after
    before.nextToEnd = job
    job.nextToEnd = after
    job.clockFinish = finish
    job.vm = vm
  }
}

function hasOpenVm(classes: VmClass[]): boolean {
  let openCount = 0
  for (let at = 0; at < classes.length; at++) openCount |= classes[at].openCount
  return openCount > 0
}

const isTighter = (vm: Vm, other: Vm): boolean => (vm.freeCores - other.freeCores || vm.index - other.index) < 0
