// The types that the package declares for scripts. They import none of the app's own, which rest on libraries that
// are bundled without their declarations. The app takes its requests from here, and core/library checks its results.
export type * from '../models/why/explanation.js'

type Values = Readonly<Record<string, number | boolean | string | readonly string[]>>

type Rows = Record<string, number | string | number[]>[]

/** A mistake in what you gave. */
export interface InputError extends Error {
  /** `line` counts from 1, `column` is a heading, and `path` is a field such as `schedulers[1].params.noise`. */
  readonly issues: { message: string; file?: string; line?: number; column?: string; path?: string }[]
}

/** A workload or a fleet: a `file`, a `generator`, a `preset` or its `rows`. */
export interface Input extends TableOptions {
  file?: string | string[]
  generator?: string | string[]
  preset?: string | string[]
  rows?: Record<string, unknown>[] | Record<string, Record<string, unknown>[]>
  params?: Record<string, unknown>
  label?: string
  format?: string
  sheet?: string
}

/** A scheduler, by its `id` or its `file`. */
export interface SchedulerEntry {
  id?: string | string[]
  file?: string | string[]
  params?: Record<string, unknown>
  label?: string
  /** The files of the schedulers that it calls. */
  uses?: Record<string, string>
  tune?: {
    runs: number
    params?:
      string[] | Record<string, true | (number | string | boolean)[] | { min?: number; max?: number; log?: boolean }>
  }
}

/** As in an experiment's file. A list where one value is expected is a sweep. */
export interface Experiment {
  name?: string
  description?: string
  model: string
  workloads: Input[]
  fleets?: Input[]
  schedulers: SchedulerEntry[]
  settings?: Record<string, unknown>
  /** The key of the metric that ranks the results. */
  metric?: string
  /** Metrics of your own. */
  metrics?: { file: string }[]
  objectives?: string[]
  training?: { workloads: Input[]; schedulers?: SchedulerEntry[]; repetitions?: number }
  repetitions?: number
  seed?: number
  limits?: { seconds?: number; memoryMb?: number }
}

/** One run, as `schedlab run --format json` lists it. */
export interface Run {
  id: string
  /** The scheduler's label in the experiment, or else its id. */
  scheduler: string
  /** That label with the swept values. */
  variant: string
  /** The plugin's own id. */
  plugin: string
  params: Values
  scenario: string
  workload: string
  workloadParams: Values
  fleet: string | null
  settings: Values
  /** Counted from 0. */
  repetition: number
  seed: number
  status: 'ok' | 'invalid' | 'stalled' | 'error' | 'timeout' | 'out-of-memory' | 'cancelled'
  /** Why the status is not `ok`. */
  reason: string | null
  /** Empty unless the status is `ok`. A metric that does not apply is null. */
  metrics: Record<string, number | null>
  /** With objectives: the schedules that no other dominates, from the best in the first. `metrics` are that one's. */
  front?: { metrics: Record<string, number | null> }[]
  bounds: Record<string, number>
  gapPercent: number | null
  /** The SHA-256 of the problem with the decisions. */
  hash: string | null
  problemHash: string | null
  /** The run, its check and its metrics. */
  elapsedMs: number
  /** The scheduler and the model's engine alone. */
  schedulerMs: number
  evaluations: number
  usedRandom: boolean
  /** False under a budget in seconds. */
  replayable: boolean
}

/** How one scheduler was tuned. */
export interface TuningResult {
  variant: string
  /** The key of the metric that it was tuned for. */
  metric: string
  budget: number
  spent: number
  /** The tuned parameters before the tuning. */
  defaults: Values
  /** The winner first. It is empty while the tuning is unfinished. */
  survivors: Values[]
}

export interface Results {
  /** The absolute path of the archive. */
  archive: string
  runs: Run[]
  /** Present if a scheduler is tuned. */
  tunings?: TuningResult[]
}

