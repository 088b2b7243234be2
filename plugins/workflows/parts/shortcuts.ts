// Faster ways to the plans of the rules that compare all ready tasks at each step.
import {
  medianTimes,
  sortedIndices,
  staticLevels,
  tasksByDepth,
  WorkflowPlanBuilder,
  type WorkflowProblem,
  type WritableWorkflowPlan,
} from 'schedlab/plugin'
import { BoundTree, type KeyOf } from './bound-tree'
import { leastIndex } from './least'

/** Far more than rounding can add to a sum of three. */
const SLACK = 1e-14

interface Appender {
  readonly builder: WorkflowPlanBuilder
  /** When each core is free. The keys read it too often to ask the builder. */
  readonly freeAt: Float64Array
  /** Puts the task after all that the core of least key has. */
  append(task: number, keyOn: (core: number) => number): void
}

function appender(problem: WorkflowProblem): Appender {
  const builder = new WorkflowPlanBuilder(problem)
  const freeAt = new Float64Array(problem.coreCount)
  const append = (task: number, keyOn: (core: number) => number): void => {
    const core = builder.append(task, leastIndex(freeAt.length, keyOn))
    freeAt[core] = builder.freeAt(core)
  }
  return { builder, freeAt, append }
}

/** With a sign of 1 the task of each depth that can end first goes first, and with -1 the one that ends last. */
function byEarliestFinish(problem: WorkflowProblem, sign: 1 | -1): WritableWorkflowPlan {
  const { builder, freeAt, append } = appender(problem)
  const keyOf: KeyOf = (figures) => {
    let earliest = Infinity
    for (let core = 0; core < freeAt.length; core++)
      earliest = Math.min(earliest, Math.max(sign * figures[2 * core], freeAt[core]) + sign * figures[2 * core + 1])
    return sign * earliest
  }
  for (const tasks of tasksByDepth(problem)) {
    const unplaced = new BoundTree()
    for (const task of tasks) {
      const figures: number[] = []
      for (let core = 0; core < freeAt.length; core++)
        figures.push(sign * builder.readyTime(task, core), sign * builder.time(task, core))
      unplaced.add(task, figures)
    }
    while (!unplaced.isEmpty) {
      const task = unplaced.takeLeast(keyOf)
      append(task, (core) => builder.appendFinish(task, core))
    }
  }
  return builder.plan()
}

export const quickMinMin = (problem: WorkflowProblem): WritableWorkflowPlan => byEarliestFinish(problem, 1)
export const quickMaxMin = (problem: WorkflowProblem): WritableWorkflowPlan => byEarliestFinish(problem, -1)

/** Calls `admit` for each entry now, and gives a function that does so for the children that a placed task makes ready. */
function admitting(problem: WorkflowProblem, admit: (task: number) => void): (placed: number) => void {
  const parentsLeft = new Int32Array(problem.taskCount).map((_, task) => problem.parents(task).length)
  parentsLeft.forEach((count, task) => count === 0 && admit(task))
  return (placed) => problem.children(placed).forEach((child) => --parentsLeft[child] === 0 && admit(child))
}

export function quickEtf(problem: WorkflowProblem): WritableWorkflowPlan {
  const { builder, freeAt, append } = appender(problem)
  // The tree's items are ranks by level, so that it breaks ties as the rule does.
  const byLevel = sortedIndices(staticLevels(problem, medianTimes(problem)), 'descending')
  const ranks = sortedIndices(byLevel)
  const ready = new BoundTree()
  const admitAfter = admitting(problem, (task) =>
    ready.add(
      ranks[task],
      Array.from(freeAt, (_, core) => builder.readyTime(task, core)),
    ),
  )
  const earliestStart: KeyOf = (readyTimes) => {
    let earliest = Infinity
    for (let core = 0; core < freeAt.length; core++)
      earliest = Math.min(earliest, Math.max(readyTimes[core], freeAt[core]))
    return earliest
  }
  while (!ready.isEmpty) {
    const task = byLevel[ready.takeLeast(earliestStart)]
    const start = earliestStart(Array.from(freeAt, (_, core) => builder.readyTime(task, core)))
    append(task, (core) => (builder.appendStart(task, core) === start ? builder.time(task, core) : Infinity))
    admitAfter(task)
  }
  return builder.plan()
}

export function quickDls(problem: WorkflowProblem): WritableWorkflowPlan {
  const { builder, freeAt, append } = appender(problem)
  const medians = medianTimes(problem)
  const levels = staticLevels(problem, medians)
  const lossOn = (task: number, core: number): number => builder.time(task, core) - medians[task]
  const ready = new BoundTree()
  const admitAfter = admitting(problem, (task) => {
    const figures = [-levels[task]]
    for (let core = 0; core < freeAt.length; core++) {
      const loss = lossOn(task, core)
      figures.push(builder.readyTime(task, core), loss, loss - levels[task] - SLACK * (Math.abs(loss) + levels[task]))
    }
    ready.add(task, figures)
  })
  // The greatest dynamic level, negated. The first sum rounds as the rule does. The second is just below it for one
  // task, and bounds many far better, because it keeps each task's level and loss together.
  const keyOf: KeyOf = (figures) => {
    let least = Infinity
    for (let core = 0, at = 1; core < freeAt.length; core++, at += 3) {
      const start = Math.max(figures[at], freeAt[core])
      least = Math.min(least, Math.max(start + figures[0] + figures[at + 1], start * (1 - SLACK) + figures[at + 2]))
    }
    return least
  }
  while (!ready.isEmpty) {
    const task = ready.takeLeast(keyOf)
    append(task, (core) => builder.appendStart(task, core) - levels[task] + lossOn(task, core))
    admitAfter(task)
  }
  return builder.plan()
}
