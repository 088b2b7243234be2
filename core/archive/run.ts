import type { ParamValues } from '../api/params'
import type { FrontPoint } from '../models/front'
import { type Bounds, gapOfValue, type Metrics, type MetricSpec } from '../models/model'
import { RUN_STATUSES, type RunStatus } from '../runtime/protocol'
import type { RunColumns } from './run-columns'
import type { RunRecord } from './run-record'

/** What an analysis sees in place of what is stored. Metrics that are not named keep their values. */
export interface RunChanges {
  variant?: string
  metrics?: Metrics
  bounds?: Bounds
}

/**
 * A stored run, as a place in its archive's columns. It is small enough to let an analysis treat a million runs as a plain
 * array. `RunRecord` describes its fields.
 */
export class Run {
  readonly #columns: RunColumns
  /** Its place in the plan. */
  readonly position: number
  readonly #changes: RunChanges | undefined

  constructor(columns: RunColumns, position: number, changes?: RunChanges) {
    this.#columns = columns
    this.position = position
    this.#changes = changes
  }

  get id(): string {
    return this.#columns.cell<string>(this.position, 'id')
  }

  get variant(): string {
    return this.#changes?.variant ?? this.#columns.schedulerAt(this.position).variant
  }

  get params(): ParamValues {
    return this.#columns.schedulerAt(this.position).params
  }

  get scenario(): string {
    return this.#columns.scenarioAt(this.position).label
  }

  get repetition(): number {
    return this.#columns.repetitionAt(this.position)
  }

  get seed(): number {
    return this.#columns.seeds[this.position]
  }

  get status(): RunStatus {
    return RUN_STATUSES[this.#columns.statuses[this.position]]
  }

  get reason(): string | null {
    return this.#columns.cell<string | null>(this.position, 'reason')
  }

  get hash(): string | null {
    return this.#columns.cell<string | null>(this.position, 'hash')
  }

  get problemHash(): string | null {
    return this.#columns.cell<string | null>(this.position, 'problemHash')
  }

  /** A small whole number that stands for `problemHash` among the runs that were read together. */
  get problem(): number {
    return this.#columns.problems[this.position]
  }

  get bounds(): Bounds {
    return this.#changes?.bounds ?? this.#columns.bounds[this.position]
  }

  get schedulerMs(): number {
    return this.#columns.schedulerMs[this.position]
  }

  get evaluations(): number {
    return this.#columns.evaluations[this.position]
  }

  get usedRandom(): boolean {
    return this.#columns.usedRandom[this.position] === 1
  }

  get replayable(): boolean {
    return this.#columns.replayable[this.position] === 1
  }

  get stateHash(): string | undefined {
    return this.#columns.stateHashes?.[this.position]
  }

  get front(): FrontPoint[] | undefined {
    return this.#columns.fronts?.[this.position]
  }

  /** Null if it has no value, as a failed run never has. */
  metric(key: string): number | null {
    const changed = this.#changes?.metrics
    if (changed && Object.hasOwn(changed, key)) return changed[key]
    const value = this.#columns.metrics[key]?.[this.position] ?? NaN
    return Number.isNaN(value) ? null : value
  }

  /** How far it is from its bound on this metric, in percent. */
  gapPercent(metric: MetricSpec): number | null {
    return gapOfValue(metric, this.metric(metric.key), this.bounds)
  }

  with(changes: RunChanges): Run {
    const earlier = this.#changes
    const all = earlier ? { ...earlier, ...changes, metrics: { ...earlier.metrics, ...changes.metrics } } : changes
    return new Run(this.#columns, this.position, all)
  }

  /** All of it as plain data, made anew at each call. */
  record(): RunRecord {
    const stored = this.#columns.recordAt(this.position)
    const changes = this.#changes
    if (!changes) return stored
    const gapPercent = changes.bounds ? this.gapPercent(this.#columns.model.metrics[0]) : stored.gapPercent
    return { ...stored, ...changes, metrics: { ...stored.metrics, ...changes.metrics }, gapPercent }
  }
}
