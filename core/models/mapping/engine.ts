import {
  indices,
  type MappingContext,
  type MappingSearchContext,
  type MappingPlan,
  type MappingPlanner,
  type MappingPolicy,
  type MappingShape,
  type ParamValues,
  type WritableMappingPlan,
} from '../../api'
import { copyNumbers, describeValue, isList, type Participant, RuleViolation } from '../engine'
import { batchDecider } from './dynamic/batches'
import { policyDecider } from './dynamic/policy'
import { simulate } from './dynamic/simulate'
import { searchContext } from './evaluator'
import { pluginView } from './plugin-view'
import { type AnyOutcome, BACKLOG, type Outcome, type Problem } from './problem'

type Player = Participant<MappingShape<ParamValues>>

function toOutcome(answer: unknown, taskCount: number): Outcome {
  const plan = (isList(answer) ? { assignment: answer } : answer) as MappingPlan | null | undefined
  if (!plan?.assignment) {
    throw new RuleViolation(
      `schedule must return each task's VM or { assignment, order }, not ${describeValue(answer)}`,
    )
  }
  return {
    assignment: copyNumbers(plan.assignment, 'the assignment', taskCount, 'task'),
    order: plan.order ? copyNumbers(plan.order, 'the order', taskCount, 'task') : new Float64Array(indices(taskCount)),
  }
}

/** What a scheduler that another one called did on a static problem, where nothing is ever lost. */
function toPlan(outcome: AnyOutcome): WritableMappingPlan {
  if ('assignment' in outcome)
    return { assignment: new Int32Array(outcome.assignment), order: new Int32Array(outcome.order) }
  const order = outcome.task.filter((task) => task !== BACKLOG)
  const assignment = new Int32Array(order.length)
  outcome.task.forEach((task, attempt) => {
    if (task !== BACKLOG) assignment[task] = outcome.vm[attempt]
  })
  return { assignment, order }
}

/** Gives a function that has the planner solve static problems, one after another, with one context. */
function plannerOf({ scheduler, context, helper }: Player): (problem: Problem) => Outcome {
  let current: Problem
  let search: MappingSearchContext<ParamValues> | undefined
  const fullContext: MappingContext<ParamValues> = {
    evaluate: (assignment) => (search ??= searchContext(current, context)).evaluate(assignment),
    evaluator: (objective) => (search ??= searchContext(current, context)).evaluator(objective),
    planWith: (id, params) => toPlan(drive(current, helper(id, params))),
    ...context, // last, because members after a spread take microseconds each
  }
  return (problem) => {
    current = problem
    search = undefined
    return toOutcome(
      (scheduler as MappingPlanner<ParamValues>).schedule(pluginView(problem), fullContext),
      problem.taskCount,
    )
  }
}

export default function drive(problem: Problem, participant: Player): AnyOutcome {
  const { scheduler, context } = participant
  const isPolicy = typeof scheduler.decide === 'function'
  if (isPolicy === (typeof scheduler.schedule === 'function')) {
    throw new TypeError('a mapping scheduler needs a schedule function or a decide function, and not both')
  }
  if (isPolicy) return simulate(problem, policyDecider(problem, scheduler as MappingPolicy<ParamValues>, context))
  if (!problem.dynamics) return plannerOf(participant)(problem)

  // A search gets its whole budget for each batch.
  const hasBudget = 'evaluations' in context.params || 'seconds' in context.params
  const planAfresh = (batch: Problem): Outcome => plannerOf(participant.withFreshBudget())(batch)
  return simulate(problem, batchDecider(problem, hasBudget ? planAfresh : plannerOf(participant)))
}
