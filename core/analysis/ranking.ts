import type { Run } from '../archive/reader'
import { distinct, getOrAdd, min, passing, sum } from '../base/arrays'
import { rememberLast } from '../base/remember-last'
import type { Metrics, MetricSpec } from '../models/model'
import { isSame } from './statistics/ranks'
import { lowMedian } from './statistics/summary'

/** One scheduler's means over a set of runs. If any run failed it has no rank and no means, which would flatter it. */
export interface Standing {
  variant: string
  /** From 1, shared on a tie. */
  rank: number | null
  runs: Run[]
  failures: Run[]
  metrics: Metrics
  /** The mean number of the workload's rows that it left undone. */
  leftOut: number
  /** It left out more than another scheduler did, and so ranks after it whatever the metric says. */
  doesLess: boolean
  gapPercent: number | null
  schedulerMs: number | null
}

/** Adds up one scheduler's runs. All schedulers' tallies fill in one pass, in the order that the runs have in memory. */
class Tally {
  readonly #runs: Run[] = []
  readonly #failures: Run[] = []
  readonly #keys: string[]
  readonly #totals: Float64Array
  readonly #counts: Float64Array
  /** NaN once a run has none: a mean over only some runs would not be comparable with its neighbours. */
  #gapPercent = 0
  #schedulerMs = 0

  constructor(
    keys: string[],
    readonly metric: MetricSpec,
  ) {
    this.#keys = keys
    this.#totals = new Float64Array(keys.length)
    this.#counts = new Float64Array(keys.length)
  }

  add(run: Run): void {
    this.#runs.push(run)
    if (run.status !== 'ok') return void this.#failures.push(run)
    this.#gapPercent += run.gapPercent(this.metric) ?? NaN
    this.#schedulerMs += run.schedulerMs
    for (let at = 0; at < this.#keys.length; at++) {
      const value = run.metric(this.#keys[at])
      if (value === null) continue
      this.#totals[at] += value
      this.#counts[at]++
    }
  }

  standing(variant: string, specs: readonly MetricSpec[]): Omit<Standing, 'rank' | 'leftOut' | 'doesLess'> {
    const runCount = this.#runs.length
    const meanOf = (total: number, count: number): number | null =>
      this.#failures.length === 0 && count > 0 && !Number.isNaN(total) ? total / count : null
    const means = new Map(this.#keys.map((key, at) => [key, meanOf(this.#totals[at], this.#counts[at])]))
    return {
      variant,
      runs: this.#runs,
      failures: this.#failures,
      metrics: Object.fromEntries(specs.map(({ key }) => [key, means.get(key) ?? null])),
      gapPercent: meanOf(this.#gapPercent, runCount),
      schedulerMs: meanOf(this.#schedulerMs, runCount),
    }
  }
}

/**
 * Best first by the mean of `metric`. The runs should be of one scenario, so that their scale is the same. Most of a
 * model's `specs` have no values, and only those of `keys` are looked for.
 */
export function rankSchedulers(
  specs: readonly MetricSpec[],
  keys: string[],
  runs: Run[],
  metric: MetricSpec,
): Standing[] {
  const tallies = new Map<string, Tally>()
  for (const run of runs) getOrAdd(tallies, run.variant, () => new Tally(keys, metric)).add(run)
  const standings = [...tallies].map(([variant, tally]) => {
    const own = tally.standing(variant, specs)
    return { ...own, leftOut: sum(specs.map(({ key, leftOut }) => (leftOut && own.metrics[key]) || 0)) }
  })
  const ranked = standings.filter(({ metrics }) => metrics[metric.key] !== null)
  const leastLeftOut = min(ranked.map(({ leftOut }) => leftOut))
  // A question about the work left out ranks by that count alone.
  const countsWork = metric.better !== 'neither' && !metric.leftOut
  const beats = (a: (typeof ranked)[number], b: typeof a): boolean => {
    if (countsWork && a.leftOut !== b.leftOut) return a.leftOut < b.leftOut
    const [own, other] = [Number(a.metrics[metric.key]), Number(b.metrics[metric.key])]
    return !isSame(own, other) && (metric.better === 'higher' ? own > other : own < other)
  }
  return standings
    .map((one) => ({
      ...one,
      rank: one.metrics[metric.key] === null ? null : 1 + ranked.filter((other) => beats(other, one)).length,
      doesLess: countsWork && one.leftOut > leastLeftOut,
    }))
    .sort((a, b) => (a.rank ?? Number.MAX_VALUE) - (b.rank ?? Number.MAX_VALUE))
}

/** Without the instances on which some scheduler has no value yet, so that all means are over the same problems. */
export function comparableRuns(runs: Run[], key: string): Run[] {
  const failed = new Set(runs.filter((run) => run.status !== 'ok').map((run) => run.variant))
  const valued = passing(runs, (run) => run.metric(key) !== null && !failed.has(run.variant))
  const variants = distinct(valued, (run) => run.variant)
  if (variants.size <= 1 && valued.length === runs.length) return runs
  const reached = new Map<number, string[]>()
  // Rivals stand side by side, so most look-ups repeat the last.
  const reachedBy = rememberLast((problem: number) => getOrAdd(reached, problem, () => []))
  for (const { variant, problem } of valued) {
    const own = reachedBy(problem)
    if (!own.includes(variant)) own.push(variant)
  }
  const isComplete = (run: Run): boolean => reachedBy(run.problem).length === variants.size
  const completeCount = [...reached.values()].filter(({ length }) => length === variants.size).length
  if (completeCount === 0 || (completeCount === reached.size && valued.length === runs.length)) return runs
  return runs.filter((run) => run.status !== 'ok' || isComplete(run))
}

/** The last run of each repetition, in order of first appearance. */
export function onePerRepetition(runs: Run[]): Run[] {
  if (runs.every((run, at) => at === 0 || run.repetition > runs[at - 1].repetition)) return runs
  const last = new Map<number, Run>()
  runs.forEach((run, at) => run.repetition !== runs[at + 1]?.repetition && last.set(run.repetition, run))
  return [...last.values()]
}

const typicalRuns = new WeakMap<Run[], Map<string, Run>>()

/** The run with the median value: the one that a click on a summary opens. Several tables and charts ask for it. */
export function typicalRun(runs: Run[], key: string): Run {
  const known = getOrAdd(typicalRuns, runs, () => new Map())
  return getOrAdd(known, key, () => {
    const values = new Float64Array(runs.length)
    for (let at = 0; at < runs.length; at++) values[at] = runs[at].metric(key) ?? NaN
    return runs[values.indexOf(lowMedian(values))] ?? runs[0]
  })
}
