import type { ParamSpecs, ParamValues } from '../api/params'
import type { Random } from '../api/random'
import type { ModelId } from '../api/scheduler'
import type { InputSchema } from '../data/input-schema'
import type { Dataset } from '../data/dataset'
import type { IntensitySeries } from '../data/intensity'
import type { Names, RunRecords } from './records'
import type { RunChart, Timeline } from './views'

export interface MetricSpec {
  key: string
  label: string
  /** Empty for a ratio or a count. */
  unit: string
  better: 'lower' | 'higher' | 'neither'
  definition: string
  /** Shown in narrow tables. */
  headline?: boolean
  /** It comes from a file of the user's, and not from the model. */
  isOwn?: boolean
  /** A share from 0 to 1, which sentences give in percent. */
  isShare?: boolean
  /** It says how well the work was served. A lead on another metric that worsens this one is a trade-off. */
  isService?: boolean
  /** It is the share of cases that keep this limit, such as `The deadline`. A verdict names all who ever miss it. */
  promise?: string
  /** The keys of the metrics that it is made of. It has weighed those already, so they make no trade-off with it. */
  parts?: readonly string[]
  /** It counts rows of the workload that a run left undone. A scheduler that leaves out more than another never wins. */
  leftOut?: {
    /** What a row is: `VM`. */
    noun: string
    /** Completes "left out as …". */
    reason: string
    /** The scheduler chooses which rows, so two that leave out as many may still have done different work. */
    isChosen?: boolean
  }
  /** It is the size of the site, in things of this name, and shows beside every ranking. */
  siteNoun?: string
}

/** What a search minimises when that is none of the model's metrics. Comparisons offer it as one more. */
export interface DerivedMetric<Problem = unknown> {
  spec: MetricSpec
  /** How to compute it from the metrics of a run on the problem that has all of the spec's `parts`. */
  measurer(problem: Problem): (metrics: Metrics) => number
}

/** By metric key. A metric that does not apply to a run, such as cost without prices, is null. */
export type Metrics = Record<string, number | null>

/** A figure that no run has alone, because it depends on which schedulers are compared. */
export interface ComparativeScore extends MetricSpec {
  /** One for each of the valid runs on an instance, from their values of each metric; undefined if they lack any. */
  scores(valuesOf: (key: string) => (number | null)[]): number[] | undefined
}

/** A proven limit that no valid schedule can beat, under the key of its metric. Other keys are further reference values. */
export type Bounds = Record<string, number>

export interface Violation {
  status: 'invalid' | 'stalled'
  reason: string
}

/**
 * Checks and measures outcomes. It runs outside the plugin's context, on its own copy of the problem, and shares no
 * code with schedulers. It is the default export of the model's `judge.ts`, where the worker finds it.
 */
export interface Judge<Problem = unknown, Outcome = unknown> {
  /** The first rule that the outcome breaks. */
  check(problem: Problem, outcome: Outcome): Violation | undefined
  /** Called for valid outcomes only, as are the functions below. */
  measure(problem: Problem, outcome: Outcome): Metrics
  /** Runs on one instance follow each other and get the same problem object, so costly bounds can use `rememberLast`. */
  bounds(problem: Problem, outcome: Outcome): Bounds
  /** The metrics that are 1 if a schedule keeps a limit of its problem, such as a deadline, and 0 if it does not. */
  limitKeys?: readonly string[]
  /** The part of the outcome that the run's hash covers; all of it by default. */
  decisions?(outcome: Outcome): unknown
}

export interface ProblemInputs<Settings = ParamValues> {
  workload: Dataset
  fleet: Dataset | undefined
  settings: Settings
  /** The content of the file that the setting `carbon` names. */
  intensity?: IntensitySeries
}

/** What a scenario holds before any seed is drawn. A generator's workload is not there yet. */
export type ScenarioInputs = Omit<ProblemInputs, 'workload'> & { workload: Dataset | undefined }

/** Keys of metrics, which replace the model's own choice of each kind. */
export interface Emphasis {
  /** The first ranks the study. */
  headline: readonly string[]
  service: readonly string[]
  tradeOff: readonly [string, string]
}

/** An optional input that schedulers can name in `needs`. */
export interface Feature<Problem> {
  /** Completes "needs …", and says how to provide it. */
  description: string
  /** The metric that means nothing without it. */
  metricKey?: string
  isPresent(problem: Problem): boolean
}

