// The column `results.front`, which only the archive of an experiment with objectives has.
import { z } from 'zod'
import type { FrontPoint } from '../models/front'
import type { Model } from '../models/model'
import type { MemoryDatabase } from './database'

export const FRONT_COLUMN = 'front'

const storedFront = z
  .record(z.string(), z.array(z.number().nullable()).min(1))
  .refine((columns) => new Set(Object.values(columns).map(({ length }) => length)).size === 1)

export const hasFronts = (database: MemoryDatabase): boolean =>
  database.value(`SELECT 1 FROM pragma_table_info('results') WHERE name = ?`, [FRONT_COLUMN]) !== undefined

/** From JSON with a list for each metric that has values: `{"makespan":[1,2],"cost":[4,2]}`. */
export function parseFront({ metrics }: Model, runId: string, text: string): FrontPoint[] {
  const stored = storedFront.safeParse(JSON.parse(text)).data
  if (!stored) throw new Error(`the front of run ${runId} makes no sense`)
  const blank = Object.fromEntries(metrics.map(({ key }) => [key, null]))
  const front: FrontPoint[] = Object.values(stored)[0].map(() => ({ metrics: { ...blank } }))
  for (const { key } of metrics) stored[key]?.forEach((value, at) => (front[at].metrics[key] = value))
  return front
}
