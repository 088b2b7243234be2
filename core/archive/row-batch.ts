// Many runs with their blobs, in a few large arrays. A worker builds them, so that the one process which fills the
// archive makes no object for a run, and copies the batch to the journal in one piece.
import { sha256 } from '../base/codec'
import { compress } from '../base/packing'
import type { MemoryDatabase, SqlValue } from './database'
import { BLOB_COLUMNS, insertResultSql, type RunCounts } from './result-row'

const HASH_BYTES = 32

export interface RowBatch {
  rowCount: number
  /**
   * The columns of `results` that have a value. NaN is null, as in SQLite. A blob is its id in the archive, or else the
   * complement (`~`) of its place in this batch.
   */
  columns: Record<string, Float64Array | SqlValue[]>
  /** The blobs' hashes and compressed bytes, one after another. */
  hashes: Uint8Array
  zlib: Uint8Array
  /** For each blob, where it ends in `zlib`, and its size before compression. */
  ends: Int32Array
  plainBytes: Int32Array
}

export class BatchBuilder {
  readonly rows: SqlValue[][] = []
  readonly #hashes: string[] = []
  readonly #zlibs: Uint8Array[] = []
  readonly #plainBytes: number[] = []

  /** Gives the cell that refers to these encoded bytes. */
  addBlob(bytes: Uint8Array): number {
    this.#hashes.push(sha256(bytes))
    this.#plainBytes.push(bytes.length)
    return -this.#zlibs.push(compress(bytes))
  }

  /** `names` are those of the rows' cells. */
  build(names: string[]): RowBatch {
    const { rows } = this
    const columns: RowBatch['columns'] = {}
    names.forEach((name, at) => {
      const first = rows.find((row) => row[at] !== null)?.[at]
      if (typeof first === 'string') columns[name] = rows.map((row) => row[at])
      else if (first !== undefined) columns[name] = new Float64Array(rows.map((row) => (row[at] as number) ?? NaN))
    })
    let end = 0
    return {
      rowCount: rows.length,
      columns,
      hashes: Buffer.from(this.#hashes.join(''), 'hex'),
      zlib: Buffer.concat(this.#zlibs),
      ends: new Int32Array(this.#zlibs.map(({ length }) => (end += length))),
      plainBytes: new Int32Array(this.#plainBytes),
    }
  }
}

/** Gives a function from a cell to its blob's id. A blob is stored when it is first asked for, unless the archive has it. */
function blobIdsOf(database: MemoryDatabase, batch: RowBatch): (cell: number) => number {
  // The views of a Buffer take several times as long to make.
  const [hashes, zlib] = [batch.hashes, batch.zlib].map((one) => new Uint8Array(one.buffer, one.byteOffset, one.length))
  const { ends } = batch
  const ids = new Float64Array(ends.length)
  let lastId = database.value<number>('SELECT max(id) FROM blobs') ?? 0
  function store(at: number): number {
    const hash = hashes.subarray(at * HASH_BYTES, (at + 1) * HASH_BYTES)
    const row = [lastId + 1, hash, zlib.subarray(at > 0 ? ends[at - 1] : 0, ends[at])]
    if (database.run('INSERT OR IGNORE INTO blobs VALUES (?, ?, ?)', row) > 0) return ++lastId
    return database.value<number>('SELECT id FROM blobs WHERE hash = ?', [hash]) as number
  }
  return (cell) => (cell < 0 ? (ids[~cell] ||= store(~cell)) : cell)
}

/** Adds the runs that the archive lacks, and counts them. Equal archives give the blobs equal ids, as a journal needs. */
export function insertBatch(database: MemoryDatabase, batch: RowBatch): RunCounts {
  const names = Object.keys(batch.columns).sort()
  if (!names.every((name) => /^\w+$/.test(name))) throw new Error('a batch of runs has an unknown column')
  const idOf = blobIdsOf(database, batch)
  const columns = names.map((name) =>
    BLOB_COLUMNS.includes(name) ? (batch.columns[name] as Float64Array).map(idOf) : batch.columns[name],
  )
  const sql = insertResultSql(names, 'IGNORE')
  const counts = { storedRuns: 0, failedRuns: 0 }
  const row: SqlValue[] = names.map(() => null)
  for (let at = 0; at < batch.rowCount; at++) {
    for (let column = 0; column < columns.length; column++) row[column] = columns[column][at]
    if (database.run(sql, row) === 0) continue
    counts.storedRuns++
    if (batch.columns.status[at] !== 'ok') counts.failedRuns++
  }
  return counts
}
