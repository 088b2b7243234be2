import { invalidIf, isIndex } from '../judging'
import type { Violation } from '../model'
import { replay } from './dynamic/replay'
import type { AnyOutcome, Outcome, Problem } from './problem'

function missingVm(assignment: Float64Array, vmCount: number): string | undefined {
  for (let task = 0; task < assignment.length; task++) {
    if (!isIndex(assignment[task], vmCount))
      return `task ${task} was given VM ${assignment[task]}; there are ${vmCount}`
  }
  return undefined
}

function flawInOrder(order: Float64Array): string | undefined {
  const isDispatched = new Uint8Array(order.length)
  for (let rank = 0; rank < order.length; rank++) {
    const task = order[rank]
    if (!isIndex(task, order.length)) return `the order names task ${task}; there are ${order.length}`
    if (isDispatched[task]) return `the order names task ${task} twice`
    isDispatched[task] = 1
  }
  return undefined
}

function brokenRule({ taskCount, vmCount, dynamics }: Problem, { assignment, order }: Outcome): string | undefined {
  if (dynamics) return 'a plan without times does not answer a dynamic problem'
  if (assignment.length !== taskCount) return `the assignment has ${assignment.length} entries for ${taskCount} tasks`
  if (order.length !== taskCount) return `the order has ${order.length} entries for ${taskCount} tasks`
  return missingVm(assignment, vmCount) ?? flawInOrder(order)
}

export function check(problem: Problem, outcome: AnyOutcome): Violation | undefined {
  return invalidIf('assignment' in outcome ? brokenRule(problem, outcome) : replay(problem, outcome).brokenRule)
}
