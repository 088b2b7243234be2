import { indices, type MappingDispatch, type MappingPlanner, type ParamValues, sortedIndices } from '../../../api'
import { thereAre } from '../../../base/format'
import { RuleViolation } from '../../engine'
import type { Outcome, Problem } from '../problem'
import type { Adviser } from './advisers'
import type { Cloud } from './cloud'
import { LineByLength, settlesNextStarts } from './head-of-line'
import type { Decider } from './simulate'

function pick<Values extends Float64Array | Uint8Array>(
  values: Values | undefined,
  rows: ArrayLike<number>,
): Values | undefined {
  if (!values) return undefined
  const picked = new (values.constructor as new (length: number) => Values)(rows.length)
  for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at]]
  return picked
}

/** The VMs that are up, at their present speeds. It is reused until one of them changes. */
interface LiveFleet {
  version: number
  vms: Int32Array
  backlog: Float64Array
  columns: Partial<Problem>
}

function liveFleet(problem: Problem, { machines, fleetVersion }: Cloud): LiveFleet {
  const vms = indices(problem.vmCount).filter((vm) => machines[vm].isUp)
  const columns = {
    mips: problem.mips && Float64Array.from(vms, (vm) => machines[vm].speed),
    pricePerSecond: pick(problem.pricePerSecond, vms),
    idleWatts: pick(problem.idleWatts, vms),
    busyWatts: pick(problem.busyWatts, vms),
    isVipVm: pick(problem.isVipVm, vms),
  }
  return { version: fleetVersion, vms, backlog: new Float64Array(vms.length), columns }
}

function matrixOf(tasks: number[], vms: Int32Array, { machines }: Cloud): Float64Array {
  const etcSeconds = new Float64Array(tasks.length * vms.length)
  let cell = 0
  for (const task of tasks) for (const vm of vms) etcSeconds[cell++] = machines[vm].workOf(task) / machines[vm].speed
  return etcSeconds
}

/** The given tasks as a static problem whose time 0 is now. */
function batchProblem(problem: Problem, tasks: number[], { vms, backlog, columns }: LiveFleet, cloud: Cloud): Problem {
  for (let at = 0; at < vms.length; at++) {
    const machine = cloud.machines[vms[at]]
    backlog[at] = problem.etcSeconds ? machine.backlog(cloud.now) / machine.speed : machine.backlog(cloud.now)
  }
  return {
    taskCount: tasks.length,
    vmCount: vms.length,
    lengthMI: pick(problem.lengthMI, tasks),
    etcSeconds: problem.etcSeconds && matrixOf(tasks, vms, cloud),
    slaLevel: pick(problem.slaLevel, tasks),
    timeWeight: pick(problem.timeWeight, tasks),
    isVipTask: pick(problem.isVipTask, tasks),
    deadlineSeconds: pick(problem.deadlineSeconds, tasks)?.map((seconds) => seconds - cloud.now),
    backlog,
    mips: columns.mips,
    pricePerSecond: columns.pricePerSecond,
    idleWatts: columns.idleWatts,
    busyWatts: columns.busyWatts,
    isVipVm: columns.isVipVm,
  }
}

export type Plan = (batch: Problem) => Outcome
type Dispatch = (task: number, vm: number) => void

function carryOut(
  { assignment, order }: Outcome,
  tasks: number[],
  vms: Int32Array,
  cloud: Cloud,
  dispatch: Dispatch,
): void {
  for (let rank = 0; rank < order.length; rank++) {
    const index = order[rank]
    const vm: number | undefined = vms[assignment[index]]
    const isWaiting = cloud.waiting.has(tasks[index])
    if (!isWaiting || vm === undefined) {
      const reason = isWaiting
        ? `task ${index} was given VM ${assignment[index]}; ${thereAre(vms.length, 'VM')}`
        : `the order names task ${index}, which it named before or which does not exist`
      throw new RuleViolation(`in the batch at ${cloud.now} s, ${reason}`)
    }
    dispatch(tasks[index], vm)
  }
}

