import { InputError } from '../base/errors'
import { rememberLast } from '../base/remember-last'
import type { Dataset } from '../data/dataset'
import {
  type Plan,
  planIdentity,
  type PlannedRun,
  runAt,
  type Scenario,
  type SchedulerCase,
  type Training,
  type Tuning,
} from '../experiment/plan'
import type { Shard } from '../experiment/shard'
import type { ExperimentSpec } from '../experiment/spec'
import type { Lineage } from '../experiment/units'
import { withOwnMetrics } from '../runtime/metric-manifest'
import type { RunNotes, SourceLocation } from '../runtime/protocol'
import type { Model } from '../models/model'
import { findModel } from '../models/registry'
import { BlobStore } from './blobs'
import { chainOrder } from './chains'
import type { MemoryDatabase, SqlValue } from './database'
import type { RunCounts } from './result-row'
import { openDatabase, storedMetrics, unlessDamaged } from './open'
import { readMetrics, type StoredMetric } from './own-metrics'
import { editedCases, readPlanRows } from './plan-rows'
import type { Run } from './run'
import { RunCache, type StoredRuns } from './run-cache'
import { recordsFromView, type RunRecord } from './run-record'
import type { ArchiveSummary } from './summary'
import { readTrials, type Trial, withTunings } from './trials'

/** What the user adds afterwards. It outlasts running the experiment's file again. */
export interface Annotations {
  /** Replaces the name in the specification. */
  name?: string
  tags?: string[]
  notes?: string
}

/** The rows of the `meta` table, each stored as JSON. */
export interface ArchiveMeta {
  spec: ExperimentSpec
  warnings: string[]
  plannedRuns: number
  /** The blob of the plan's training stage. */
  trainingBlob?: number
  /** By the identity of each tuned scheduler. */
  tunings?: Record<string, Tuning>
  /** Set while the file holds one part of the experiment. */
  shard?: Shard | null
  modelRevision: number
  /** Of Schedlab and the runtime that last added runs. */
  versions: Record<string, string | undefined>
  /** Metrics that the model gained after the first runs, which therefore lack them. */
  laterMetrics?: string[]
  ownMetrics?: StoredMetric[]
  annotations?: Annotations
  createdAt: string
  updatedAt: string
}

export type { Run, RunRecord }

/** What a merge needs to know of a run, to choose it and to have it copied. */
export interface RunRow {
  archive: ArchiveReader
  rowId: number
  id: string
  isOk: boolean
  replayable: boolean
  /** The compressed size of its schedule, if that is stored. */
  outcomeBytes: number | undefined
}

export interface StoredNotes {
  notes?: RunNotes
  location?: SourceLocation
}

/** All that the archive holds on one run, beside its record. */
export interface StoredRun extends StoredNotes {
  run: PlannedRun
  workload: Dataset
  /** Absent when it was past the size budget; see `recomputeOutcome`. */
  outcome?: unknown
  /** Present if its scheduler learns. */
  lineage?: Lineage
}