export interface Options {
  workspace?: string
  /** Worker processes; one per core by default. */
  jobs?: number
  /** By default, warnings go to standard error. */
  onWarning?(message: string): void
}

export interface WorkOptions extends Options {
  /** Stops the runs. Those that have finished are kept. */
  signal?: AbortSignal
  onProgress?(progress: { done: number; total: number; failed: number }): void
}

export interface QueueOptions extends WorkOptions {
  /** The address of a Redis server whose workers carry out the runs. */
  queue?: string
  /** Seconds to wait for a lost queue or a missing worker. */
  patience?: number
}

export interface RunOptions extends QueueOptions {
  /** The archive to write or resume; by default one in the workspace. */
  out?: string
  /** Carries out only this part, counted from 1. */
  shard?: { index: number; count: number }
}

export interface ExtendOptions extends QueueOptions {
  /** Ids, or the paths of plugins. */
  schedulers?: string[]
  /** For each of the added schedulers. */
  params?: Values
  label?: string
  /** Tunes each of the added schedulers with this many runs, on the archive's training workloads. */
  tune?: number
  /** The paths of metrics of your own. Stored runs are measured by them too. */
  metricFiles?: string[]
  /** The new total. */
  repetitions?: number
}

/** How to read a table. */
export interface TableOptions {
  columns?: Record<string, string>
  units?: Record<string, string>
  decimal?: 'point' | 'comma'
}

/** One run, as the options of `schedlab solve` name it. A value may be given as text. */
export interface SolveRequest extends Omit<WorkOptions, 'jobs' | 'onProgress'>, TableOptions {
  model: string
  /** A file or a generator. */
  workload: string
  /** A file or a preset. */
  fleet?: string
  /** An id, or the path of a plugin. */
  scheduler: string
  params?: Values
  settings?: Values
  /** Two or more metrics to trade against each other. The solution then has a `front`. */
  objectives?: string[]
  workloadParams?: Values
  fleetParams?: Values
  /** The paths of metrics of your own. */
  metricFiles?: string[]
  workloadFormat?: string
  fleetFormat?: string
  workloadSheet?: string
  fleetSheet?: string
  seed?: number
  limits?: Experiment['limits']
}

export interface Solution extends Pick<
  Run,
  'status' | 'metrics' | 'bounds' | 'gapPercent' | 'hash' | 'elapsedMs' | 'evaluations' | 'replayable' | 'settings'
> {
  reason?: string
  /** As the model's page describes it; null unless the status is `ok`. */
  schedule: Record<string, unknown> | null
  /** With objectives: the schedules that no other dominates, from the best in the first objective. */
  front?: { metrics: Run['metrics']; schedule: Record<string, unknown> }[]
}

/** A run of an archive. An archive with one run needs no id. */
export interface ArchivedRun {
  archive: string
  run?: string
}

/** A small problem that a check or a search for losses found. */
export interface Instance {
  workload: Rows | Record<string, Rows>
  fleet?: Rows | Record<string, Rows>
  settings: Values
  seed: number
}

/** A plugin's run on the instance that `findLoss` gave. With `rival`, that rival's run on it. */
export interface LossRun {
  /** The plugin's file. */
  plugin: string
  params?: Record<string, unknown>
  instance: Instance
  rival?: string
}

/** A run in the ranking that the editor shows after a save. */
export interface TrialRun extends Pick<LossRun, 'plugin' | 'params'> {
  /** The name of one of the model's trial instances. */
  trial: string
  seed: number
  /** As the ranking names it: the plugin under some of its values, or a baseline. */
  entrant: string
}

/** A run to explain. */
export type RunSource = ArchivedRun | SolveRequest | LossRun | TrialRun

export interface ExplainOptions {
  /** A row of the workload, by its number from 0 or its name. */
  task?: number | string
  /** A decision, by its number from 0. */
  decision?: number
  /** Takes this choice at `decision`, or at the last decision about `task`. */
  whatIf?: number
  /** Lists every decision. */
  decisions?: boolean
  /** Finds the first decision in which this run differs. */
  against?: RunSource
}

