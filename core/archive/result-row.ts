// A run as a row of `results`. Workers make such rows too, so this file must not load the database.
import type { PlannedRun } from '../experiment/plan'
import type { FrontPoint } from '../models/front'
import { gapPercent, type Model } from '../models/model'
import type { RunResult } from '../runtime/protocol'
import type { SqlValue } from './database'

export interface RunCounts {
  storedRuns: number
  failedRuns: number
}

/** The model's metrics follow these. */
// prettier-ignore
export const RESULT_COLUMNS = [
  'scenarioId', 'repetition', 'schedulerId', 'id', 'seed', 'status', 'reason', 'hash', 'problemHash', 'elapsedMs',
  'schedulerMs', 'evaluations', 'usedRandom', 'replayable', 'bounds', 'lowerBound', 'gapPercent', 'workloadBlob',
  'outcomeBlob', 'notesBlob', 'previousId', 'stateBlob', 'nextStateBlob',
]
export const BLOB_COLUMNS = ['workloadBlob', 'outcomeBlob', 'notesBlob', 'stateBlob', 'nextStateBlob']

/** The other rows that a run's row refers to. */
interface Links {
  scenarioId: number | null
  schedulerId: number | null
  workloadBlob: number
  outcomeBlob: number | null
  notesBlob: number | null
  previousId?: string
  stateBlob?: number | null
  nextStateBlob?: number | null
}

export const insertResultSql = (columns: string[], onConflict: 'IGNORE' | 'REPLACE'): string =>
  `INSERT OR ${onConflict} INTO results ("${columns.join('","')}") VALUES (${columns.map(() => '?').join()})`

/** The cells of `RESULT_COLUMNS` and of the model's metrics. */
export function resultRow(model: Model, run: PlannedRun, result: RunResult, links: Links): SqlValue[] {
  const { metrics, bounds } = result
  const [primary] = model.metrics
  const row = [
    links.scenarioId,
    run.repetition,
    links.schedulerId,
    run.id,
    run.seed,
    result.status,
    result.reason ?? null,
    result.hash,
    result.problemHash,
    result.elapsedMs,
    result.schedulerMs,
    result.evaluations,
    Number(result.usedRandom),
    Number(result.replayable),
    JSON.stringify(bounds),
    bounds[primary.key] ?? null,
    gapPercent(primary, metrics, bounds),
    links.workloadBlob,
    links.outcomeBlob,
    links.notesBlob,
    links.previousId ?? null,
    links.stateBlob ?? null,
    links.nextStateBlob ?? null,
  ]
  for (const { key } of model.metrics) row.push(metrics[key] ?? null)
  return row
}

/** JSON with a list for each of these metrics that has values: `{"makespan":[1,2],"cost":[4,2]}`. */
export function frontText(front: FrontPoint[] | undefined, keys: readonly string[]): string | null {
  if (!front) return null
  const columns = keys.map((key) => [key, front.map(({ metrics }) => metrics[key] ?? null)] as const)
  return JSON.stringify(Object.fromEntries(columns.filter(([, values]) => values.some(Number.isFinite))))
}
