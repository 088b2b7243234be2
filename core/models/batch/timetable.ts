import type { BatchSchedule } from '../../api'
import { BlankPlans } from './blank-plans'
import { type Problem, vmClasses } from './problem'
import type { Scorer } from './scorer'

interface Vm {
  readonly cores: number
  readonly mips: number
  readonly whPerMI: number
  /** Its first and last slot. */
  readonly bottom: number
  top: number
}

/**
 * Times an allocation as `BatchPlanBuilder` would, but job by job instead of core by core. Each VM has a stack of
 * slots, each with a time and the number of cores released then: the earliest on top, and below all an endless one.
 */
export class Timetable {
  readonly #problem: Problem
  readonly #scorer: Scorer
  readonly #blankPlans: BlankPlans
  readonly #vms: Vm[]
  readonly #slotTimes: Float64Array
  readonly #slotCores: Int32Array

  constructor(problem: Problem, scorer: Scorer) {
    const { cores, mips } = problem.classes
    let slotCount = 0
    this.#problem = problem
    this.#scorer = scorer
    this.#blankPlans = new BlankPlans(problem.cores.length)
    this.#vms = Array.from(vmClasses(problem.classes), (vmClass) => {
      const bottom = slotCount + 1
      slotCount = bottom + cores[vmClass]
      return { cores: cores[vmClass], mips: mips[vmClass], whPerMI: scorer.whPerMI[vmClass], bottom, top: bottom }
    })
    this.#slotTimes = new Float64Array(slotCount).fill(Infinity)
    this.#slotCores = new Int32Array(slotCount)
  }

  /** Every job must fit its VM. */
  decode(order: Int32Array, allocation: Int32Array, isStrict: boolean): BatchSchedule {
    const { cores, lengthMI } = this.#problem
    for (const vm of this.#vms) {
      vm.top = vm.bottom
      this.#slotTimes[vm.top] = 0
      this.#slotCores[vm.top] = vm.cores
    }
    const plan = this.#blankPlans.next()
    const starts = plan.start
    plan.vm.set(allocation)
    let start = 0
    let makespan = 0
    let jobsWh = 0
    for (let rank = 0; rank < order.length; rank++) {
      const job = order[rank]
      const vm = this.#vms[allocation[job]]
      const width = cores[job]
      const length = lengthMI[job]
      const ready = this.#take(vm, width)
      start = isStrict && start > ready ? start : ready
      const finish = start + length / (width * vm.mips)
      this.#release(vm, width, finish)
      starts[job] = start
      if (finish > makespan) makespan = finish
      jobsWh += length * vm.whPerMI
    }
    return this.#scorer.scored(plan, makespan, jobsWh)
  }

  /** Removes the cores that are released first, and gives the time of the last of them. */
  #take(vm: Vm, width: number): number {
    const slotCores = this.#slotCores
    let slot = vm.top
    let spare = slotCores[slot] - width
    while (spare < 0) spare += slotCores[--slot]
    slotCores[slot] = spare
    vm.top = slot - Number(spare === 0)
    return this.#slotTimes[slot]
  }

  #release(vm: Vm, width: number, time: number): void {
    const slotTimes = this.#slotTimes
    const slotCores = this.#slotCores
    let slot = ++vm.top
    for (let below; (below = slotTimes[slot - 1]) < time; slot--) {
      slotTimes[slot] = below
      slotCores[slot] = slotCores[slot - 1]
    }
    slotTimes[slot] = time
    slotCores[slot] = width
  }
}