export interface Question {
  metric?: string
  /** The metrics that the tables `paper` and `metrics` set side by side. */
  metrics?: string[]
  /** What the table `metrics` shows; means by default. */
  average?: 'mean' | 'median'
  /** A scenario's label; all of them by default. */
  scenario?: string
  /** Keeps the scenarios that have one of these values on each axis: `{ estimates: 'requested', take: [100, 200] }`. */
  where?: Record<string, string | number | boolean | (string | number | boolean)[]>
  /** An axis, each of whose values gets a comparison of its own. */
  groupBy?: string
  /** Tables and charts show schedulers under their ids instead of their names. */
  ids?: boolean
  /** The scheduler that the others are tested against; the leader by default. */
  baseline?: string
}

export interface CompareOptions extends Question, Omit<RunOptions, 'shard'> {
  /** Seconds for each search, or `true` for their median. Those runs go to `out`. */
  equalTime?: number | true
}

export interface Comparison {
  archive: string
  metric: string
  /** Null for several. */
  scenario: string | null
  /** The verdict. */
  sentence: string
  warnings: { kind: string; message: string }[]
  /** What one observation is. */
  unit: 'instance' | 'seed'
  instanceCount: number
  observationCount: number
  /** What the schedulers' summaries are of. */
  scale: { label: string; unit: string }
  /** The best first. */
  schedulers: {
    variant: string
    name: string
    rank: number | null
    meanRank: number
    leftOutPercent: number
    count: number
    mean: number
    median: number
    deviation: number | null
    /** The 95% interval of the mean. */
    interval: [number, number] | null
  }[]
  /** The baseline, or else the leader. */
  reference: string | null
  /** Each other scheduler against the reference. With a `caveat`, a difference is no win. */
  tests: {
    variant: string
    test: string
    p: number | null
    adjustedP: number | null
    effect: number | null
    wins: number
    ties: number
    losses: number
    outcome: 'better' | 'worse' | 'equal' | 'unclear'
    caveat: 'less-work' | 'trade-off' | 'unfair-search' | null
  }[]
  /** Scores that depend on the rivals, by key and scheduler. */
  scores: Record<string, Record<string, number>>
  friedman: { statistic: number; p: number } | null
  /** The schedulers that are not ranked, because a run of theirs failed. */
  failed: string[]
  /** The slice that it covers, by axis. */
  where: Record<string, string[]>
  /** With `groupBy`, one for each value of that axis. */
  groups?: Comparison[]
  equalTime?: Comparison
}

export interface ExportSource extends Question {
  /** Takes the chart or table from the run with this id. */
  run?: string
  /** Which schedule of that run's front, from 1; the first by default. */
  point?: number
  /** Runs the archive's plugin again if that run's schedule is not stored. */
  replay?: boolean
}

export interface Exportable {
  kind: 'chart' | 'table'
  id: string
  title: string
}

export interface ExportOptions extends ExportSource, Options {
  chart?: string
  /** The second metric of the trade-off chart. */
  against?: string
  /** The part of a Gantt chart to draw; all of it by default. */
  view?: { fromSeconds?: number; toSeconds?: number; firstLane?: number; laneCount?: number; selected?: number }
  /** Makes an axis of the chart logarithmic, or linear. */
  logX?: boolean
  logY?: boolean
  /** False hides the chart's bands. */
  bands?: boolean
  table?: string
  /** Keeps the rows of the table `runs` that have all these words, in one column or in any. */
  search?: string
  searchIn?: 'scheduler' | 'scenario' | 'repetition' | 'status'
  order?: 'plan' | 'best' | 'worst'
  out: string
  widthMm?: number
  heightMm?: number
}

export interface RecordsOptions extends WorkOptions {
  /** A name that ends in .csv, .parquet, .sqlite, .db or .swf. */
  out: string
  /** One run's jobs as an SWF log, or as the CSV that Batsim writes and evalys reads. */
  layout?: 'swf' | 'batsim'
  /** The id of one run; all of them by default. */
  run?: string
}

