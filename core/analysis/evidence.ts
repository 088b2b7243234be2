// What counts as one observation.
import type { Run } from '../archive/reader'
import { indices } from '../api/sort'
import { getOrAdd, groupBy, max, min } from '../base/arrays'
import { Numbering } from '../base/numbering'
import { dependenceOf, type Results } from './statistics/dependence'
import { steadyMean } from './statistics/summary'

interface Observation {
  value: number
  run: Run
}

export interface Sample {
  variant: string
  /** One for each instance or seed, before families are averaged. */
  values: number[]
  /** For each value, the run that it comes from, or the first of those that it averages. */
  runs: Run[]
  /** No seed could change its result. */
  isDeterministic: boolean
}

/** Groups of places, in two flat arrays because there can be a million groups of one. */
export interface Families {
  /** One family after another. */
  places: Int32Array
  /** Where each family ends in `places`. */
  ends: Int32Array
}

export interface Evidence {
  /** `seed` where the runs are repetitions on one workload, so that a finding holds for that workload alone. */
  unit: 'instance' | 'seed'
  /** Each place in the samples is of one problem. It is false for the seeds of a single problem. */
  isPaired: boolean
  /** The number of distinct problems. */
  instanceCount: number
  /** Of paired samples: the places that depend on each other, and so make one observation together. */
  families: Families
  /** What tests, intervals and ranks count: families, or else the fewest seeds of a scheduler that uses them. */
  observationCount: number
  /** The variants that went on learning from run to run, which makes each of their chains one family. */
  stillLearning: string[]
  /** Instances left out because some scheduler has no value on them yet. */
  incompleteCount: number
  /** Runs that only repeat another. */
  repeatCount: number
  /** One sample for each scheduler that has the metric and never failed. */
  samples: Sample[]
  failures: Map<string, Run[]>
}

/** A variant's runs, at the number of their problem. In a large experiment most problems have only one. */
interface ByProblem {
  first: Run[]
  /** Those of `first`, which saves visiting the runs again, out of the order that they have in memory. */
  values: number[]
  later: Map<number, Observation[]>
  isAnyRandom: boolean
}

const valuesOf = (observations: Observation[]): number[] => observations.map(({ value }) => value)

const averaged = (observations: Observation[]): Observation =>
  observations.length === 1 ? observations[0] : { value: steadyMean(valuesOf(observations)), run: observations[0].run }

/** On one problem and from one state, runs repeat each other if they drew no random number, or had one seed. */
function withoutRepeats(observations: Observation[]): Observation[] {
  // An agent shows that it is random only by a second answer, and its earlier runs were draws too.
  const randomStates = new Set(observations.filter(({ run }) => run.usedRandom).map(({ run }) => run.stateHash))
  const keyOf = ({ run }: Observation): string => `${randomStates.has(run.stateHash) && run.seed} ${run.stateHash}`
  return [...groupBy(observations, keyOf).values()].map(averaged)
}

/** The places at which each key stands, in order of first appearance. Keys are small whole numbers. */
function placesByKey(keys: Int32Array): Families {
  const groupOfKey = new Int32Array(Math.max(0, max(keys) + 1)).fill(-1)
  let groupCount = 0
  const groups = keys.map((key) => (groupOfKey[key] < 0 ? (groupOfKey[key] = groupCount++) : groupOfKey[key]))
  const nextFree = new Int32Array(groupCount + 1)
  for (const group of groups) nextFree[group + 1]++
  for (let group = 1; group < nextFree.length; group++) nextFree[group] += nextFree[group - 1]
  const places = new Int32Array(keys.length)
  groups.forEach((group, place) => (places[nextFree[group]++] = place))
  return { places, ends: nextFree.subarray(0, -1) }
}

const UNCOUNTED = -1

