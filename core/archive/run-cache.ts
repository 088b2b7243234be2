import type { Plan } from '../experiment/plan'
import type { Model } from '../models/model'
import type { MemoryDatabase } from './database'
import { Run } from './run'
import { RunColumns } from './run-columns'

export interface StoredRuns {
  /** In the plan's order. */
  runs: Run[]
  /** The metrics for which some run has a value. */
  valuedKeys: Set<string>
}

/**
 * Keeps all of an archive's runs in memory, and fetches only those added since it was last asked. The window asks again
 * and again while an experiment runs, and fetching them all anew would hold it up each time.
 */
export class RunCache {
  #columns: RunColumns | undefined
  #stored: StoredRuns = { runs: [], valuedKeys: new Set() }
  #lastRowId = 0
  #writeCount = NaN

  /** The same object for as long as no run is added. */
  read(database: MemoryDatabase, model: Model, plan: Plan): StoredRuns {
    if (database.writeCount !== this.#writeCount) this.#update(database, model, plan)
    this.#writeCount = database.writeCount
    return this.#stored
  }

  #update(database: MemoryDatabase, model: Model, plan: Plan): void {
    const lastRowId = database.value<number>('SELECT ifnull(max(rowid), 0) FROM results') ?? 0
    // A run that is done again loses its old row, and then nothing kept can be trusted.
    const keptCount = database.value<number>('SELECT count(*) FROM results WHERE rowid <= ?', [this.#lastRowId])
    if (this.#columns?.plan !== plan || keptCount !== this.#stored.runs.length) {
      this.#columns = new RunColumns(database, model, plan)
      this.#lastRowId = -1
    }
    if (lastRowId === this.#lastRowId) return
    const columns = this.#columns
    columns.read(this.#lastRowId + 1)
    const runs: Run[] = []
    for (let position = 0; position < columns.rowIds.length; position++)
      if (columns.rowIds[position] >= 0) runs.push(new Run(columns, position))
    this.#stored = { runs, valuedKeys: new Set(Object.keys(columns.metrics)) }
    this.#lastRowId = lastRowId
  }
}
