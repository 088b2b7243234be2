import { randomUUID } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { getOrAdd } from '../base/arrays'
import { InputError } from '../base/errors'
import type { Dataset } from '../data/dataset'
import { modelOf } from '../experiment/own-metrics'
import { withoutFolders } from '../experiment/paths'
import { type Plan, type PlannedRun, runCount, type Scenario, type SchedulerCase } from '../experiment/plan'
import { type Shard, shardName } from '../experiment/shard'
import { tunedCases, withWinnersOf } from '../experiment/tuning'
import type { Lineage } from '../experiment/units'
import type { RunResult } from '../runtime/protocol'
import type { Metrics, Model } from '../models/model'
import { findModel } from '../models/registry'
import type { BlobChecker } from './blob-checker'
import { currentProvenance } from './causes'
import { chainsOf } from './chains'
import { copyResults, type RowToCopy } from './copy-results'
import { MemoryDatabase, type SqlValue } from './database'
import { reasonNotToExtend } from './extension'
import { FRONT_COLUMN, hasFronts } from './fronts'
import { JournalWriter } from './journal'
import { lockArchive } from './lock'
import { FORMAT_VERSION } from './migrations'
import { openDatabase, storedMetrics, unlessDamaged } from './open'
import { fileOfOtherProgram, refuseIfHeld, replaceArchive } from './other-programs'
import { storeMetrics } from './own-metrics'
import { withStoredCalibration, writePlanRows } from './plan-rows'
import { type Annotations, type ArchiveMeta, ArchiveReader, type RunRecord, type RunRow } from './reader'
import { frontText, insertResultSql, RESULT_COLUMNS, resultRow, type RunCounts } from './result-row'
import { dropOutcomes, insertBatch, type RowBatch } from './row-batch'
import { RunCache } from './run-cache'
import { SaveError, writing } from '../io/save-error'
import { APPLICATION_ID, runsView, TABLES } from './schema'
import { createTrials, INSERT_TRIAL, type Trial, trialRow } from './trials'

/** Schedules past this are recomputed on demand. It counts bytes before compression, and at least 8 KB for each. */
const OUTCOME_BUDGET_BYTES = 48 * 1024 * 1024
const MIN_OUTCOME_BYTES = 8 * 1024

/** This leaves room, below the size that can be opened, for the runs that are under way when it is reached. */
const MAX_ARCHIVE_BYTES = 1536 * 1024 * 1024

/** Whole saves only keep the file fresh for other programs and the journal short, so they may be rare. */
const MIN_SAVE_INTERVAL_MS = 10_000
const WORK_TO_SAVE_RATIO = 50

/** An empty file, as `mktemp` makes, holds nothing to lose. */
function isFree(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false })
  return !stats || (stats.isFile() && stats.size === 0)
}

/**
 * The one writer of an archive. A run is safe from a crash once `addRun` returns. Other changes reach the disk with the
 * next run or with `save`, which replaces the file atomically and leaves no journal.
 */
export class ArchiveWriter extends ArchiveReader {
  #unlock: (() => void) | undefined
  #model: Model
  /** The own metrics whose first fault is stored. */
  #faultyKeys = new Set<string>()
  #columns: string[] = []
  #insertSql = ''
  #rowIds = new Map<Scenario | SchedulerCase, number>()
  #counts: RunCounts = { storedRuns: 0, failedRuns: 0 }
  #outcomeBytes = 0
  #maxBytes = MAX_ARCHIVE_BYTES
  /** An estimate from above, since asking SQLite after each run would slow a sweep. */
  #bytesAtMost = 0
  #hadRuns = false
  #isDirty = false
  /** Absent when the file and its journal lack something that later runs may build on. */
  #journal: JournalWriter | undefined
  #saveDueMs = 0
  /** Why the last save failed. The runs that still arrive do not each try again. */
  #saveFailure: unknown

  private constructor(path: string, database: MemoryDatabase, unlock: () => void, model?: string) {
    super(path, database)
    this.#unlock = unlock
    this.#model = findModel(model ?? this.meta.spec.model)
  }

