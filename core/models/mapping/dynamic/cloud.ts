import { MinHeap, sortedIndices } from '../../../api'
import { RuleViolation } from '../../engine'
import { BACKLOG, openingSeconds, type Problem, workLayout } from '../problem'
import { AttemptLog } from './attempt-log'
import { type Conditions, conditionsOf } from './conditions'
import { Machine } from './machine'
import { WaitingLine } from './waiting-line'

const MAX_RESTARTS = 1000

/** Setting the length to 0 would give up the storage, only for the next event to allocate it again. */
function empty(list: number[]): void {
  while (list.length > 0) list.pop()
}

/** The tasks and VMs of a run as time passes. It decides nothing. */
export class Cloud {
  now = NaN
  readonly machines: Machine[]
  readonly #conditions: Conditions[]
  readonly arrivalSeconds: Float64Array
  readonly waiting: WaitingLine
  /** Those that began to wait since the last decision. */
  readonly newTasks: number[] = []
  readonly log: AttemptLog
  upCount = 0
  runningCount = 0
  queuedCount = 0
  /** Rises whenever a VM's speed changes. */
  fleetVersion = 0
  readonly #fullSpeeds: Float64Array
  readonly #isTimeShared: boolean
  readonly #arrivalOrder: Int32Array
  #arrivedCount = 0
  readonly #restarts: Uint16Array
  /** VMs by time. An end that has since been moved stays in its heap, and is skipped. */
  readonly #ends = new MinHeap()
  readonly #changes = new MinHeap()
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
    this.log = new AttemptLog(problem.taskCount)
    this.upCount = this.machines.filter((machine) => machine.speed > 0).length
    this.#fullSpeeds = speed
    this.#isTimeShared = problem.dynamics?.isTimeShared ?? false
    this.#arrivalOrder = sortedIndices(this.arrivalSeconds)
    this.#restarts = new Uint16Array(problem.taskCount)
    this.machines.forEach((machine, vm) => {
      this.#changes.push(vm, this.#conditions[vm].nextChangeSeconds)
      if (backlog[vm] > 0 && machine.speed > 0) this.#start(BACKLOG, vm, backlog[vm])
      this.#expectEnd(vm)
    })
  }

  get nextArrivalSeconds(): number {
    return this.#arrivedCount < this.#arrivalOrder.length
      ? this.arrivalSeconds[this.#arrivalOrder[this.#arrivedCount]]
      : Infinity
  }

  get nextEventSeconds(): number {
    return Math.min(this.#nextEndSeconds(), this.#changes.topKey, this.nextArrivalSeconds)
  }

  get isDone(): boolean {
    return this.runningCount + this.queuedCount + this.waiting.size === 0 && this.nextArrivalSeconds === Infinity
  }

  /** Applies the events of that instant: completions, then failures and repairs, then arrivals. */
  advanceTo(seconds: number): void {
    this.now = seconds
    while (this.#nextEndSeconds() <= seconds) {
      const vm = this.#ends.pop()
      this.#end(vm, false)
      this.#expectEnd(vm)
      if (this.machines[vm].hasQueue) this.#stirred.push(vm)
    }
    while (this.#changes.topKey <= seconds) this.#change(this.#changes.top)
    while (this.nextArrivalSeconds <= seconds) this.#wait(this.#arrivalOrder[this.#arrivedCount++])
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

  forgetNewTasks(): void {
    empty(this.newTasks)
  }

  #wait(task: number): void {
    this.waiting.add(task)
    this.newTasks.push(task)
  }

  #start(task: number, vm: number, work: number): void {
    this.machines[vm].start(this.log.start(task, vm, this.now), work, this.now)
    this.runningCount++
  }

  #end(vm: number, isLost: boolean): number {
    this.runningCount--
    return this.log.end(this.machines[vm].endNext(this.now), this.now, isLost)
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
    this.upCount += Number(speed > 0) - Number(machine.speed > 0)
    this.fleetVersion++
    machine.changeSpeed(speed, this.now)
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