/** An instance is a distinct problem, whichever scenario or repetition it comes from. */
export function gatherEvidence({ plan, runs }: Results, metricKey: string): Evidence {
  const failures = groupBy(
    runs.filter((run) => run.status !== 'ok'),
    (run) => run.variant,
  )
  const problems = new Numbering()
  const byVariant = new Map<string, ByProblem>()
  const problemOfRun = new Int32Array(runs.length).fill(UNCOUNTED)
  const noRuns = (): ByProblem => ({ first: [], values: [], later: new Map(), isAnyRandom: false })
  runs.forEach((run, at) => {
    const value = run.metric(metricKey)
    if (value === null || !Number.isFinite(value) || failures.has(run.variant)) return
    const problem = (problemOfRun[at] = problems.numberOf(run.problem))
    const own = getOrAdd(byVariant, run.variant, noRuns)
    if (run.usedRandom) own.isAnyRandom = true
    if (own.first[problem]) return void getOrAdd(own.later, problem, () => []).push({ value, run })
    own.first[problem] = run
    own.values[problem] = value
  })
  const rivals = [...byVariant.values()]
  const isComplete = (problem: number): boolean => rivals.every((own) => own.first[problem])
  const all = indices(problems.size)
  const isAllComplete = all.every(isComplete)
  const complete = isAllComplete ? all : all.filter(isComplete)
  const isKept = (_: unknown, at: number): boolean =>
    problemOfRun[at] !== UNCOUNTED && (isAllComplete || isComplete(problemOfRun[at]))
  const { familyOf, stillLearning } = problemOfRun.every(isKept)
    ? dependenceOf({ plan, runs }, problemOfRun, problems.size)
    : dependenceOf({ plan, runs: runs.filter(isKept) }, problemOfRun.filter(isKept), problems.size)
  const related = placesByKey(complete.map(familyOf))
  const scenarioOf = (problem: number): string => rivals[0].first[problem].scenario
  const isOneWorkload =
    related.ends.length === 1 && complete.every((one) => scenarioOf(one) === scenarioOf(complete[0]))
  const unit = isOneWorkload && stillLearning.length === 0 ? 'seed' : 'instance'
  // Where the seed also shapes the problem, as with random arrivals, each seed is a draw that all schedulers share.
  const isPaired = unit === 'instance' || complete.length > 1
  const families = unit === 'instance' ? related : placesByKey(indices(isPaired ? complete.length : 0))
  let repeatCount = 0
  const ofComplete = <Item>(items: Item[]): Item[] =>
    isAllComplete ? items : Array.from(complete, (problem) => items[problem])
  const samples = (complete.length > 0 ? [...byVariant] : []).map(([variant, own]): Sample => {
    const { first, values, later, isAnyRandom } = own
    let isDeterministic = !(unit === 'seed' && isPaired)
    for (const problem of complete) {
      if (isDeterministic && isAnyRandom && first[problem].usedRandom) isDeterministic = false
      const others = later.get(problem)
      if (!others) continue
      const seeds = withoutRepeats([{ value: values[problem], run: first[problem] }, ...others])
      repeatCount += 1 + others.length - seeds.length
      if (seeds.some(({ run }) => run.usedRandom)) isDeterministic = false
      // Without pairs there is only this problem, and its seeds are the sample.
      if (!isPaired) return { variant, values: valuesOf(seeds), runs: seeds.map(({ run }) => run), isDeterministic }
      values[problem] = averaged(seeds).value
    }
    return { variant, values: ofComplete(values), runs: ofComplete(first), isDeterministic }
  })
  const seedCounts = samples.flatMap(({ values, isDeterministic }) => (isDeterministic ? [] : values.length))
  return {
    unit,
    isPaired,
    families,
    observationCount: isPaired ? families.ends.length : seedCounts.length > 0 ? min(seedCounts) : 1,
    stillLearning,
    instanceCount: complete.length,
    incompleteCount: problems.size - complete.length,
    repeatCount,
    samples,
    failures,
  }
}

/** One value for each observation: the mean over each family of paired values, or else the seeds' values themselves. */
export function byFamily({ isPaired, families }: Pick<Evidence, 'isPaired' | 'families'>, values: number[]): number[] {
  if (!isPaired || families.ends.length === values.length) return values
  return mapFamilies(families, (places) => steadyMean(places.map((place) => values[place])))
}

/** What `measure` makes of each family's places. */
export function mapFamilies<Value>({ places, ends }: Families, measure: (places: number[]) => Value): Value[] {
  return Array.from(ends, (end, family) => {
    const own: number[] = []
    for (let at = family === 0 ? 0 : ends[family - 1]; at < end; at++) own.push(places[at])
    return measure(own)
  })
}
