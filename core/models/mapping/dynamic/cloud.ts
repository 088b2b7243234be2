import { MinHeap, sortedIndices } from '../../../api'
import { RuleViolation } from '../../engine'
import { type Attempts, BACKLOG, openingSeconds, type Problem, workLayout } from '../problem'
import { AttemptLog } from './attempt-log'
import { type Conditions, conditionsOf } from './conditions'
import { Machine } from './machine'
import { empty, News } from './news'
import { Rentals } from './rentals'
import { VmSet } from './vm-set'
import { WaitingLine } from './waiting-line'

const MAX_RESTARTS = 1000

/** The tasks and VMs of a run as time passes. It decides nothing. */
export class Cloud {
  now = NaN
  readonly machines: Machine[]
  readonly #conditions: Conditions[]
  readonly arrivalSeconds: Float64Array
  readonly arrivalOrder: Int32Array
  readonly waiting: WaitingLine
  readonly news: News
  /** The VMs that take tasks. */
  readonly up: VmSet
  /** Only in an elastic fleet. */
  readonly rentals: Rentals | undefined
  readonly #log: AttemptLog
  runningCount = 0
  queuedCount = 0
  /** Rises whenever a VM's speed or status changes. */
  fleetVersion = 0
  readonly #fullSpeeds: Float64Array
  readonly #isTimeShared: boolean
  #arrivedCount = 0
  readonly #restarts: Uint16Array
  /** VMs by time. An end that has since been moved stays in its heap, and is skipped. */
  readonly #ends = new MinHeap()
  readonly #changes = new MinHeap()
  readonly #timers = new MinHeap()
  /** Those of the present decision. */
  readonly #orders: { vm: number; isStart: boolean }[] = []
  /** VMs that may have something to start. */
  readonly #stirred: number[] = []

