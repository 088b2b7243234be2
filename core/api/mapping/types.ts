import type { Front, ObjectivesContext } from '../front'
import type { ParamValues } from '../params'
import type { MappingSearchContext } from './search'

/**
 * Independent tasks to place on VMs, each of which runs one task at a time. Tasks and VMs count from 0.
 * Its members can be destructured.
 */
export interface MappingProblem {
  /** `uniform`: a task's time is its length over the VM's speed. `etc`: a matrix gives each time. */
  readonly kind: 'uniform' | 'etc'
  /** The number of tasks; it may be 0. */
  readonly taskCount: number
  /** The number of VMs; at least 1. */
  readonly vmCount: number
  /** Seconds that `task` takes on `vm`, without waiting. It may be 0 in a matrix. */
  executionTime(task: number, vm: number): number
  /** The task's length in MI, or the matrix entry in seconds. Add up work and divide last to keep ties exact. */
  work(task: number, vm: number): number
  /** Work done per second: the VM's MIPS, or 1 for a matrix. */
  speed(vm: number): number
  /** Work that the VM already holds at time 0, in the unit of `work`. */
  backlog(vm: number): number
  /** The task's length in MI. For a matrix, an estimate: the mean over VMs of its time multiplied by `power`. */
  size(task: number): number
  /** The VM's MIPS. For a matrix, an estimate: the tasks that it would finish per second. */
  power(vm: number): number
  /** The price of one busy second; 0 when the fleet has no prices. */
  price(vm: number): number
  /** Watts that the VM draws while it waits; 0 when the fleet gives no power. */
  idleWatts(vm: number): number
  /** Watts that the VM draws while it works; 0 when the fleet gives no power. */
  busyWatts(vm: number): number
  /** What the task's owner asks for: 1 is the earliest finish (the default), 3 the least cost, 2 a mix of both. */
  slaLevel(task: number): 1 | 2 | 3
  /** How much time counts against cost at SLA level 2, from 0 to 1; 0.5 by default. */
  timeWeight(task: number): number
  /** Whether the task has priority. */
  isVipTask(task: number): boolean
  /** Whether the VM is one of those meant for tasks with priority. */
  isVipVm(vm: number): boolean
  /** The time in seconds by which the task should finish; `Infinity` if there is none. */
  deadline(task: number): number
}

/** Where and in which order the tasks run. */
export interface MappingPlan {
  /** The VM of each task. */
  readonly assignment: ArrayLike<number>
  /** Every task once, in dispatch order. Without it, tasks are dispatched by index. */
  readonly order?: ArrayLike<number>
}

/** A plan whose arrays belong to the caller. */
export interface WritableMappingPlan {
  assignment: Int32Array
  order: Int32Array
}

/** What a mapping scheduler receives beside the problem. */
export interface MappingContext<Params>
  extends MappingSearchContext<Params>, ObjectivesContext<ArrayLike<number> | MappingPlan> {
  /** Runs another scheduler on the same problem. Name it in `uses`, or in a parameter of type `scheduler`. */
  planWith(scheduler: string, params?: ParamValues): WritableMappingPlan
}

/**
 * A planner sees a whole problem and returns a plan. With arrivals or failures it is called for each batch: the
 * unstarted tasks on the VMs that are up, both numbered from 0 again, with the present moment as time 0.
 */
export interface MappingPlanner<Params> {
  /** Returns the VM of each task, a plan that also fixes the dispatch order, or a front of either. */
  schedule(
    problem: MappingProblem,
    context: MappingContext<Params>,
  ): ArrayLike<number> | MappingPlan | Front<ArrayLike<number> | MappingPlan>
  /**
   * True for a rule that takes tasks in order, such as round robin. It then gets each task once, on arrival, and again
   * only if its VM fails.
   */
  readonly immediate?: boolean
  /**
   * A promise that on uniform VMs the rule places tasks strictly in this order of length, each without regard to those
   * after it; `alternating` is the shortest while an odd number are left, and else the longest. Of a long queue it then
   * gets only the head that decides the next starts, which saves quadratic time.
   */
  readonly takesFirst?: 'shortest' | 'longest' | 'alternating'
  decide?: undefined
}