export interface SavedRecords {
  file: string
  runs: number
  rows: number
}

export type ReplayVerdict = 'identical' | 'checked' | 'skipped' | 'different' | 'unverified'

export interface VerifiedRun extends Pick<Run, 'id' | 'scheduler' | 'variant' | 'scenario' | 'repetition'> {
  verdict: ReplayVerdict
  differences: { field: string; stored: unknown; computed: unknown }[]
  causes: { kind: string; text: string }[]
  firstDecision?: string
  note?: string
}

export interface Verification {
  archive: string
  ok: boolean
  counts: Record<ReplayVerdict, number>
  problems: string[]
  remarks: string[]
  runs: VerifiedRun[]
}

export interface ReproduceOptions extends QueueOptions {
  /** The folder of the real traces. Without it, generators stand in. */
  data?: string
  /** Runs a part of each grid. */
  quick?: boolean
  /** Also saves the tables and figures in this folder. */
  out?: string
}

export interface PaperReport {
  id: string
  title: string
  citation: string
  inputs: 'traces' | 'generators'
  quick: boolean
  notices: string[]
  assumptions: string[]
  claims: {
    id: string
    claim: string
    rule: string | null
    verdict: 'reproduces' | 'rank-only' | 'does-not' | 'untested'
    /** `margin` is half of a 95% interval. */
    figures: { name: string; published: number | null; ours: number | null; margin: number | null }[]
  }[]
  experiments: {
    key: string
    name: string
    archive: string
    plannedRuns: number
    storedRuns: number
    failedRuns: number
  }[]
}

export interface InspectOptions extends TableOptions {
  /** Shows the file as this model reads it. */
  model?: string
  format?: string
  sheet?: string
}

export interface Inspection {
  format: string
  count: number
  /** The rows of each further table, such as a workflow's `edges`. */
  linkedCounts?: Record<string, number>
  skipped: { line: number; reason: string }[]
  /** What it can serve as. */
  uses: { model: string; role: 'workload' | 'fleet' }[]
  columns: { key: string; min: number | null; mean: number | null; max: number | null; sum: number }[]
  /** What its header states. */
  facts: Record<string, number | string>
  warnings: string[]
}

export type ListKind = 'schedulers' | 'fleets' | 'generators' | 'examples' | 'experiments' | 'models'

export interface Listed {
  id: string
  model: string
  name: string
}

export interface NewPluginOptions extends Options {
  model: string
  template?: string
  /** The id of a scheduler to copy instead. */
  fork?: string
  out?: string
}

export interface PluginOptions extends Omit<WorkOptions, 'onProgress'> {
  params?: Values
  /** The time limit of each run. */
  seconds?: number
}

export interface PluginCheck {
  scheduler: string
  model: string
  passed: boolean
  steps: { name: string; status: 'passed' | 'failed' | 'skipped'; detail: string }[]
  /** The first failed run, on the smallest instance that fails alike. */
  failure?: {
    step: string
    status: Run['status']
    reason: string
    location?: { file: string; line: number }
    log: string[]
    instance: Instance
  }
  /** Its time grows as the workload's size to this power. */
  growth: { exponent: number | null }
}

export interface LossOptions extends PluginOptions {
  rival?: string
  metric?: string
  tries?: number
  seed?: number
}

export interface LossReport {
  scheduler: string
  model: string
  rival: string
  metric: string
  tried: number
  /** Instances that the rival solved and the plugin failed on. */
  failedRuns: number
  /** Null if the plugin was never worse. `values` has the plugin's, then the rival's. */
  loss: { percent: number | null; values: [number, number]; firstDifference: string | null; instance: Instance } | null
}

export interface WorkerOptions {
  queue: string
  signal: AbortSignal
  jobs?: number
  /** How long after this worker's death its runs go to another; 30 by default. */
  lockSeconds?: number
  onStatus?(message: string): void
}