  constructor(problem: Problem) {
    const { work, taskStride, vmStride, speed, backlog } = workLayout(problem)
    this.now = openingSeconds(problem)
    this.#conditions = conditionsOf(problem)
    this.machines = this.#conditions.map(
      ({ factor }, vm) => new Machine(speed[vm] * factor, (task) => work[task * taskStride + vm * vmStride]),
    )
    this.arrivalSeconds = problem.dynamics?.arrivalSeconds ?? new Float64Array(problem.taskCount)
    this.waiting = new WaitingLine(problem.taskCount)
    this.#log = new AttemptLog(problem.taskCount)
    this.news = new News(problem.vmCount)
    this.up = new VmSet(problem.vmCount)
    const elastic = problem.dynamics?.elastic
    this.rentals = elastic && new Rentals(elastic, problem.vmCount, this.now)
    this.#fullSpeeds = speed
    this.#isTimeShared = problem.dynamics?.isTimeShared ?? false
    this.arrivalOrder = sortedIndices(this.arrivalSeconds)
    this.#restarts = new Uint16Array(problem.taskCount)
    this.machines.forEach((machine, vm) => {
      this.#changes.push(vm, this.#conditions[vm].nextChangeSeconds)
      if (backlog[vm] > 0 && machine.speed > 0) this.#start(BACKLOG, vm, backlog[vm])
      this.#expectEnd(vm)
      this.#noteStatus(vm)
    })
  }

  get upCount(): number {
    return this.up.members.length
  }

  get nextArrivalSeconds(): number {
    return this.#arrivedCount < this.arrivalOrder.length
      ? this.arrivalSeconds[this.arrivalOrder[this.#arrivedCount]]
      : Infinity
  }

  get nextEventSeconds(): number {
    const boot = this.rentals?.nextBootSeconds ?? Infinity
    return Math.min(this.#nextEndSeconds(), this.#changes.topKey, boot, this.#timers.topKey, this.nextArrivalSeconds)
  }

  get isDone(): boolean {
    return this.runningCount + this.queuedCount + this.waiting.size === 0 && this.nextArrivalSeconds === Infinity
  }

  /** Applies the events of that instant: completions, then failures and repairs, then boots, then arrivals. */
  advanceTo(seconds: number): void {
    this.now = seconds
    while (this.#nextEndSeconds() <= seconds) {
      const vm = this.#ends.pop()
      const task = this.#end(vm, false)
      if (task !== BACKLOG) this.news.addCompletion(task, vm)
      this.#noteChange(vm)
      this.#expectEnd(vm)
      if (this.machines[vm].hasQueue) this.#stirred.push(vm)
    }
    while (this.#changes.topKey <= seconds) this.#change(this.#changes.top)
    while (this.rentals && this.rentals.nextBootSeconds <= seconds) this.#noteStatus(this.rentals.endBoot())
    for (; this.#timers.topKey <= seconds; this.#timers.pop()) this.news.hasAlarm = true
    while (this.nextArrivalSeconds <= seconds) this.#wait(this.arrivalOrder[this.#arrivedCount++])
  }

  dispatch(task: number, vm: number): void {
    this.waiting.delete(task)
    if (!this.machines[vm].hasQueue) this.#stirred.push(vm)
    this.machines[vm].enqueue(task)
    this.queuedCount++
  }

  /** Makes the VM's queued tasks wait again. */
  recall(vm: number): void {
    for (const machine = this.machines[vm]; machine.hasQueue; this.queuedCount--) this.#wait(machine.dequeue())
  }

  startQueued(): void {
    for (let index = 0; index < this.#stirred.length; index++) {
      const vm = this.#stirred[index]
      const machine = this.machines[vm]
      if (!machine.hasQueue || (machine.isRunning && !this.#isTimeShared)) continue
      do {
        const task = machine.dequeue()
        this.queuedCount--
        this.#start(task, vm, machine.workOf(task))
      } while (machine.hasQueue && this.#isTimeShared)
      this.#expectEnd(vm)
    }
    empty(this.#stirred)
  }

  wakeAt(seconds: number): void {
    if (seconds !== this.#timers.topKey) this.#timers.push(0, seconds)
  }

  /** Starts or stops a VM of an elastic fleet once the present decision is over. */
  order(vm: number, isStart: boolean): void {
    this.#orders.push({ vm, isStart })
  }

  endDecision(): void {
    this.news.clear()
    if (!this.rentals) return
    for (const { vm, isStart } of this.#orders)
      if (isStart ? this.rentals.start(vm, this.now) : this.rentals.stop(vm)) this.#noteStatus(vm)
    empty(this.#orders)
  }

  toOutcome(): Attempts {
    const attempts = this.#log.toOutcome()
    return this.rentals ? { ...attempts, leases: this.rentals.toOutcome(this.now) } : attempts
  }

  #noteChange(vm: number): void {
    this.news.addVm(vm)
    if (this.rentals && this.machines[vm].taskCount === 0) this.rentals.releaseIfDraining(vm, this.now)
  }

  #noteStatus(vm: number): void {
    const machine = this.machines[vm]
    machine.isOn = !this.rentals || this.rentals.statuses[vm] === 'on'
    this.up.set(vm, machine.isUp)
    this.fleetVersion++
    this.#noteChange(vm)
  }

  #wait(task: number): void {
    this.waiting.add(task)
    this.news.tasks.push(task)
  }

  #start(task: number, vm: number, work: number): void {
    this.machines[vm].start(this.#log.start(task, vm, this.now), work, this.now)
    this.runningCount++
  }

  #end(vm: number, isLost: boolean): number {
    this.runningCount--
    return this.#log.end(this.machines[vm].endNext(this.now), this.now, isLost)
  }

  #expectEnd(vm: number): void {
    if (this.machines[vm].isRunning) this.#ends.push(vm, this.machines[vm].nextEndSeconds)
  }

  #nextEndSeconds(): number {
    const ends = this.#ends
    while (ends.size > 0 && ends.topKey !== this.machines[ends.top].nextEndSeconds) ends.pop()
    return ends.topKey
  }

  #change(vm: number): void {
    const machine = this.machines[vm]
    const conditions = this.#conditions[vm]
    conditions.advanceTo(this.now)
    this.#changes.replaceTop(vm, conditions.nextChangeSeconds)
    const speed = this.#fullSpeeds[vm] * conditions.factor
    if (speed === 0) this.#evacuate(vm)
    machine.changeSpeed(speed, this.now)
    this.#noteStatus(vm)
    this.#expectEnd(vm)
  }

  #evacuate(vm: number): void {
    while (this.machines[vm].isRunning) {
      const task = this.#end(vm, true)
      if (task === BACKLOG) continue
      if (++this.#restarts[task] > MAX_RESTARTS) {
        throw new RuleViolation(
          `failures undid task ${task} over ${MAX_RESTARTS} times; it is too long for its VMs to stay up`,
          'stalled',
        )
      }
      this.#wait(task)
    }
    this.recall(vm)
  }
}
