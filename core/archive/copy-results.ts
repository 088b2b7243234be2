// Runs pass from one archive to another inside SQLite, many times quicker than by being read out and stored again.
import { InputError } from '../base/errors'
import type { MemoryDatabase } from './database'
import { columnsOf } from './open'
import { BLOB_COLUMNS } from './result-row'

/** A run as a row of another archive's `results`. */
export interface RowToCopy {
  rowId: number
  keepsOutcome: boolean
}

/** Short statements let V8 switch to SQLite's optimised code, and find their rows still in the cache. */
const PIECE_ROWS = 2048
/** The table whose ids each column holds. */
const TABLE_OF = new Map([
  ['scenarioId', 'scenarios'],
  ['schedulerId', 'schedulers'],
  ...BLOB_COLUMNS.map((column) => [column, 'blobs'] as const),
])

/** For each of those tables, `temp.TABLEIds` leads from an id there to that of the same thing here. */
const START = ['scenarios', 'schedulers', 'blobs']
  .map((table) => `CREATE TEMP TABLE ${table}Ids (id INTEGER PRIMARY KEY, ownId INTEGER);`)
  .concat(
    ['scenarios', 'schedulers'].map(
      (table) =>
        `INSERT INTO ${table}Ids SELECT other.id, own.id FROM part.${table} other JOIN main.${table} own USING (identity);`,
    ),
  )
  .join('')
const END = 'DROP TABLE temp.scenariosIds; DROP TABLE temp.schedulersIds; DROP TABLE temp.blobsIds'

/** Each row travels as one number, which says both things about it. */
const CHOSEN = `json_each(?) chosen CROSS JOIN part.results r ON r.rowid = chosen.value >> 1`
const cellOf = (column: string): string =>
  column === 'outcomeBlob' ? 'iif(chosen.value & 1, r.outcomeBlob, NULL)' : `r."${column}"`

function ownCellOf(column: string): string {
  const [cell, table] = [cellOf(column), TABLE_OF.get(column)]
  return table ? `iif(${cell} IS NULL, NULL, (SELECT ownId FROM temp.${table}Ids WHERE id = r.${column}))` : cell
}

/** Copies those of the rows' blobs that are not `known` yet. */
function copyBlobs(target: MemoryDatabase, chosen: string, known: Set<number>): void {
  const lists = BLOB_COLUMNS.map((column) => `group_concat(${cellOf(column)})`)
  const used = target.value<string>(`SELECT '[' || concat_ws(',', ${lists.join()}) || ']' FROM ${CHOSEN}`, [chosen])
  const fresh = [...new Set<number>(JSON.parse(String(used)))].filter((id) => !known.has(id))
  for (const id of fresh) known.add(id)
  const from = 'FROM json_each(?) fresh CROSS JOIN part.blobs other ON other.id = fresh.value'
  const values = [JSON.stringify(fresh)]
  target.run(`INSERT OR IGNORE INTO main.blobs (hash, zlib) SELECT hash, zlib ${from}`, values)
  const count = target.run(
    `INSERT INTO temp.blobsIds SELECT other.id, own.id ${from} CROSS JOIN main.blobs own USING (hash)`,
    values,
  )
  if (count < fresh.length) throw new InputError('a stored item of the archive is missing')
}

/** Copies rows with their blobs, in place of the same runs. Those of `columns` that `source` lacks stay empty. */
export function copyResults(
  target: MemoryDatabase,
  source: MemoryDatabase,
  rows: RowToCopy[],
  columns: string[],
): void {
  const present = columnsOf(source, 'results')
  const shared = columns.filter((column) => present.includes(column))
  const insertSql = `INSERT OR REPLACE INTO main.results ("${shared.join('","')}")
    SELECT ${shared.map(ownCellOf).join()} FROM ${CHOSEN}`
  const knownBlobs = new Set<number>()
  target.withAttached(source, 'part', () => {
    target.script(START)
    for (let first = 0; first < rows.length; first += PIECE_ROWS) {
      const piece = rows.slice(first, first + PIECE_ROWS)
      const chosen = JSON.stringify(piece.map(({ rowId, keepsOutcome }) => 2 * rowId + Number(keepsOutcome)))
      copyBlobs(target, chosen, knownBlobs)
      target.run(insertSql, [chosen])
    }
    target.script(END)
  })
}
