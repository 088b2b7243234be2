// Runs pass from one archive to another inside SQLite, many times quicker than by being read out and stored again.
import { InputError } from '../base/errors'
import type { MemoryDatabase } from './database'
import { columnsOf } from './open'
import { BLOB_COLUMNS } from './result-row'
import { TablePages } from './table-pages'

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

/**
 * For each of those tables, `temp.TABLEIds` leads from an id there to that of the same thing here. A blob that it does
 * not list has its id there plus the parameter `?2`.
 */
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
const CHOSEN = `json_each(?1) chosen CROSS JOIN part.results r ON r.rowid = chosen.value >> 1`
const cellOf = (column: string): string =>
  column === 'outcomeBlob' ? 'iif(chosen.value & 1, r.outcomeBlob, NULL)' : `r."${column}"`

function ownCellOf(column: string): string {
  const [cell, table] = [cellOf(column), TABLE_OF.get(column)]
  const listed = `(SELECT ownId FROM temp.${table}Ids WHERE id = r.${column})`
  if (table === 'blobs') return `iif(${cell} IS NULL, NULL, ifnull(${listed}, r.${column} + ?2))`
  return table ? listed : cell
}

/** Copies those of the rows' blobs that are not `known` yet, and gives their ids in the source. */
function copyBlobs(target: MemoryDatabase, chosen: string, idOffset: number, known: Set<number>): number[] {
  const lists = BLOB_COLUMNS.map((column) => `group_concat(${cellOf(column)})`)
  const used = target.value<string>(`SELECT '[' || concat_ws(',', ${lists.join()}) || ']' FROM ${CHOSEN}`, [chosen])
  const fresh = (JSON.parse(String(used)) as number[]).filter((id) => !known.has(id) && known.add(id))
  const from = 'FROM json_each(?1) fresh CROSS JOIN part.blobs other ON other.id = fresh.value'
  const ids = JSON.stringify(fresh.sort((a, b) => a - b))
  const copySql = `INSERT OR IGNORE INTO main.blobs (id, hash, zlib) SELECT other.id + ?2, hash, zlib ${from}`
  const listSql = `INSERT INTO temp.blobsIds SELECT other.id, own.id ${from} CROSS JOIN main.blobs own USING (hash)`
  if (target.run(copySql, [ids, idOffset]) < fresh.length && target.run(listSql, [ids]) < fresh.length)
    throw new InputError('a stored item of the archive is missing')
  return fresh
}

/**
 * Copies rows with their blobs, in place of the same runs. Those of `columns` that `source` lacks stay empty. `onBlobs`
 * sees each blob that the rows need, once.
 */
export function copyResults(
  target: MemoryDatabase,
  source: MemoryDatabase,
  rows: RowToCopy[],
  columns: string[],
  onBlobs: (blobs: [hash: Uint8Array, zlib: Uint8Array][]) => void,
): void {
  const present = columnsOf(source, 'results')
  const shared = columns.filter((column) => present.includes(column))
  const insertSql = `INSERT OR REPLACE INTO main.results ("${shared.join('","')}")
    SELECT ${shared.map(ownCellOf).join()} FROM ${CHOSEN}`
  const knownBlobs = new Set<number>()
  const idOffset = target.value<number>('SELECT max(id) FROM blobs') ?? 0
  const blobs = new TablePages(source, 'blobs')
  const [hashAt, zlibAt] = ['hash', 'zlib'].map((column) => columnsOf(source, 'blobs').indexOf(column))
  target.withAttached(source, 'part', () => {
    target.script(START)
    for (let first = 0; first < rows.length; first += PIECE_ROWS) {
      const piece = rows.slice(first, first + PIECE_ROWS)
      const chosen = JSON.stringify(piece.map(({ rowId, keepsOutcome }) => 2 * rowId + Number(keepsOutcome)))
      const ids = copyBlobs(target, chosen, idOffset, knownBlobs)
      onBlobs(ids.map((id) => [blobs.row(id).bytes(hashAt), blobs.row(id).bytes(zlibAt)]))
      target.run(insertSql, [chosen, idOffset])
    }
    target.script(END)
  })
}