/** The waiting tasks as a static problem, with the run's number for each of its tasks and VMs. */
export interface Batch {
  problem: Problem
  tasks: number[]
  vms: Int32Array
}

/** Each call of the result gives the present batch, unless no task waits or no VM is up. */
export function batchesOf(problem: Problem, cloud: Cloud): () => Batch | undefined {
  const { arrivalOrder } = cloud
  const arrivalRanks = sortedIndices(arrivalOrder)
  let fleet = liveFleet(problem, cloud)
  return () => {
    if (cloud.waiting.size === 0 || cloud.upCount === 0) return undefined
    if (fleet.version !== cloud.fleetVersion) fleet = liveFleet(problem, cloud)
    let tasks = cloud.waiting.toArray()
    if (tasks.length > 1) {
      const [waiting, order] = [tasks, sortedIndices(tasks.map((task) => arrivalRanks[task]))]
      tasks = waiting.map((_, at) => waiting[order[at]])
    }
    return { problem: batchProblem(problem, tasks, fleet, cloud), tasks, vms: fleet.vms }
  }
}

/** Each call of the result has the present batch planned, and passes its tasks on in the plan's order. */
function batchPlanner(problem: Problem, cloud: Cloud, plan: Plan): (dispatch: Dispatch) => void {
  const presentBatch = batchesOf(problem, cloud)
  return (dispatch) => {
    const batch = presentBatch()
    if (batch) carryOut(plan(batch.problem), batch.tasks, batch.vms, cloud, dispatch)
  }
}

/** Like `batchPlanner`, but plans only as many of the tasks, from the head of the line, as can matter. */
function headPlanner(problem: Problem, cloud: Cloud, plan: Plan, line: LineByLength): (dispatch: Dispatch) => void {
  let fleet = liveFleet(problem, cloud)
  return (dispatch) => {
    if (fleet.version !== cloud.fleetVersion) fleet = liveFleet(problem, cloud)
    for (const tasks: number[] = []; !line.isEmpty;) {
      line.extend(tasks)
      const outcome = plan(batchProblem(problem, tasks, fleet, cloud))
      if (line.isEmpty || settlesNextStarts(outcome, fleet.vms, cloud))
        return carryOut(outcome, tasks, fleet.vms, cloud, dispatch)
    }
  }
}

/** A planner that a policy calls. Every batch tells it all, so it cannot lose track. */
export function plannerAdviser(problem: Problem, cloud: Cloud, plan: Plan): Adviser {
  const planWaiting = batchPlanner(problem, cloud, plan)
  return {
    advise() {
      const dispatches: MappingDispatch[] = []
      planWaiting((task, vm) => dispatches.push({ task, vm }))
      return dispatches
    },
    review: () => true,
  }
}

/**
 * Lets a planner take part: at each decision, the unstarted tasks become a static problem for it.
 * An immediate rule gets only those that it has not queued.
 */
export function batchDecider(
  problem: Problem,
  plan: Plan,
  { immediate, takesFirst }: MappingPlanner<ParamValues>,
): Decider {
  const { isTimeShared, batchSeconds } = problem.dynamics ?? {}
  const keepsQueues = immediate === true || problem.dynamics?.keepsQueues
  // While no VM is free, such a plan would be replaced before any of it took effect.
  const isAlwaysReplaced = !keepsQueues && !isTimeShared && !batchSeconds
  return (cloud) => {
    const lengths = isAlwaysReplaced && problem.lengthMI
    const line = lengths && takesFirst && new LineByLength(lengths, cloud.arrivalOrder, takesFirst)
    const planWaiting = line ? headPlanner(problem, cloud, plan, line) : batchPlanner(problem, cloud, plan)
    const dispatch: Dispatch = (task, vm) => cloud.dispatch(task, vm)
    return () => {
      if (!keepsQueues) for (let vm = 0; cloud.queuedCount > 0; vm++) cloud.recall(vm)
      if (line) line.add(cloud.news.tasks)
      if (!isAlwaysReplaced || cloud.runningCount !== cloud.upCount) planWaiting(dispatch)
    }
  }
}
