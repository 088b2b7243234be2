import { indices, type MappingProblem, sortedIndices, type WritableMappingPlan } from 'schedlab/plugin'
import { sizesOf } from './pickers'
import { subproblem } from './subproblem'

/** Below this many tasks, all that is known of them fits the processor's cache. */
const LARGE_TASK_COUNT = 50_000

function pick(values: Float64Array, places: Int32Array): Float64Array {
  const picked = new Float64Array(places.length)
  for (let at = 0; at < places.length; at++) picked[at] = values[places[at]]
  return picked
}

function withTaskNumbers({ assignment, order }: WritableMappingPlan, tasks: Int32Array): WritableMappingPlan {
  const plan = { assignment: new Int32Array(tasks.length), order }
  for (let rank = 0; rank < tasks.length; rank++) {
    plan.assignment[tasks[rank]] = assignment[rank]
    order[rank] = tasks[order[rank]]
  }
  return plan
}

/**
 * Gives what `plan(problem)` gives, for a rule that takes tasks by length. On a large uniform problem it
 * first numbers the tasks in that order: jumping about in memory would take half of the time.
 */
export function planByLength(
  problem: MappingProblem,
  direction: 'ascending' | 'descending',
  plan: (problem: MappingProblem) => WritableMappingPlan,
): WritableMappingPlan {
  if (problem.kind === 'etc' || problem.taskCount < LARGE_TASK_COUNT) return plan(problem)
  const sizes = sizesOf(problem)
  const tasks = sortedIndices(sizes, direction)
  const lengths = pick(sizes, tasks)
  const size = (task: number): number => lengths[task]
  const sorted = { ...subproblem(problem, tasks, indices(problem.vmCount)), size, work: size }
  return withTaskNumbers(plan(sorted), tasks)
}
