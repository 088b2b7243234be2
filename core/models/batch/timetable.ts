import type { BatchSchedule } from '../../api'
import { ENDLESS, type Job, linkedClasses, linkedJob, type Vm, type VmClass } from './linked-fleet'
import type { Problem } from './problem'
import type { Scorer } from './scorer'

/** Making a buffer takes as long as placing fifty jobs, so small schedules share one of this size. */
const SHARED_BYTES = 32 * 1024

/** Times jobs as `BatchPlanBuilder` would, but moves the cores that one job releases as one. */
export class Timetable {
  readonly classes: VmClass[]
  readonly jobs: Job[]
  readonly #scorer: Scorer
  readonly #vms: Vm[]
  #buffer = new ArrayBuffer(0)
  #usedBytes = 0
  #vmOf = new Int32Array()
  #starts = new Float64Array()
  #makespan = 0
  #jobsWh = 0

  constructor(problem: Problem, scorer: Scorer) {
    this.classes = linkedClasses(problem.classes, scorer.whPerMI)
    this.jobs = Array.from(problem.cores, (cores, job) => linkedJob(job, cores, problem.lengthMI[job]))
    this.#scorer = scorer
    this.#vms = this.classes.flatMap(({ vms }) => vms)
  }

  /** What the jobs so far add to idle power. */
  get jobsWh(): number {
    return this.#jobsWh
  }

  /** Every job must fit its VM. */
  decode(order: Int32Array, allocation: Int32Array, isStrict: boolean): BatchSchedule {
    this.reset()
    for (let rank = 0, notBefore = 0; rank < order.length; rank++) {
      const job = order[rank]
      this.place(this.jobs[job], this.#vms[allocation[job]], notBefore)
      if (isStrict) notBefore = this.#starts[job]
    }
    return this.schedule()
  }

  /** Frees all cores, and begins a new schedule. */
  reset(): void {
    for (const vm of this.#vms) {
      const { unused } = vm
      vm.freeCores = unused.untakenCores = vm.vmClass.cores
      vm.firstRelease = unused
      unused.finish = 0
      unused.nextRelease = ENDLESS
    }
    const jobCount = this.jobs.length
    const bytes = 8 * Math.ceil(1.5 * jobCount)
    if (this.#usedBytes + bytes > this.#buffer.byteLength) {
      this.#buffer = new ArrayBuffer(Math.max(bytes, SHARED_BYTES))
      this.#usedBytes = 0
    }
    this.#starts = new Float64Array(this.#buffer, this.#usedBytes, jobCount)
    this.#vmOf = new Int32Array(this.#buffer, this.#usedBytes + 8 * jobCount, jobCount)
    this.#usedBytes += bytes
    this.#makespan = this.#jobsWh = 0
  }

  /** Gives the job the cores that are released first. */
  place(job: Job, vm: Vm, notBefore: number): void {
    const { index, cores, lengthMI } = job
    let before = vm.firstRelease
    let spare = before.untakenCores - cores
    while (spare < 0) spare += (before = before.nextRelease).untakenCores
    before.untakenCores = spare
    vm.firstRelease = before
    const start = notBefore > before.finish ? notBefore : before.finish
    const finish = start + lengthMI / (cores * vm.vmClass.mips)
    let after = before.nextRelease
    for (; after.finish < finish; after = after.nextRelease) before = after
    before.nextRelease = job
    job.nextRelease = after
    job.finish = finish
    job.untakenCores = cores
    this.#starts[index] = start
    this.#vmOf[index] = vm.index
    if (finish > this.#makespan) this.#makespan = finish
    this.#jobsWh += lengthMI * vm.vmClass.whPerMI
  }

  schedule(): BatchSchedule {
    return this.#scorer.scored({ vm: this.#vmOf, start: this.#starts }, this.#makespan, this.#jobsWh)
  }
}
