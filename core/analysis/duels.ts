import type { MetricSpec } from '../models/model'
import type { Evidence, Sample } from './evidence'
import { holm } from './statistics/holm'
import { isSame } from './statistics/ranks'
import { steadyMean } from './statistics/summary'
import { rankSumTest, signedRankTest, type TestResult } from './statistics/wilcoxon'

export const SIGNIFICANCE_LEVEL = 0.05
/** With more schedulers than this, pairs without the reference are counted but not tested. */
const MAX_FULLY_TESTED = 24

export type TestName = 'paired signed-rank' | 'rank-sum' | 'one-sample signed-rank' | 'none'

/** One scheduler against the reference, seen from the scheduler's side. */
export interface Duel {
  variant: string
  /** `none` between two deterministic schedulers on one instance, where the difference is simply a fact. */
  test: TestName
  p: number | null
  adjustedP: number | null
  /** The rank-biserial correlation; positive when the scheduler is the better. */
  effect: number | null
  outcome: 'better' | 'worse' | 'equal' | 'unclear'
  /** Families of instances, or the one instance with its seeds averaged. */
  wins: number
  ties: number
  losses: number
}

/** A difference in shares of the pair's size, so that large instances do not drown small ones. */
const relativeDifference = (a: number, b: number): number =>
  isSame(a, b) ? 0 : (2 * (a - b)) / (Math.abs(a) + Math.abs(b))

function testFor({ isPaired }: Evidence, a: Sample, b: Sample): TestName {
  if (isPaired) return 'paired signed-rank'
  if (a.isDeterministic && b.isDeterministic) return 'none'
  return a.isDeterministic || b.isDeterministic ? 'one-sample signed-rank' : 'rank-sum'
}

/** One for each family. Gains and losses that cancel within one are a tie. */
function pairedDifferences({ families: { places, ends } }: Evidence, a: Sample, b: Sample): Float64Array {
  const differences = new Float64Array(ends.length)
  for (let family = 0, start = 0; family < ends.length; start = ends[family++]) {
    let total = 0
    for (let at = start; at < ends[family]; at++)
      total += relativeDifference(a.values[places[at]], b.values[places[at]])
    differences[family] = isSame(1 + total, 1) ? 0 : total / (ends[family] - start)
  }
  return differences
}

function runTest(evidence: Evidence, a: Sample, b: Sample): TestResult {
  if (evidence.isPaired) return signedRankTest(pairedDifferences(evidence, a, b))
  if (testFor(evidence, a, b) === 'rank-sum') return rankSumTest(a.values, b.values)
  return signedRankTest(a.values.flatMap((x) => b.values.map((y) => (isSame(x, y) ? 0 : x - y))))
}

/**
 * How many tests Holm's correction covers. A baseline that the user chose meets each rival once. A leader was picked by
 * the data, so any pair could have been the one reported, and all of them count.
 */
export function testCountOf(evidence: Evidence, baseline: Sample | undefined): number {
  const { isPaired, samples } = evidence
  if (baseline) return samples.filter((one) => one !== baseline && testFor(evidence, one, baseline) !== 'none').length
  const pairsOf = (count: number): number => (count * (count - 1)) / 2
  return pairsOf(samples.length) - (isPaired ? 0 : pairsOf(samples.filter((one) => one.isDeterministic).length))
}

/** Every other scheduler against `reference`, in the order of the samples. */
export function duelsAgainst(evidence: Evidence, reference: Sample, metric: MetricSpec, isChosen: boolean): Duel[] {
  const { isPaired, samples } = evidence
  const rivals = samples.filter((sample) => sample !== reference)
  const tested = rivals.filter((rival) => testFor(evidence, rival, reference) !== 'none')
  const results = tested.map((rival) => runTest(evidence, rival, reference))
  // Another pair's test matters only if its p is the smaller, and thousands of instances often leave none smaller.
  const mayMatter = !isChosen && samples.length <= MAX_FULLY_TESTED && results.some(({ p }) => p !== 0)
  const amongRivals = (mayMatter ? rivals : []).flatMap((a, index) =>
    rivals.slice(index + 1).flatMap((b) => (testFor(evidence, a, b) === 'none' ? [] : [runTest(evidence, a, b)])),
  )
  const adjusted = holm(
    [...results, ...amongRivals].map(({ p }) => p),
    testCountOf(evidence, isChosen ? reference : undefined),
  )
  const sign = metric.better === 'higher' ? 1 : -1

  return rivals.map((rival): Duel => {
    const differences = isPaired
      ? pairedDifferences(evidence, rival, reference)
      : [relativeDifference(steadyMean(rival.values), steadyMean(reference.values))]
    let [wins, losses] = [0, 0]
    for (const difference of differences) {
      if (sign * difference > 0) wins++
      else if (sign * difference < 0) losses++
    }
    const counted = {
      variant: rival.variant,
      test: testFor(evidence, rival, reference),
      wins,
      ties: differences.length - wins - losses,
      losses,
    }
    const at = tested.indexOf(rival)
    if (at < 0)
      return {
        ...counted,
        p: null,
        adjustedP: null,
        effect: null,
        outcome: wins ? 'better' : losses ? 'worse' : 'equal',
      }
    const effect = sign * results[at].effect || 0
    const outcome =
      adjusted[at] < SIGNIFICANCE_LEVEL ? (effect > 0 ? 'better' : 'worse') : wins + losses === 0 ? 'equal' : 'unclear'
    return { ...counted, p: results[at].p, adjustedP: adjusted[at], effect, outcome }
  })
}