  /** Creates the file, or opens it to resume or extend its experiment. A different experiment's file is refused. */
  static open(path: string, plan: Plan, maxBytes = MAX_ARCHIVE_BYTES): Promise<ArchiveWriter> {
    return ArchiveWriter.#take(path, plan.spec.model, (writer, isNew) => {
      const message = isNew ? undefined : reasonNotToExtend(writer, plan)
      if (message) throw new InputError({ file: path, message })
      if (isNew) writer.#create()
      writer.#maxBytes = maxBytes
      writer.adopt(withStoredCalibration(writer.database, isNew ? plan : withWinnersOf(writer.plan, plan)))
      writer.#refuseIfFull()
    })
  }

  /** Changes the user's own words on an archive that is not running, and nothing else in it. */
  static async annotate(path: string, annotations: Annotations): Promise<void> {
    const writer = await ArchiveWriter.#take(path, undefined, (opened) => opened.annotate(annotations))
    writer.close()
  }

  /** Locks, opens, changes and saves. Without a model, the file must exist. */
  static async #take(
    path: string,
    model: string | undefined,
    change: (writer: ArchiveWriter, isNew: boolean) => void,
  ): Promise<ArchiveWriter> {
    const unlock = writing(path, () => lockArchive(path))
    let database: MemoryDatabase | undefined
    try {
      writing(path, () => refuseIfHeld(path))
      const isNew = model !== undefined && isFree(path)
      database = await (isNew ? MemoryDatabase.open() : openDatabase(path, 'integrity_check'))
      const writer = new ArchiveWriter(path, database, unlock, model)
      change(writer, isNew)
      writer.save()
      return writer
    } catch (error) {
      database?.close()
      unlock()
      throw error
    }
  }

  /** Of a run's row. */
  get columns(): string[] {
    return this.#columns
  }

  get hasRoomForOutcomes(): boolean {
    return this.#outcomeBytes < OUTCOME_BUDGET_BYTES
  }

  /** Whether a run must hand its schedule back: to be stored, or for the own metrics. */
  get needsOutcomes(): boolean {
    return this.hasRoomForOutcomes || this.plan.metrics !== undefined
  }

  /**
   * Runs that hit a limit are not finished: another machine or a higher limit may get through them. Nor are the runs
   * that follow an unfinished one in a chain.
   */
  finishedRunIds(): Set<string> {
    const finished = new Set<string>()
    const sql = `SELECT id FROM results WHERE status NOT IN ('timeout', 'out-of-memory')`
    this.database.each<[string]>(sql, [], ([id]) => finished.add(id))
    for (const chain of chainsOf(this.plan)) {
      const first = chain.findIndex(({ id }) => !finished.has(id))
      if (first >= 0) for (const { id } of chain.slice(first)) finished.delete(id)
    }
    return finished
  }

  /** The generated workload that earlier runs of this repetition had, so that later rivals get the very same. */
  storedWorkload({ scenario, repetition }: PlannedRun): Dataset | undefined {
    if (!this.#hadRuns || scenario.workload.dataset) return undefined
    const sql = 'SELECT workloadBlob FROM results WHERE scenarioId = ? AND repetition = ?'
    const blob = this.database.value<number>(sql, [this.rowIdOf(scenario), repetition])
    return blob === undefined ? undefined : this.blobs.get<Dataset>(blob)
  }

  /** Throws if the disk refuses or the archive is full. It holds the run even then, so save it or move it. */
  addRun(run: PlannedRun, workload: Dataset, result: RunResult, lineage: Lineage = {}): void {
    const { notes, location } = result
    const outcome = this.#takesOutcome(result.outcome?.length, result.replayable) ? result.outcome : undefined
    const stateBlob = (json?: string): number | null => (json === undefined ? null : this.blobs.put({ json }))
    const row = resultRow(this.#model, run, result, {
      scenarioId: this.rowIdOf(run.scenario),
      schedulerId: this.rowIdOf(run.scheduler),
      workloadBlob: this.blobs.put(workload, result.packed),
      outcomeBlob: outcome ? this.blobs.putEncoded(outcome) : null,
      notesBlob: notes || location ? this.blobs.put({ notes, location }) : null,
      previousId: lineage.previousId,
      stateBlob: stateBlob(lineage.state),
      nextStateBlob: stateBlob(lineage.nextState),
    })
    if (this.plan.spec.objectives) row.push(frontText(result.front, Object.keys(result.metrics)))
    if (this.database.run(this.#insertSql, row) === 0) this.#replace(run, row, lineage)
    else this.#counts.storedRuns++
    if (result.status !== 'ok') this.#counts.failedRuns++
    this.#keepSafe((journal) => journal.append('results', row, this.blobs.takeAdded(), this.#counts))
  }

  /** Adds runs of instances that had none, as safely as `addRun`. Gives how many were new. */
  addBatch(batch: RowBatch): RunCounts {
    dropOutcomes(batch, (bytes, replayable) => !this.#takesOutcome(bytes, replayable))
    const { storedRuns, failedRuns } = this.#counts
    // Only an archive that was edited can hold one of them already.
    this.#counts =
      insertBatch(this.database, batch) === batch.rowCount
        ? { storedRuns: storedRuns + batch.rowCount, failedRuns: failedRuns + batch.failedRuns }
        : this.runCounts()
    this.#keepSafe((journal) => journal.appendBatch(batch, this.blobs.takeAdded(), this.#counts))
    return { storedRuns: this.#counts.storedRuns - storedRuns, failedRuns: this.#counts.failedRuns - failedRuns }
  }

  /** The id by which rows of runs refer to it. */
  rowIdOf(one: Scenario | SchedulerCase): number | null {
    return this.#rowIds.get(one) ?? null
  }

  /** The same for a workload that the plan holds. */
  blobIdOf(workload: Dataset): number {
    return this.blobs.put(workload)
  }

  /** A 1 for each instance that has a run, in the plan's order. */
  begunInstances(): Uint8Array {
    const { scenarios, spec } = this.plan
    const isBegun = new Uint8Array(scenarios.length * spec.repetitions)
    const sql = `SELECT DISTINCT position * ? + repetition FROM results JOIN scenarios ON scenarios.id = scenarioId`
    this.database.each<[number]>(sql, [spec.repetitions], ([instance]) => (isBegun[instance] = 1))
    return isBegun
  }

  /**
   * Takes all the runs that it lacks from other archives, in the plan's order. They reach the disk with `save`,
   * which must wait for the checker.
   */
  copyRuns(runs: RunRow[], checker: BlobChecker): void {
    const byPart = new Map<ArchiveReader, RowToCopy[]>()
    for (const { archive, rowId, outcomeBytes, replayable } of runs)
      getOrAdd(byPart, archive, () => []).push({ rowId, keepsOutcome: this.#takesOutcome(outcomeBytes, replayable) })
    this.#isDirty = true
    this.#endJournal()
    for (const [part, rows] of byPart) {
      unlessDamaged(part.path, () =>
        copyResults(this.database, ArchiveReader.databaseOf(part), rows, this.#columns, (blobs) =>
          checker.add(part.path, blobs),
        ),
      )
      if (this.database.byteCount > this.#maxBytes) {
        const message = `it would pass ${this.#limitText}, the most that one archive takes. Divide the experiment into several`
        throw new InputError({ file: this.path, message })
      }
    }
    this.#counts = this.runCounts()
    // A row that was edited to stand in another's place has pushed that one out.
    if (this.#counts.storedRuns < runCount(this.plan))
      throw new InputError('two runs have one place in the experiment; schedlab verify finds the shard that was edited')
  }

  /** It is as safe as a run, and throws as `addRun` does. */
  addTrial(scheduler: SchedulerCase, trial: Trial): void {
    const row = trialRow(this.rowIdOf(scheduler), trial)
    this.database.run(INSERT_TRIAL, row)
    this.#keepSafe((journal) => journal.append('trials', row, this.blobs.takeAdded(), this.#counts))
  }

  /** Gives a stored run own metrics, for each of its schedules. They reach the disk with the next save. */
  addMeasures({ id, front }: RunRecord, values: Metrics[]): void {
    const assignments = Object.keys(values[0]).map((key) => `"${key}" = ?`)
    this.database.run(`UPDATE results SET ${assignments.join()} WHERE id = ?`, [...Object.values(values[0]), id])
    if (front) {
      const points = front.map(({ metrics }, at) => ({ metrics: { ...metrics, ...values[at] } }))
      const text = frontText(points, Object.keys(points[0].metrics))
      this.database.run(`UPDATE results SET ${FRONT_COLUMN} = ? WHERE id = ?`, [text, id])
    }
    this.runCache = new RunCache()
    this.#isDirty = true
    if (performance.now() > this.#saveDueMs && !fileOfOtherProgram(this.path)) this.save()
  }

  /** Keeps the first reason for which an own metric gave no value. */
  noteMetricFault(key: string, fault: string): void {
    if (this.#faultyKeys.has(key)) return
    this.#faultyKeys.add(key)
    this.setMeta({
      ownMetrics: this.meta.ownMetrics?.map((one) => (one.manifest.key === key ? { ...one, fault } : one)),
    })
  }

  setMeta(values: Partial<ArchiveMeta>): void {
    for (const [key, value] of Object.entries(values)) {
      this.database.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', [key, JSON.stringify(value)])
    }
    this.#isDirty = true
    this.#endJournal()
  }

  annotate(annotations: Annotations): void {
    this.setMeta({ annotations: { ...this.meta.annotations, ...annotations } })
  }

  /** A shard can grow into the whole experiment, but not turn into another shard. */
  markAsShard(shard: Shard | undefined): void {
    const stored = this.meta.shard ?? undefined
    if (shard && this.#hadRuns && shardName(shard) !== (stored && shardName(stored))) {
      const held = stored ? `shard ${shardName(stored)}` : 'the whole experiment'
      throw new InputError({
        file: this.path,
        message: `it holds ${held}, not shard ${shardName(shard)}. Choose another file`,
      })
    }
    if (shard || stored) this.setMeta({ shard: shard ?? null })
  }

  /** Notes that some of its runs were not measured by these metrics. Own metrics are always taken to be so. */
  markAsPartial(given: string[]): void {
    const keys = given.filter((key) => !this.#model.metrics.some((one) => one.isOwn && one.key === key))
    if (keys.length > 0) this.setMeta({ laterMetrics: [...new Set([...(this.meta.laterMetrics ?? []), ...keys])] })
  }

  /** False while it holds something that its file does not. */
  get isSaved(): boolean {
    return !this.#isDirty
  }

  save(): void {
    if (!this.#isDirty) return
    try {
      if (!existsSync(dirname(this.path))) {
        throw new SaveError({ file: this.path, message: 'it cannot be saved: its folder has been moved or deleted' })
      }
      this.#write(this.path)
    } catch (error) {
      throw (this.#saveFailure = error)
    }
  }

  /** Saves to a new file, and writes there from now on. The old file and its journal stay as they are. */
  moveTo(path: string): void {
    const unlock = writing(path, () => lockArchive(path))
    try {
      if (!isFree(path)) throw new InputError({ file: path, message: 'it exists already; choose a new name' })
      this.#write(path)
    } catch (error) {
      unlock()
      throw error
    }
    this.#unlock?.()
    this.#unlock = unlock
    this.currentPath = path
  }

  /** Ends the writing, without saving. It can still be read until it is closed. */
  unlock(): void {
    this.#endJournal()
    this.#unlock?.()
    this.#unlock = undefined
  }

  override close(): void {
    super.close()
    this.unlock()
  }

  #write(path: string): void {
    if (!this.#unlock) throw new Error('the archive is no longer locked')
    const startMs = performance.now()
    const saveId = randomUUID()
    this.setMeta({ updatedAt: new Date().toISOString() })
    const summary = JSON.stringify({ ...this.summary(), saveId })
    this.database.run('INSERT OR REPLACE INTO summary (rowid, json) VALUES (1, ?)', [summary])
    replaceArchive(path, this.database.exportPieces())
    this.blobs.takeAdded()
    this.#journal = new JournalWriter(path, { saveId, columns: this.#columns })
    this.#bytesAtMost = this.database.byteCount
    this.#isDirty = false
    this.#saveFailure = undefined
    const endMs = performance.now()
    this.#saveDueMs = endMs + Math.max(MIN_SAVE_INTERVAL_MS, WORK_TO_SAVE_RATIO * (endMs - startMs))
  }

  /** Counts a schedule against the budget, if it is to be stored. */
  #takesOutcome(bytes: number | undefined, replayable: boolean): boolean {
    if (bytes === undefined || (replayable && !this.hasRoomForOutcomes)) return false
    this.#outcomeBytes += Math.max(bytes, MIN_OUTCOME_BYTES)
    return true
  }

  get #limitText(): string {
    return `${Math.round(this.#maxBytes / 2 ** 20).toLocaleString('en-US')} MB`
  }

  #endJournal(): void {
    this.#journal?.close()
    this.#journal = undefined
  }

  /** Puts new rows on the disk: in the journal if that can take them, and otherwise with a whole save. */
  #keepSafe(append: (journal: JournalWriter) => number): void {
    this.#isDirty = true
    try {
      // A row takes less than twice as much room in SQLite, with its indexes, as in the journal.
      if (this.#journal) this.#bytesAtMost += 2 * append(this.#journal)
    } catch {
      // The whole save below names the cause, or gets by without the journal.
      this.#endJournal()
    }
    if (this.#saveFailure) throw this.#saveFailure
    // While another program holds the file, the journal keeps the runs.
    if (!this.#journal || (performance.now() > this.#saveDueMs && !fileOfOtherProgram(this.path))) this.save()
    if (this.#bytesAtMost > this.#maxBytes) this.#refuseIfFull()
  }

  /** Stores a run that was done again. If it hands on another state now, the rest of its chain has lost its ground. */
  #replace(run: PlannedRun, row: SqlValue[], { nextState }: Lineage): void {
    if (this.database.value('SELECT status FROM results WHERE id = ?', [run.id]) !== 'ok') this.#counts.failedRuns--
    if (run.scheduler.plugin.manifest.learns && this.storedRun(run.id).lineage?.nextState !== nextState) {
      const chain = chainsOf(this.plan).find((runs) => runs.some(({ id }) => id === run.id)) ?? []
      for (const { id, position } of chain) {
        if (position >= run.position) this.database.run('DELETE FROM results WHERE id = ?', [id])
      }
      // SQLite gives their row ids out again, so the cache could not tell.
      this.runCache = new RunCache()
      this.#counts = this.runCounts()
      this.#counts.storedRuns++
      this.#endJournal()
    }
    this.database.run(insertResultSql(this.#columns, 'REPLACE'), row)
  }

  #refuseIfFull(): void {
    this.#bytesAtMost = this.database.byteCount
    if (this.#bytesAtMost <= this.#maxBytes || this.#counts.storedRuns >= runCount(this.plan)) return
    throw new InputError({
      file: this.path,
      message: `it has reached ${this.#limitText}, the most that one archive takes. It keeps every finished run, to compare and export. For the rest, divide the experiment into several, with fewer workloads, schedulers or repetitions each`,
    })
  }

  #create(): void {
    this.database.script(
      `PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT_VERSION}; ${TABLES}`,
    )
    this.setMeta({ createdAt: new Date().toISOString() })
  }

  #addMetricColumns(): void {
    const present = storedMetrics(this.database)
    const added = this.#model.metrics.map(({ key }) => key).filter((key) => !present.includes(key))
    if (added.length === 0) return
    const additions = added.map((key) => `ALTER TABLE results ADD COLUMN "${key}" REAL;`).join('')
    this.database.script(`DROP VIEW IF EXISTS runs; ${additions} ${runsView([...present, ...added])}`)
    if (this.database.value(`SELECT 1 FROM results WHERE status = 'ok'`)) this.markAsPartial(added)
  }

  /** The values of a metric's earlier version go with its source. */
  #storeOwnMetrics({ metrics }: Plan): void {
    if (!metrics) return
    const { ownMetrics: earlier = [] } = this.meta
    const ownMetrics = storeMetrics(this.blobs, metrics, earlier)
    this.setMeta({ ownMetrics })
    this.runCache = new RunCache()
    for (const { manifest } of earlier.filter((one) => !ownMetrics.includes(one))) {
      this.database.run(`UPDATE results SET "${manifest.key}" = NULL`)
      if (hasFronts(this.database))
        this.database.run(`UPDATE results SET ${FRONT_COLUMN} = json_remove(${FRONT_COLUMN}, ?)`, [`$.${manifest.key}`])
    }
  }

  /** Stores the plan, which must extend the one held, and makes it `plan`. */
  adopt(plan: Plan): void {
    this.#model = modelOf(plan)
    this.setMeta({
      spec: withoutFolders(plan.spec),
      warnings: plan.warnings,
      plannedRuns: runCount(plan),
      modelRevision: this.#model.revision,
      ...(plan.training && { trainingBlob: this.blobs.put(plan.training) }),
    })
    const tunings = tunedCases(plan).map(({ identity, tuning }) => [identity, tuning])
    if (tunings.length > 0) {
      createTrials(this.database)
      this.setMeta({ tunings: Object.fromEntries(tunings) })
    }
    this.#storeOwnMetrics(plan)
    this.#addMetricColumns()
    const fronts = plan.spec.objectives ? [FRONT_COLUMN] : []
    if (fronts.length > 0 && !hasFronts(this.database))
      this.database.script(`ALTER TABLE results ADD COLUMN ${FRONT_COLUMN} TEXT`)
    this.#columns = [...RESULT_COLUMNS, ...this.#model.metrics.map(({ key }) => key), ...fronts]
    this.#insertSql = insertResultSql(this.#columns, 'IGNORE')
    this.#rowIds = writePlanRows(this.database, this.blobs, plan)
    this.loadedPlan = plan
    this.#counts = this.runCounts()
    this.#hadRuns = this.#counts.storedRuns > 0
    if (this.#counts.storedRuns < runCount(plan)) this.setMeta({ versions: currentProvenance(this.#model).versions })
    const storedBytes = 'SELECT total(max(length(zlib), ?)) FROM results JOIN blobs ON blobs.id = outcomeBlob'
    this.#outcomeBytes = this.database.value<number>(storedBytes, [MIN_OUTCOME_BYTES]) ?? 0
  }
}
