import { Timetable } from './timetable'
import type { WorkflowProblem, WritableWorkflowPlan } from './types'

/**
 * Builds a plan one task at a time, over free links. Place a task after its parents: one without a place is ignored,
 * which lets a scheduler look ahead. Ties go to the lowest place.
 */
export class WorkflowPlanBuilder {
  readonly #problem: WorkflowProblem
  readonly #timetable: Timetable
  readonly #assignment: Int32Array
  /** The machine of each place on offer. */
  #machines: number[]
  #vmCount = 0
  #makespan = 0
  #cost = 0
  /** For `undo`: each placed task, and the makespan and cost before it. */
  readonly #history: Float64Array
  #placedCount = 0

  // What is known of the last task that was asked about. Its data reaches all receivers of one bandwidth at the same
  // time, but for the host that sends the last of it. A host is a machine or a VM.
  #task = -1
  #parents: number[] = []
  readonly #bytes: number[] = []
  #bandwidth = NaN
  #lastSender = -1
  #readyAtLastSender = 0
  #readyElsewhere = 0

  constructor(problem: WorkflowProblem) {
    const { isRented, taskCount, machineCount, coreCount } = problem
    this.#problem = problem
    this.#timetable = new Timetable(taskCount, isRented ? taskCount + machineCount : coreCount)
    this.#assignment = new Int32Array(taskCount).fill(-1)
    this.#history = new Float64Array(3 * taskCount)
    this.#machines = []
    for (let place = 0; place < (isRented ? machineCount : coreCount); place++) {
      this.#machines.push(isRented ? place : problem.machineOf(place))
    }
  }

  /** The places on offer: the cores, or the VMs rented so far and then a new one of each type. */
  get placeCount(): number {
    return this.#machines.length
  }

  /** The VMs rented so far; 0 in a fixed fleet. Putting a task on the place `vmCount + type` rents one more. */
  get vmCount(): number {
    return this.#vmCount
  }

  /** The number of tasks that have no place yet. */
  get remainingCount(): number {
    return this.#problem.taskCount - this.#placedCount
  }

  /** The last finish so far. */
  get makespan(): number {
    return this.#makespan
  }

  /** What the plan costs so far. */
  get cost(): number {
    return this.#cost
  }

  /** The machine or type of a place. */
  machineOf(place: number): number {
    return this.#machines[place]
  }

  /** The place of `task`; -1 if it has none. */
  placeOf(task: number): number {
    return this.#assignment[task]
  }

  /** The second at which a placed task starts. */
  startOf(task: number): number {
    return this.#timetable.start[task]
  }

  /** The second at which a placed task ends. */
  finishOf(task: number): number {
    return this.#timetable.finish[task]
  }

