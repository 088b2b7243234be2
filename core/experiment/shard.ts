import type { Plan, PlannedRun } from './plan'
import { unitsOf } from './units'

/** One of `count` parts of an experiment. `index` counts from 1. */
export interface Shard {
  index: number
  count: number
}

export const shardName = ({ index, count }: Shard): string => `${index}/${count}`

/**
 * The shard of the unit whose first run has this position. Each round of dealing starts one shard later, so none is
 * left with one scheduler.
 */
export function shardIndexOf(position: number, count: number): number {
  return 1 + ((position + Math.floor(position / count)) % count)
}

export function unitsOfShard(plan: Plan, { index, count }: Shard): Generator<PlannedRun[]> {
  return unitsOf(plan, (position) => shardIndexOf(position, count) === index)
}

export function shardSize(plan: Plan, shard: Shard): number {
  let runs = 0
  for (const unit of unitsOfShard(plan, shard)) runs += unit.length
  return runs
}
