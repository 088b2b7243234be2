// What passes between the parent, a worker process and the plugin context inside it. All of it is plain data.
import type { ParamSpecs, ParamValues } from '../api/params'
import type { PackedBlob } from '../base/packing'
import type { RunLimits } from '../base/limits'
import type { FrontPoint, Objective } from '../models/front'
import type { Bounds, Metrics } from '../models/model'
import type { Names } from '../models/records'
import type { Trace, TraceRequest } from '../models/why/trace'

export const RUN_STATUSES = ['ok', 'invalid', 'stalled', 'error', 'timeout', 'out-of-memory', 'cancelled'] as const
export type RunStatus = (typeof RUN_STATUSES)[number]

/** Such a run is done again when its experiment resumes. */
export const hitLimit = (status: RunStatus): boolean => status === 'timeout' || status === 'out-of-memory'

/** A plugin as its author wrote it: the entry file and all that it imports, by path from the entry's folder. */
export interface PluginSource {
  entry: string
  files: Record<string, string>
}

export const isKitFile = (path: string): boolean => path.startsWith('schedlab-kit/')

export interface CompiledModule {
  /** CommonJS, with every line where it was in the source. */
  code: string
  /** The path of each relative import. */
  imports: Record<string, string>
}

export interface CompiledPlugin {
  source: PluginSource
  /** The hash of `source`. */
  hash: string
  entry: string
  modules: Record<string, CompiledModule>
}

/** What a plugin declares, without its functions. */
export interface Manifest {
  id: string
  name: string
  model: string
  description: string
  citation: string
  family: string
  aliases: string[]
  needs: string[]
  uses: string[]
  usesWhatSuits?: boolean
  params: ParamSpecs
  learns?: boolean
  /** No plugin can declare this; see `core/experiment/agents.ts`. */
  isAgent?: boolean
}

/** A scheduler with all that it calls. Runs may share one object, which then crosses to a worker once per batch. */
export interface Program {
  plugin: CompiledPlugin
  params: ParamValues
  /** By the id or path that it is called by. The user's metrics that steer it are among them, under `metricSlot`. */
  helpers: Record<string, CompiledPlugin>
}

export const METRIC_PREFIX = 'metric:'
export const metricSlot = (key: string): string => METRIC_PREFIX + key

export interface RunRequest {
  model: string
  /** Runs that share this object share the worker's copy of it, its hash and its bounds. */
  problem: unknown
  program: Program
  seed: number
  limits: RunLimits
  keepOutcome: boolean
  /** With these, the result has a `front`. */
  objectives?: Objective[]
  /** What a learning scheduler has learned so far, as JSON. */
  state?: string
  /** If true, `problem` is a list of `TrainingCase`s. The scheduler runs on each in turn, and gives only its `state`. */
  isTraining?: boolean
  /** The metric that a trial is judged by. One of the user's is then measured with the run, as objectives are. */
  judgedBy?: string
  /** For the user's metrics. */
  names?: Names
  /** A valid outcome, as `encode` gives it. The program is then a metric, and gives only its `values`. */
  toMeasure?: Uint8Array
  /** An agent's outcome, as `encode` gives it. It is judged in place of the program's. */
  toJudge?: Uint8Array
  /** Something for the archive, to come back as `packed`. This spreads its compression over the workers. */
  toPack?: object
  /** Makes the run a replay that notes its decisions, and has no bounds. It needs `limits` of its own. */
  trace?: TraceRequest
}

export interface TrainingCase {
  label: string
  problem: unknown
  seed: number
}

export interface SourceLocation {
  file: string
  line: number
}

export interface RecordedSeries {
  x: number[]
  y: (number | string)[]
  xLabel?: string
}

/** What a plugin reported along the way. None of it counts as a result. */
export interface RunNotes {
  log: string[]
  /** The best objective against evaluations spent. */
  convergence: RecordedSeries
  records: Record<string, RecordedSeries>
}

export interface RunResult {
  status: RunStatus
  /** Why the status is not `ok`. */
  reason?: string
  location?: SourceLocation
  metrics: Metrics
  /** With objectives: the schedules that no other dominates, from the best in the first. `metrics` are that one's. */
  front?: FrontPoint[]
  bounds: Bounds
  /** The SHA-256 of the problem and the decisions; null unless the status is `ok`. */
  hash: string | null
  problemHash: string | null
  /** The run, its check and its metrics. */
  elapsedMs: number
  /** The scheduler and the model's engine alone. */
  schedulerMs: number
  evaluations: number
  /** If false, any seed gives this result on this problem. */
  usedRandom: boolean
  /** False under a wall-clock budget. */
  replayable: boolean
  notes?: RunNotes
  /** As `encode` gives it. Present when asked for, and when the run cannot be replayed. */
  outcome?: Uint8Array
  /** What a learning scheduler hands to its next run, as JSON. */
  state?: string
  /** A metric's value for each schedule of the request's `toMeasure`. */
  values?: number[]
  /** The request's `toPack`, if the executor saw to it. */
  packed?: PackedBlob
  /** What a replay noted. Its `outcome` is then there even if it is invalid. */
  trace?: Trace & { location?: SourceLocation }
}

/** A valid run's result before anything is known of it. */
export function blankRun(): RunResult {
  return {
    status: 'ok',
    metrics: {},
    bounds: {},
    hash: null,
    problemHash: null,
    elapsedMs: 0,
    schedulerMs: 0,
    evaluations: 0,
    usedRandom: false,
    replayable: true,
  }
}

export function failedRun(status: RunStatus, reason: string): RunResult {
  return { ...blankRun(), status, reason }
}

export type Description = { declared: unknown } | { reason: string; location?: SourceLocation; status?: 'timeout' }

/** Code of a higher layer for a worker, which makes its own requests and digests their results. It is never a user's. */
export interface Errand {
  /** A `?bundle` whose default export is an `ErrandStart`. */
  source: string
  setup: unknown
}

/** Gives the function that answers each of the errand's messages. */
export type ErrandStart<Setup = never, Message = never> = (
  setup: Setup,
  run: WorkerCalls['run'],
) => (message: Message) => unknown

export interface WorkerCalls {
  /**
   * Gives the results of the first runs, as many as fit in a short time and at least one. A run without a problem has
   * that of the previous batch's last run.
   */
  run(batch: RunRequest[]): RunResult[]
  describe(plugin: CompiledPlugin): Description
  /** Without an errand, the message is for the previous one. */
  delegate(call: { errand?: Errand; message: unknown }): unknown
}
