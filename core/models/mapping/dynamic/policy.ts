import type { MappingDispatch, MappingPolicy, MappingPolicyContext, MappingShape, ParamValues } from '../../../api'
import { describeValue, type Participant, RuleViolation } from '../../engine'
import type { Problem } from '../problem'
import { type Adviser, Advisers } from './advisers'
import { type Plan, plannerAdviser } from './batches'
import type { Cloud } from './cloud'
import type { Decider } from './simulate'
import { stateView } from './state-view'

export type Player = Participant<MappingShape<ParamValues>>

/** What the policies of one run share. */
interface Stage {
  problem: Problem
  cloud: Cloud
  /** Undefined for a policy. `renew` gives the same scheduler with its whole budget again. */
  planOf(player: Player, renew: () => Player): Plan | undefined
}

/** A copy, so that the plugin cannot change it once it is checked. */
function copyDispatches(answer: unknown, nowSeconds: number): MappingDispatch[] {
  if (!Array.isArray(answer)) {
    throw new RuleViolation(`decide must return a list of { task, vm }, not ${describeValue(answer)}`)
  }
  const copy = new Array<MappingDispatch>(answer.length)
  for (let index = 0; index < copy.length; index++) {
    const { task, vm } = answer[index] ?? {}
    if (typeof task !== 'number' || typeof vm !== 'number') {
      const given = describeValue(answer[index])
      throw new RuleViolation(`at ${nowSeconds} s a dispatch must be { task, vm } with two numbers, not ${given}`)
    }
    copy[index] = { task, vm }
  }
  return copy
}

function refusal({ task, vm }: MappingDispatch, { now, waiting, machines }: Cloud): RuleViolation {
  if (!waiting.has(task)) return new RuleViolation(`at ${now} s it dispatched task ${task}, which is not waiting`)
  const flaw = machines[vm] ? ', which is down' : `; there are ${machines.length}`
  return new RuleViolation(`at ${now} s task ${task} was given VM ${vm}${flaw}`)
}

function startPolicy(
  stage: Stage,
  { scheduler, context, helper }: Player,
  newTasks: () => number[],
): { decide(): MappingDispatch[]; advisers: Advisers } {
  const { problem, cloud, planOf } = stage
  const state = stateView(problem, cloud, newTasks)
  const advisers = new Advisers((id, params) => {
    const player = helper(id, params)
    const plan = planOf(player, () => helper(id, params))
    return plan ? plannerAdviser(problem, cloud, plan) : policyAdviser(stage, player)
  })
  const fullContext: MappingPolicyContext<ParamValues> = {
    decideWith: (id, params) => advisers.ask(id, params),
    ...context,
  }
  return {
    decide() {
      state.now = cloud.now
      return copyDispatches((scheduler as MappingPolicy<ParamValues>).decide(state, fullContext), cloud.now)
    },
    advisers,
  }
}

const areEqual = (a: readonly MappingDispatch[], b: readonly MappingDispatch[]): boolean =>
  a.length === b.length && a.every(({ task, vm }, index) => task === b[index].task && vm === b[index].vm)

/** A policy may keep its own queue, which is right only while it hears of every new task and is always followed. */
function policyAdviser(stage: Stage, player: Player): Adviser {
  const { waiting, newTasks } = stage.cloud
  let isFresh = true
  let advice: MappingDispatch[] | undefined
  const { decide, advisers } = startPolicy(stage, player, () => (isFresh ? waiting.toArray() : newTasks.slice()))
  return {
    advise: () => (advice ??= decide()).map(({ task, vm }) => ({ task, vm })),
    review(carriedOut) {
      const isOnTrack = advice ? areEqual(advice, carriedOut) : newTasks.length + carriedOut.length === 0
      advisers.review(carriedOut)
      isFresh &&= !advice
      advice = undefined
      return isOnTrack
    },
  }
}

export function policyDecider(problem: Problem, player: Player, planOf: Stage['planOf']): Decider {
  return (cloud) => {
    const { decide, advisers } = startPolicy({ problem, cloud, planOf }, player, () => cloud.newTasks.slice())
    return () => {
      const dispatches = decide()
      for (let index = 0; index < dispatches.length; index++) {
        const { task, vm } = dispatches[index]
        if (!(cloud.waiting.has(task) && cloud.machines[vm]?.speed > 0)) throw refusal(dispatches[index], cloud)
        cloud.dispatch(task, vm)
      }
      if (!advisers.isEmpty) advisers.review(dispatches)
    }
  }
}