/** One experiment's file, in memory. Reading runs none of the code in it. */
export class ArchiveReader {
  protected currentPath: string
  protected readonly database: MemoryDatabase
  protected readonly blobs: BlobStore
  protected loadedPlan: Plan | undefined
  protected runCache = new RunCache()
  /** The same object for as long as the metrics stay the same. */
  readonly #modelWith = rememberLast((json: string) => {
    const [id, manifests] = JSON.parse(json)
    return withOwnMetrics(findModel(id), manifests)
  })
  /** Kept, because an analysis asks once for each scenario. */
  #partial: { writeCount: number; keys: string[] } | undefined
  /** Neighbouring runs share their workload, and so get one object. */
  readonly #workloadIn = rememberLast((blob: number) => this.blobs.get<Dataset>(blob))

  protected constructor(path: string, database: MemoryDatabase) {
    this.currentPath = path
    this.database = database
    this.blobs = new BlobStore(database)
  }

  static async read(path: string): Promise<ArchiveReader> {
    return new ArchiveReader(path, await openDatabase(path))
  }

  protected static databaseOf(archive: ArchiveReader): MemoryDatabase {
    return archive.database
  }

  get path(): string {
    return this.currentPath
  }

  get meta(): ArchiveMeta {
    const rows = this.#query<{ key: string; value: string }>('SELECT key, value FROM meta')
    const meta = Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)])) as ArchiveMeta
    if (meta.annotations?.name) meta.spec.name = meta.annotations.name
    return meta
  }

  /** With the archive's own metrics. */
  get model(): Model {
    const { spec, ownMetrics = [] } = this.meta
    return this.#modelWith(JSON.stringify([spec.model, ownMetrics.map(({ manifest }) => manifest)]))
  }

  get plan(): Plan {
    return (this.loadedPlan ??= unlessDamaged(this.path, () => {
      const { spec, warnings, trainingBlob, tunings, ownMetrics } = this.meta
      const training = trainingBlob === undefined ? undefined : this.blobs.get<Training>(trainingBlob)
      const { scenarios, schedulers } = readPlanRows(this.database, this.blobs, this.model)
      const metrics = readMetrics(this.blobs, ownMetrics)
      return { spec, warnings, training, metrics, scenarios, schedulers: withTunings(schedulers, tunings) }
    }))
  }

  /** The metrics that a valid run may never have been measured by. For these, null does not mean "does not apply". */
  get partialKeys(): string[] {
    if (this.#partial?.writeCount !== this.database.writeCount) {
      const { laterMetrics = [] } = this.meta
      const stored = storedMetrics(this.database)
      const partial = this.model.metrics.filter(
        ({ key, isOwn }) => isOwn || !stored.includes(key) || laterMetrics.includes(key),
      )
      this.#partial = { writeCount: this.database.writeCount, keys: partial.map(({ key }) => key) }
    }
    return this.#partial.keys
  }

  /** How many runs Schedlab wrote, to the file and its journal. */
  get savedRunCount(): number | undefined {
    return unlessDamaged(this.path, () => this.database.value(`SELECT json ->> 'storedRuns' FROM summary`))
  }

  editedCases(): Set<Scenario | SchedulerCase> {
    return unlessDamaged(this.path, () => editedCases(this.database, this.plan))
  }

  summary(): ArchiveSummary {
    const { spec, modelRevision, createdAt, updatedAt, plannedRuns, annotations } = this.meta
    const { plan } = this
    return {
      name: spec.name,
      model: spec.model,
      modelRevision,
      identity: planIdentity(plan),
      chainOrder: chainOrder(plan),
      createdAt,
      updatedAt,
      plannedRuns,
      ...this.runCounts(),
      tags: annotations?.tags ?? [],
      notes: annotations?.notes ?? '',
      schedulers: [...new Set(plan.schedulers.map(({ label }) => label))],
      workloads: [...new Set(plan.scenarios.map(({ workload }) => workload.name))],
    }
  }

  runCounts(): RunCounts {
    return this.#query<RunCounts>(`SELECT count(*) AS storedRuns, total(status <> 'ok') AS failedRuns FROM results`)[0]
  }

  /** For each run, the one before it in its chain, or null. */
  previousIds(): Map<string, string | null> {
    const rows = this.#query<{ id: string; previousId: string | null }>('SELECT id, previousId FROM results')
    return new Map(rows.map(({ id, previousId }) => [id, previousId]))
  }

  /** In the plan's order. `where` is SQL over the `runs` view. It works even if the plan cannot be read. */
  runs(where = 'true', values: SqlValue[] = []): RunRecord[] {
    return unlessDamaged(this.path, () => recordsFromView(this.database, this.model, where, values))
  }

  /** The same runs as `runs()` gives, but far quicker and smaller, and kept for the next call. Do not change it. */
  allRuns(): Run[] {
    return this.#storedRuns.runs
  }

  /** The metrics for which some run has a value. */
  get valuedKeys(): ReadonlySet<string> {
    return this.#storedRuns.valuedKeys
  }

  /** The run's place in the plan, if the archive has it. */
  positionOf(id: string): number | undefined {
    return this.#rowOf(id)?.position
  }

  storedRun(id: string): StoredRun {
    const row = this.#rowOf(id)
    if (!row) throw new InputError({ file: this.path, message: `it has no run "${id}"` })
    const run = unlessDamaged(this.path, () => runAt(this.plan, row.position))
    const stateIn = (blob: number | null): string | undefined =>
      blob === null ? undefined : this.blobs.get<{ json: string }>(blob).json
    const lineage = {
      previousId: row.previousId ?? undefined,
      state: stateIn(row.stateBlob),
      nextState: stateIn(row.nextStateBlob),
    }
    return {
      run,
      lineage: run.scheduler.plugin.manifest.learns ? lineage : undefined,
      workload: run.scenario.workload.dataset ?? this.#workloadIn(row.workloadBlob),
      outcome: row.outcomeBlob === null ? undefined : this.blobs.get(row.outcomeBlob),
      ...(row.notesBlob !== null && this.blobs.get<StoredNotes>(row.notesBlob)),
    }
  }

  trialsOf({ identity }: SchedulerCase): Trial[] {
    return unlessDamaged(this.path, () => readTrials(this.database, identity))
  }

  /** Cheaper than `allRuns`, in no particular order. */
  runRows(): RunRow[] {
    const sql = `SELECT rowid, id, status = 'ok', replayable,
      iif(outcomeBlob, ifnull((SELECT length(zlib) FROM blobs WHERE id = outcomeBlob), 0), NULL) FROM results`
    const rows: RunRow[] = []
    unlessDamaged(this.path, () =>
      this.database.each<[number, string, number, number, number | null]>(
        sql,
        [],
        ([rowId, id, isOk, replayable, bytes]) =>
          rows.push({
            archive: this,
            rowId,
            id,
            isOk: isOk === 1,
            replayable: replayable === 1,
            outcomeBytes: bytes ?? undefined,
          }),
      ),
    )
    return rows
  }

  hashOfRow({ rowId }: RunRow): string | null {
    return this.#query<{ hash: string | null }>('SELECT hash FROM results WHERE rowid = ?', [rowId])[0].hash
  }

  /** Cheaper than `storedRun`, which also unpacks the workload and the schedule. */
  storedNotes(id: string): StoredNotes {
    const blob = this.#query<{ notesBlob: number | null }>('SELECT notesBlob FROM results WHERE id = ?', [id])[0]
      ?.notesBlob
    return typeof blob === 'number' ? this.blobs.get<StoredNotes>(blob) : {}
  }

  close(): void {
    this.database.close()
  }

  #rowOf(id: string): (Record<string, number> & { previousId: string | null }) | undefined {
    const { spec, schedulers } = this.plan
    return this.#query<Record<string, number> & { previousId: string | null }>(
      // With joins, this takes six times as long.
      `SELECT ((SELECT position FROM scenarios WHERE id = scenarioId) * ? + repetition) * ?
           + (SELECT position FROM schedulers WHERE id = schedulerId) AS position,
         workloadBlob, outcomeBlob, notesBlob, previousId, stateBlob, nextStateBlob
       FROM results WHERE id = ?`,
      [spec.repetitions, schedulers.length, id],
    ).at(0)
  }

  get #storedRuns(): StoredRuns {
    return unlessDamaged(this.path, () => this.runCache.read(this.database, this.model, this.plan))
  }

  #query<Row>(sql: string, values: SqlValue[] = []): Row[] {
    return unlessDamaged(this.path, () => this.database.all<Row>(sql, values))
  }
}