  /** The tasks of a place, in order of time. A copy. */
  tasksOn(place: number): number[] {
    const tasks: number[] = []
    for (let task = this.#timetable.first[place]; task >= 0; task = this.#timetable.next[task]) tasks.push(task)
    return tasks
  }

  /** The second at which the place's last task ends; 0 if it has none. */
  freeAt(place: number): number {
    return this.#timetable.freeAt(place)
  }

  /** Seconds that `task` takes at `place`. */
  time(task: number, place: number): number {
    return this.#problem.time(task, this.#machines[place])
  }

  /** The second at which the data of the task's parents has reached `place`, and a VM could have booted. */
  readyTime(task: number, place: number): number {
    const problem = this.#problem
    const machine = this.#machines[place]
    const bandwidth = problem.bandwidth(machine)
    if (task !== this.#task || bandwidth !== this.#bandwidth) this.#gather(task, bandwidth)
    if (!problem.isRented) return machine === this.#lastSender ? this.#readyAtLastSender : this.#readyElsewhere
    return Math.max(problem.boot(machine), place === this.#lastSender ? this.#readyAtLastSender : this.#readyElsewhere)
  }

  /** When `task` would start in the first gap of `place` that fits it, or else at the end. It takes logarithmic time. */
  insertStart(task: number, place: number): number {
    return this.#timetable.firstFit(place, this.readyTime(task, place), this.time(task, place))
  }

  /** When `task` would end if it were inserted: the papers' earliest finish time, EFT. */
  insertFinish(task: number, place: number): number {
    return this.insertStart(task, place) + this.time(task, place)
  }

  /** When `task` would start after all that `place` has. */
  appendStart(task: number, place: number): number {
    return Math.max(this.readyTime(task, place), this.#timetable.freeAt(place))
  }

  /** When `task` would end if it were appended. */
  appendFinish(task: number, place: number): number {
    return this.appendStart(task, place) + this.time(task, place)
  }

  /** The place with the least `insertFinish`. */
  bestPlace(task: number): number {
    let best = 0
    let bestFinish = Infinity
    for (let place = 0; place < this.#machines.length; place++) {
      const ready = this.readyTime(task, place)
      const seconds = this.time(task, place)
      if (ready + seconds >= bestFinish) continue
      const finish = this.#timetable.firstFit(place, ready, seconds) + seconds
      if (finish < bestFinish) {
        best = place
        bestFinish = finish
      }
    }
    return best
  }

  /** How much `cost` would rise if `task` went to `place`, at `start` or else where it would be inserted. */
  addedCost(task: number, place: number, start?: number): number {
    const problem = this.#problem
    const machine = this.#machines[place]
    const seconds = problem.time(task, machine)
    if (!problem.isRented) return problem.price(machine) * seconds
    const from = start ?? this.insertStart(task, place)
    if (place >= this.#vmCount) return problem.rent(machine, from, from + seconds)
    const firstStart = this.startOf(this.#timetable.first[place])
    const lastFinish = this.freeAt(place)
    const rent = problem.rent(machine, Math.min(firstStart, from), Math.max(lastFinish, from + seconds))
    return rent - problem.rent(machine, firstStart, lastFinish)
  }

  /** Puts `task` in the first gap that fits, at `place` or else at its best one. Returns the place, as `put` does. */
  insert(task: number, place: number = this.bestPlace(task)): number {
    return this.put(task, place, this.insertStart(task, place))
  }

  /** Puts `task` after all that `place` has. Returns the place, as `put` does. */
  append(task: number, place: number): number {
    return this.put(task, place, this.appendStart(task, place))
  }

  /** Starts `task` at a time of your choice, at which `place` must be free. Returns the place, or the new VM's number. */
  put(task: number, place: number, start: number): number {
    if (this.#assignment[task] !== -1) throw new RangeError(`task ${task} has a place already or does not exist`)
    const machine = this.#machines[place]
    if (machine === undefined) throw new RangeError(`there is no place ${place}; ${this.placeCount} are on offer`)
    const finish = start + this.#problem.time(task, machine)
    const entry = 3 * this.#placedCount++
    this.#history[entry] = task
    this.#history[entry + 1] = this.#makespan
    this.#history[entry + 2] = this.#cost
    this.#cost += this.addedCost(task, place, start)
    this.#makespan = Math.max(this.#makespan, finish)
    const isNewVm = this.#problem.isRented && place >= this.#vmCount
    const taken = isNewVm ? this.#vmCount++ : place
    if (isNewVm) this.#machines.splice(taken, 0, machine)
    this.#timetable.add(task, taken, start, finish)
    this.#assignment[task] = taken
    this.#task = -1
    return taken
  }

  /** Takes back the last `count` placements, with any VMs that they rented. */
  undo(count: number = 1): void {
    if (count > this.#placedCount) throw new RangeError(`there are not ${count} placements to undo`)
    for (let undone = 0; undone < count; undone++) {
      const entry = 3 * --this.#placedCount
      const task = this.#history[entry] | 0
      this.#makespan = this.#history[entry + 1]
      this.#cost = this.#history[entry + 2]
      const place = this.#assignment[task]
      this.#timetable.remove(task, place)
      this.#assignment[task] = -1
      if (this.#problem.isRented && this.#timetable.first[place] < 0) this.#machines.splice(--this.#vmCount, 1)
    }
    this.#task = -1
  }

  /** A builder that goes on from here by itself. It takes time linear in the tasks. */
  copy(): WorkflowPlanBuilder {
    const copy = new WorkflowPlanBuilder(this.#problem)
    copy.#timetable.copyFrom(this.#timetable)
    copy.#assignment.set(this.#assignment)
    copy.#machines = this.#machines.slice()
    copy.#history.set(this.#history.subarray(0, 3 * this.#placedCount))
    copy.#placedCount = this.#placedCount
    copy.#vmCount = this.#vmCount
    copy.#makespan = this.#makespan
    copy.#cost = this.#cost
    return copy
  }

  /** The plan so far, as a copy. A task without a place has -1. */
  plan(): WritableWorkflowPlan {
    return {
      assignment: this.#assignment.slice(),
      taskStart: this.#timetable.start.slice(),
      vmTypes: Int32Array.from(this.#machines.slice(0, this.#vmCount)),
    }
  }

  #gather(task: number, bandwidth: number): void {
    const problem = this.#problem
    if (task !== this.#task) {
      this.#parents = problem.parents(task)
      for (let at = 0; at < this.#parents.length; at++) this.#bytes[at] = problem.bytes(this.#parents[at], task)
    }
    let lastSender = -1
    let atLastSender = 0
    let elsewhere = 0
    for (let at = 0; at < this.#parents.length; at++) {
      const place = this.#assignment[this.#parents[at]]
      if (place < 0) continue
      const machine = this.#machines[place]
      const host = problem.isRented ? place : machine
      const finish = this.#timetable.finish[this.#parents[at]]
      const bytes = this.#bytes[at]
      const rate = Math.min(bandwidth, problem.bandwidth(machine))
      const arrival = bytes > 0 ? finish + (problem.latency(machine) + bytes / rate) : finish
      if (host !== lastSender && arrival > elsewhere) {
        lastSender = host
        atLastSender = elsewhere
      }
      atLastSender = Math.max(atLastSender, host === lastSender ? finish : arrival)
      elsewhere = Math.max(elsewhere, arrival)
    }
    this.#task = task
    this.#bandwidth = bandwidth
    this.#lastSender = lastSender
    this.#readyAtLastSender = atLastSender
    this.#readyElsewhere = elsewhere
  }
}
