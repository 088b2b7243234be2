import { rowNames } from '../../data/table'
import type { Explainer } from '../why/explainer'
import { ItemNamer } from '../why/wording'
import { LISTED_REQUESTS, START_NOTHING } from './choices'
import { boundedSlowdown } from './metrics'
import { type Outcome, type Problem, releaseOf } from './problem'
import { acceptedLeases, leaseSpans } from './spans'

export default {
  itemNoun: 'lease',
  laneNoun: 'node',
  choiceNamer(_, { workload }) {
    const names = new ItemNamer('lease', rowNames(workload))
    return (lease) => (lease === START_NOTHING ? 'none' : names.one(lease))
  },
  predicate(lease, choice, name) {
    if (choice === lease) return 'starts'
    return choice === START_NOTHING ? 'goes on waiting' : `goes on waiting, and ${name} starts in its place`
  },
  choiceTexts: ({ workload: { columns } }) =>
    Object.fromEntries(
      Object.entries({ User: columns.user, Group: columns.group }).filter(
        (entry): entry is [string, string[]] => Array.isArray(entry[1]) && entry[1].some(Boolean),
      ),
    ),
  maxOptions: LISTED_REQUESTS,
  blocksAcrossLanes: true,
  takesAnyLanes: true,
  originSeconds: (problem, outcome) => acceptedLeases(problem, outcome).firstSubmit,
  readiness: (problem) => (lease) => ({ seconds: releaseOf(problem, lease) }),
  parts(problem, outcome) {
    const { finish } = leaseSpans(problem, outcome)
    const values = new Float64Array(finish.length).fill(NaN)
    for (const lease of acceptedLeases(problem, outcome).bestEffort)
      values[lease] = boundedSlowdown(problem, lease, finish[lease])
    return { metric: 'meanBoundedSlowdownBE', quantity: { label: 'Bounded slowdown' }, of: 'item', values }
  },
} satisfies Explainer<Problem, Outcome>
