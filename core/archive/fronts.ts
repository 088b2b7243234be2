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

/** Gives each valid run its `front`, if the archive has them. */
export function attachFronts(
  database: MemoryDatabase,
  { metrics }: Model,
  records: { id: string; status: string; front?: FrontPoint[] }[],
): void {
  if (!hasFronts(database)) return
  const blank = Object.fromEntries(metrics.map(({ key }) => [key, null]))
  for (const record of records) {
    const text = database.value<string | null>(`SELECT ${FRONT_COLUMN} FROM results WHERE id = ?`, [record.id])
    if (!text || record.status !== 'ok') continue
    const stored = storedFront.safeParse(JSON.parse(text)).data
    if (!stored) throw new Error(`the front of run ${record.id} makes no sense`)
    const front: FrontPoint[] = Object.values(stored)[0].map(() => ({ metrics: { ...blank } }))
    for (const { key } of metrics) stored[key]?.forEach((value, at) => (front[at].metrics[key] = value))
    record.front = front
  }
}
