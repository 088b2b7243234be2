import type { MetricSpec } from '../models/model'
import type { Results } from './statistics/dependence'
import { type Duel, duelsAgainst, testCountOf } from './duels'
import { byFamily, type Evidence, gatherEvidence, type Sample } from './evidence'
import { type Friedman, friedmanTest } from './statistics/friedman'
import { isSame } from './statistics/ranks'
import { summarise, type Summary } from './statistics/summary'

export interface Contender extends Sample {
  /** From 1, shared on a tie. */
  rank: number
  /** Friedman's mean rank over the families. */
  meanRank: number
  /** Its values on the comparison's `scale`. */
  scores: number[]
  /** The summary of its scores, with each family averaged first. */
  summary: Summary
}

export interface Comparison extends Omit<Evidence, 'samples'> {
  metric: MetricSpec
  /** True over several scenarios, whose values are not on one scale. */
  isNormalised: boolean
  /** What scores and summaries measure. */
  scale: { label: string; unit: string; definition: string }
  /** Best first: by mean within a scenario, and by mean rank across scenarios. */
  contenders: Contender[]
  /** The baseline that was asked for if it can be compared, else the leader. */
  reference: string | undefined
  isBaselineChosen: boolean
  readonly duels: Duel[]
  /** The number of tests that Holm's correction covers. */
  testCount: number
  friedman?: Omit<Friedman, 'meanRanks'>
}

interface Scaled extends Pick<Comparison, 'scale'> {
  scores: number[][]
  /** Lower when better, and comparable between the instances of a family. */
  costs: number[][]
}

// These two change copies in place, since `map` would make an object of each number.
function inSizes(costs: number[], sizes: Float64Array): number[] {
  const shares = costs.slice()
  for (let at = 0; at < costs.length; at++) shares[at] /= sizes[at] || 1
  return shares
}

function percentsBehind(costs: number[], bests: Float64Array, sizes: Float64Array): number[] {
  const percents = costs.slice()
  for (let at = 0; at < costs.length; at++)
    percents[at] = isSame(costs[at], bests[at]) ? 0 : (100 * (costs[at] - bests[at])) / sizes[at]
  return percents
}

/** `costs` are lower when better. The best is the yardstick, unless it is zero somewhere. */
function behindBest(costs: number[][], metric: MetricSpec): Scaled {
  const [bests, largest] = [new Float64Array(costs[0]), new Float64Array(costs[0].length)]
  for (const own of costs) {
    for (let at = 0; at < own.length; at++) {
      if (own[at] < bests[at]) bests[at] = own[at]
      largest[at] = Math.max(largest[at], Math.abs(own[at]))
    }
  }
  const hasZero = bests.includes(0)
  const sizes = hasZero ? largest : bests.map(Math.abs)
  const [best, yardstick] = [
    metric.better === 'neither' ? 'least' : 'best',
    hasZero ? 'the largest value' : 'that value',
  ]
  return {
    scale: {
      label: `${metric.label}, distance from the ${best}`,
      unit: hasZero ? '% of the largest' : '%',
      definition: `How far a scheduler is from the ${best} value that any reached on the same instance, in percent of ${yardstick}.`,
    },
    costs: costs.map((own) => inSizes(own, sizes)),
    scores: costs.map((own) => percentsBehind(own, bests, sizes)),
  }
}

/**
 * All that the runs say about one metric; `docs/statistics.md` gives the rules. `isUsersChoice` is false for a baseline
 * that was picked for leading elsewhere.
 */
export function compare(results: Results, metric: MetricSpec, baseline?: string, isUsersChoice = true): Comparison {
  const evidence = gatherEvidence(results, metric.key)
  const { samples, ...counts } = evidence
  const sign = metric.better === 'higher' ? -1 : 1
  const ownCosts = samples.map(({ values }) => (sign > 0 ? values : values.map((value) => -value)))
  const isOverInstances = evidence.unit === 'instance' && samples.length > 0
  const isNormalised =
    isOverInstances && samples.length > 1 && samples[0].runs.some((run, _, runs) => run.scenario !== runs[0].scenario)
  const { scale, scores, costs } = isNormalised
    ? behindBest(ownCosts, metric)
    : { scale: metric, scores: samples.map(({ values }) => values), costs: ownCosts }
  const summaries = scores.map((own) => summarise(byFamily(evidence, own)))
  const { meanRanks, ...friedman } = friedmanTest(
    isOverInstances
      ? costs.map((own) => byFamily(evidence, own))
      : samples.length > 0
        ? summaries.map(({ mean }) => [sign * mean])
        : [[]],
  )
  const keys = isNormalised ? meanRanks : summaries.map(({ mean }) => sign * mean)
  const contenders = samples
    .map((sample, index): Contender => ({
      ...sample,
      rank: 1 + keys.filter((key) => key < keys[index] && !isSame(key, keys[index])).length,
      meanRank: meanRanks[index],
      scores: scores[index],
      summary: summaries[index],
    }))
    .sort((a, b) => a.rank - b.rank)

  const hasWinner = metric.better !== 'neither'
  const chosen = contenders.find(({ variant }) => variant === baseline)
  const reference = hasWinner ? (chosen ?? contenders.at(0)) : undefined
  const isBaselineChosen = chosen !== undefined && isUsersChoice
  const ordered = { ...evidence, samples: contenders }
  let duels: Duel[] | undefined
  return {
    ...counts,
    metric,
    isNormalised,
    scale,
    contenders,
    reference: reference?.variant,
    isBaselineChosen,
    // Charts compare each scenario apart and need only the summaries, so the tests wait until they are asked for.
    get duels() {
      return (duels ??= reference ? duelsAgainst(ordered, reference, metric, isBaselineChosen) : [])
    },
    testCount: reference ? testCountOf(ordered, isBaselineChosen ? chosen : undefined) : 0,
    friedman:
      isOverInstances && evidence.observationCount > 1 && hasWinner && samples.length > 2 ? friedman : undefined,
  }
}

/** 100 · (other − baseline) / baseline: the percentage improvement rate. It has no value over a baseline of zero. */
export function percentDifference(other: number, baseline: number): number | null {
  if (isSame(other, baseline)) return 0
  return baseline === 0 ? null : (100 * (other - baseline)) / Math.abs(baseline)
}
