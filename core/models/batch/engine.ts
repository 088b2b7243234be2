import { type BatchPlan, type BatchSchedule, type BatchShape, indices, type ParamValues } from '../../api'
import { copyNumbers, describeValue, isList, type Participant, RuleViolation } from '../engine'
import { frontPlanner, objectiveKeys } from '../front-planner'
import { check } from './check'
import { Decoders } from './decoders'
import { measure } from './metrics'
import { pluginView } from './plugin-view'
import type { Outcome, Problem } from './problem'

function toOutcome(answer: unknown, jobCount: number, decoders: () => Decoders): Outcome {
  const plan = (isList(answer) ? { vm: answer } : answer) as BatchPlan | null | undefined
  if (!plan?.vm) {
    throw new RuleViolation(
      `schedule must return { vm, start }, { vm, order } or each job's VM, not ${describeValue(answer)}`,
    )
  }
  const vm = copyNumbers(plan.vm, 'vm', jobCount, 'job')
  const start = plan.start
    ? copyNumbers(plan.start, 'start', jobCount, 'job')
    : decoders().decode(plan.order ?? indices(jobCount), vm, false).start
  return plan.finish ? { vm, start, finish: copyNumbers(plan.finish, 'finish', jobCount, 'job') } : { vm, start }
}

const isDecoded = (key: string): key is 'makespan' | 'energyWh' | 'fitness' =>
  ['makespan', 'energyWh', 'fitness'].includes(key)

export default function drive(problem: Problem, participant: Participant<BatchShape<ParamValues>>): Outcome {
  const { scheduler, context, helper } = participant
  if (typeof scheduler.schedule !== 'function') throw new TypeError('a batch scheduler needs a schedule function')
  const view = pluginView(problem)
  let made: Decoders | undefined
  const decoders = (): Decoders => (made ??= new Decoders(problem, view))
  let latest: BatchSchedule | undefined
  let isLatestScored = false
  const counted = (decode: (all: Decoders) => BatchSchedule): BatchSchedule => {
    context.budget.spend(1)
    isLatestScored = false
    return (latest = decode(decoders()))
  }
  const isLatest = (plan: unknown): plan is BatchSchedule => latest !== undefined && plan === latest
  const fronts = frontPlanner(problem, participant, {
    toOutcome: (plan) => toOutcome(plan, view.jobCount, decoders),
    check,
    measure,
    quickScorer: (_, keys) =>
      keys.every(isDecoded) ? (plan) => (isLatest(plan) ? keys.map((key) => plan[key]) : undefined) : undefined,
    isPaidFor(plan) {
      if (isLatestScored || !isLatest(plan)) return false
      return (isLatestScored = true)
    },
  })
  const answer = scheduler.schedule(view, {
    ...context,
    evaluate: (genome, options) => counted((all) => all.evaluate(genome, options)),
    fara: (order, availability, options) => counted((all) => all.fara(order, availability, options)),
    decode: (order, vm, options) => counted((all) => all.decode(order, vm, Boolean(options?.strict))),
    decodeGreedily: (order) => counted((all) => all.decodeGreedily(order)),
    objectives: objectiveKeys(participant),
    score: fronts.score,
    planWith(id, params) {
      const { vm, start } = drive(problem, helper(id, params))
      return { vm: new Int32Array(vm), start }
    },
  })
  return fronts.outcomeOf(answer)
}
