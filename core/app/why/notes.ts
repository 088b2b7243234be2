// What the decisions of each kind of scheduler mean, and what follows when one is changed.
import { formatNumber } from '../../base/format'
import { EXPLAINERS } from '../../models/why/explainer'
import type { DecisionBasis } from '../../models/why/explanation'
import type { Replay } from './replay'
import type { Subject } from './subject'

const BASIS_NOTES: Record<DecisionBasis, string> = {
  policy: 'The scheduler was asked as time passed. Each decision shows the state that it was given.',
  batches:
    'The planner was given the waiting tasks as a batch, again and again. A decision is the last plan for a task before ' +
    'it started, shown after the tasks ahead of it in that plan.',
  builder:
    'The planner saw the whole problem at once, and built its plan step by step. Each decision shows the plan as it ' +
    'stood then.',
  plan:
    'The planner saw the whole problem at once, and gave a whole plan. The plan is read step by step here: these ' +
    'options are not ones that the planner is known to have weighed.',
  timeline: 'Only the finished schedule is known, so its starts stand for the decisions, and they have no options.',
}

/** A run's hash covers neither its metrics nor why it failed, so a replay can differ in those. */
function departureOf({ model, stored }: Subject, { reason, metrics }: Replay): string | undefined {
  if (!stored) return undefined
  const since = stored.revisionNote ? `, and ${stored.revisionNote}` : ''
  if (reason !== stored.reason)
    return `This replay fails otherwise than the run did${since}. The run's reason was: ${stored.reason}`
  const changes = model.metrics.flatMap(({ key, label }) => {
    const [then, now] = [stored.metrics[key], metrics[key]]
    if (typeof then !== 'number' || typeof now !== 'number' || then === now) return []
    return `${label} is ${formatNumber(now)} here, and ${formatNumber(then)} there`
  })
  return changes.length > 0
    ? `This replay is measured otherwise than the stored run${since}. ${changes.join('; ')}.`
    : undefined
}

export function basisNoteOf(subject: Subject, replay: Replay): string {
  const { basis, steps, placeInFront: place } = replay
  return [
    steps.item.length === 0 ? 'It left no decisions to show.' : BASIS_NOTES[basis],
    basis !== 'timeline' && EXPLAINERS.get(subject.model.id)?.noteOn?.(subject.request.problem),
    place !== undefined &&
      `This is ${place === 0 ? 'the first schedule' : `the schedule at index ${place}`} of its front.`,
    departureOf(subject, replay),
  ]
    .filter(Boolean)
    .join(' ')
}

const OWN_BOOKS = 'Whatever it keeps in variables of its own still reflects its own choice.'

export const WHAT_IF_NOTES = {
  policy: `The scheduler carried on from the changed state, and took every later decision anew. ${OWN_BOOKS}`,
  batches: 'The rest of that batch stayed as planned, and every later batch was planned anew.',
  builder: `The planner's builder took the change, and the planner went on from there. ${OWN_BOOKS}`,
  plan:
    'A finished plan cannot be carried on, so the planner was not asked again. Everything else keeps its machine and ' +
    'its order, and only times move.',
}
