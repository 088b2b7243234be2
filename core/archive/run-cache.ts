import type { Plan } from '../experiment/plan'
import type { RunStatus } from '../loader/protocol'
import type { Bounds, Metrics, Model } from '../models/model'
import type { MemoryDatabase } from './database'
import { storedMetrics } from './open'
import type { RunRecord } from './run-record'

// Fetching a text from sql.js costs as much as ten numbers, so a row's texts travel as one. Only the last, the reason,
// can hold the separator.
const TEXTS = `concat_ws(char(10), r.id, status, ifnull(hash, ''), ifnull(problemHash, ''), bounds,
  ifnull((SELECT lower(hex(hash)) FROM blobs WHERE id = stateBlob), ''), reason)`

type Row = [texts: string, ...numbers: number[]]

/** Keeps all of an archive's runs in memory, and fetches only those added since it was last asked. */
export class RunCache {
  #byPosition: RunRecord[] = []
  #runs: RunRecord[] = []
  #lastRowId = 0

  /** The same array for as long as no run is added. */
  read(database: MemoryDatabase, model: Model, { spec, scenarios, schedulers }: Plan): RunRecord[] {
    // A run that is done again loses its old row, and then nothing kept can be trusted.
    const keptCount = database.value<number>('SELECT count(*) FROM results WHERE rowid <= ?', [this.#lastRowId])
    if (keptCount !== this.#runs.length) [this.#byPosition, this.#runs, this.#lastRowId] = [[], [], 0]
    const lastRowId = database.value<number>('SELECT ifnull(max(rowid), 0) FROM results') ?? 0
    if (lastRowId === this.#lastRowId) return this.#runs
    const keys = model.metrics.map(({ key }) => key)
    const present = storedMetrics(database)
    const metricColumns = keys.map((key) => (present.includes(key) ? `r."${key}"` : 'NULL'))
    const sql = `SELECT ${TEXTS}, c.position, repetition, s.position, seed, gapPercent, elapsedMs, schedulerMs, evaluations,
        usedRandom + 2 * replayable, ${metricColumns.join()}
      FROM results r CROSS JOIN scenarios c ON c.id = scenarioId CROSS JOIN schedulers s ON s.id = schedulerId
      WHERE r.rowid > ?`
    // Copies of one object share its layout, which keeps them small and quick.
    const blankMetrics = Object.fromEntries(keys.map((key) => [key, null]))
    const metricsIn = (row: Row): Metrics => {
      const metrics: Metrics = { ...blankMetrics }
      for (let at = 0; at < keys.length; at++) metrics[keys[at]] = row[row.length - keys.length + at] as number | null
      return metrics
    }
    let latestBounds = { json: '{}', bounds: {} as Bounds }
    database.each<Row>(sql, [this.#lastRowId], (row) => {
      const [texts, scenarioAt, repetition, schedulerAt, seed, gapPercent, elapsedMs, schedulerMs, evaluations, flags] =
        row
      const [id, status, hash, problemHash, json, stateHash, ...reason] = texts.split('\n')
      const [scenario, scheduler] = [scenarios[scenarioAt], schedulers[schedulerAt]]
      if (json !== latestBounds.json) latestBounds = { json, bounds: JSON.parse(json) }
      this.#byPosition[(scenarioAt * spec.repetitions + repetition) * schedulers.length + schedulerAt] = {
        id,
        scheduler: scheduler.label,
        variant: scheduler.variant,
        plugin: scheduler.plugin.manifest.id,
        params: scheduler.params,
        scenario: scenario.label,
        workload: scenario.workload.label,
        workloadParams: scenario.workload.params,
        fleet: scenario.fleet?.label ?? null,
        settings: scenario.settings,
        repetition,
        seed,
        status: status as RunStatus,
        reason: reason.length > 0 ? reason.join('\n') : null,
        metrics: status === 'ok' ? metricsIn(row) : {},
        bounds: latestBounds.bounds,
        gapPercent,
        hash: hash || null,
        problemHash: problemHash || null,
        elapsedMs,
        schedulerMs,
        evaluations,
        usedRandom: (flags & 1) > 0,
        replayable: (flags & 2) > 0,
        stateHash: stateHash || undefined,
      }
    })
    this.#lastRowId = lastRowId
    return (this.#runs = this.#byPosition.filter(Boolean))
  }
}
