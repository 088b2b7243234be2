import type { ParamValues } from '../api/params'
import { getOrAdd } from '../base/arrays'
import type { RunResult } from '../runtime/protocol'
import type { Model } from '../models/model'
import type { MemoryDatabase, SqlValue } from './database'
import { FRONT_COLUMN, hasFronts, parseFront } from './fronts'

/** One run as `schedlab run --format json` prints it. */
export interface RunRecord extends Omit<RunResult, 'reason' | 'location' | 'notes' | 'outcome' | 'state' | 'packed'> {
  id: string
  /** The scheduler's label in the experiment, or else its id. */
  scheduler: string
  /** That label with the swept values. */
  variant: string
  plugin: string
  params: ParamValues
  scenario: string
  workload: string
  workloadParams: ParamValues
  fleet: string | null
  settings: ParamValues
  repetition: number
  seed: number
  reason: string | null
  gapPercent: number | null
  /** Names the learned state that the run received. */
  stateHash?: string
}

/** The runs that match `where`. It shows the rows as they are stored, even if they were edited or the plan is damaged. */
export function recordsFromView(
  database: MemoryDatabase,
  model: Model,
  where: string,
  values: SqlValue[],
): RunRecord[] {
  const parsed = new Map<string, never>()
  const json = (text: string): never => getOrAdd(parsed, text, () => JSON.parse(text) as never)
  const records = database
    .all<Record<string, never>>(`SELECT * FROM runs WHERE ${where}`, values)
    .map((row): RunRecord => ({
      id: row.id,
      scheduler: row.scheduler,
      variant: row.variant,
      plugin: row.plugin,
      params: json(row.params),
      scenario: row.scenario,
      workload: row.workload,
      workloadParams: json(row.workloadParams),
      fleet: row.fleet,
      settings: json(row.settings),
      repetition: row.repetition,
      seed: row.seed,
      status: row.status,
      reason: row.reason,
      metrics: row.status === 'ok' ? Object.fromEntries(model.metrics.map(({ key }) => [key, row[key] ?? null])) : {},
      bounds: json(row.bounds),
      gapPercent: row.gapPercent,
      hash: row.hash,
      problemHash: row.problemHash,
      elapsedMs: row.elapsedMs,
      schedulerMs: row.schedulerMs,
      evaluations: row.evaluations,
      usedRandom: row.usedRandom === 1,
      replayable: row.replayable === 1,
      stateHash: row.stateHash ?? undefined,
    }))
  for (const record of hasFronts(database) ? records : []) {
    const text = database.value<string | null>(`SELECT ${FRONT_COLUMN} FROM results WHERE id = ?`, [record.id])
    if (text && record.status === 'ok') record.front = parseFront(model, record.id, text)
  }
  return records
}