/**
 * One kind of scheduling problem. The runner, archive, statistics, command line and screens know only this.
 * Problems and outcomes are plain data (see `core/base/codec.ts`) without names, because they are hashed. The
 * exception is a problem's field `labels`, which is not.
 * The code that drives a plugin is the default export of `engine.ts` in the model's folder: it is bundled apart,
 * to run inside the plugin's context.
 */
export interface Model<Problem = unknown, Outcome = unknown, Settings extends ParamSpecs = ParamSpecs> extends Judge<
  Problem,
  Outcome
> {
  id: ModelId
  name: string
  description: string
  /** Raised when a change to the model, a default or a generator alters results, so that old and new runs are never mixed. */
  revision: number
  workload: InputSchema
  fleet: InputSchema
  settings: Settings
  /** Settings that change what the results mean. Labels name them always, or only away from their defaults. */
  labelledSettings?: Readonly<Record<string, 'always' | 'changed'>>
  /** The first is the primary one: it ranks schedulers, unless the searches among them share another objective. */
  metrics: readonly MetricSpec[]
  /** For a study that other metrics suit better than the usual ones. */
  emphasis?(scenarios: readonly ScenarioInputs[]): Emphasis | undefined
  /** For a search with these parameters, whose `objective` is the key of no metric. */
  derivedMetric?(params: ParamValues): DerivedMetric<Problem> | undefined
  comparativeScores?: readonly ComparativeScore[]
  /** The keys of the metrics that the field's papers set side by side; by default the headline ones. */
  usualMetrics?: readonly string[]
  /** Two metrics worth plotting against each other. */
  tradeOff?: readonly [string, string]
  features: Readonly<Record<string, Feature<Problem>>>
  /** What else than a feature the problem lacks for a metric to have a value. It completes "needs …". */
  lackFor?(problem: Problem, metricKey: string): string | undefined
  /** Schedulers that a newcomer's plugin is first compared with. */
  baselines: readonly string[]
  /** The preset for an experiment that names no fleet, where the model has an obvious one. */
  defaultFleet?: string
  /** Defaults for the parameters of workloads that depend on the fleets which they must fit. */
  workloadDefaults?(fleets: readonly Dataset[]): ParamValues
  /** Why this workload leaves the given fleet unused, if it does. */
  reasonToIgnoreFleet?(inputs: ProblemInputs<ParamValues<Settings>>): string | undefined
  /** Throws an `InputError` when the inputs do not fit together. */
  buildProblem(inputs: ProblemInputs<ParamValues<Settings>>, random: Random): Problem
  /** The settings that an experiment's training runs decide, such as the scales of a score. */
  calibrate?(runs: readonly { problem: Problem; metrics: Metrics }[]): Partial<ParamValues<Settings>>
  /**
   * Bounds that replace or join the judge's, from a solver that workers cannot load. It runs in the parent process,
   * once for each instance, and gives none unless the setting `exact` is on.
   */
  solverBounds?(problem: Problem, settings: ParamValues<Settings>): Promise<Bounds>
  /** The outcome as JSON for scripts: the `schedule` of `solve`. */
  schedule(problem: Problem, outcome: Outcome): Record<string, unknown>
  /** One row for each row of the workload, and one for each machine. It is the default export of `records.ts`. */
  records(problem: Problem, outcome: Outcome, names: Names): RunRecords
  timeline(problem: Problem, outcome: Outcome, inputs: ProblemInputs): Timeline
  charts(problem: Problem, outcome: Outcome, inputs: ProblemInputs): RunChart[]
}

/** The names of the settings that a result must carry; without `settings`, those that every result carries. */
export function settingsToLabel(model: Model, settings?: ParamValues): string[] {
  const isChanged = (name: string): boolean => settings !== undefined && settings[name] !== model.settings[name].default
  return Object.entries(model.labelledSettings ?? {}).flatMap(([name, when]) =>
    when === 'always' || isChanged(name) ? [name] : [],
  )
}

/** A schedule and its bound add the same numbers in different orders, so they can differ by this much. */
const ROUNDING_PERCENT = 1e-10

/** How far a metric is from its bound, in percent of the bound. */
export const gapPercent = (metric: MetricSpec, metrics: Metrics, bounds: Bounds): number | null =>
  gapOfValue(metric, metrics[metric.key], bounds)

export function gapOfValue(metric: MetricSpec, value: number | null | undefined, bounds: Bounds): number | null {
  const bound = bounds[metric.key]
  if (value === null || value === undefined || bound === undefined) return null
  if (bound === 0) return value === 0 ? 0 : null
  const gap = 100 * (metric.better === 'higher' ? 1 - value / bound : value / bound - 1)
  return Math.abs(gap) < ROUNDING_PERCENT ? 0 : gap
}
