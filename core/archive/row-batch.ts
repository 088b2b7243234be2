// Many runs with their blobs, in a few large arrays. A worker builds them, so that the one process which fills the
// archive makes no object or string for a run, and copies the batch to the journal in one piece.
import { sha256 } from '../base/codec'
import { compress } from '../base/packing'
import type { MemoryDatabase, SqlValue } from './database'
import { BLOB_COLUMNS, type RunCounts } from './result-row'

const HASH_BYTES = 32
/** Starting and ending a statement costs SQLite about as much as a row does. */
const STATEMENT_ROWS = 16

export interface RowBatch extends Pick<RunCounts, 'failedRuns'> {
  rowCount: number
  /** The columns of `results` that have a value in some row. */
  numberColumns: string[]
  textColumns: string[]
  /**
   * Row by row: the numbers, and then each text's start and length in `text`. NaN is null, as in SQLite. A blob is its
   * id in the archive, or else the complement (`~`) of its place in this batch.
   */
  cells: Float64Array
  text: Uint8Array
  /** Each blob's hash, followed by its compressed bytes. */
  blobs: Uint8Array
  /** Where each blob starts, and where the last one ends. */
  blobStarts: Int32Array
  /** Each blob's size before compression. */
  plainBytes: Int32Array
}

export class BatchBuilder {
  readonly rows: SqlValue[][] = []
  readonly #blobs: Uint8Array[] = []
  readonly #blobStarts = [0]
  readonly #plainBytes: number[] = []

  /** Gives the cell that refers to these encoded bytes. */
  addBlob(bytes: Uint8Array): number {
    const [at, zlib] = [this.#plainBytes.push(bytes.length) - 1, compress(bytes)]
    this.#blobs.push(Buffer.from(sha256(bytes), 'hex'), zlib)
    this.#blobStarts.push(this.#blobStarts[at] + HASH_BYTES + zlib.length)
    return ~at
  }

  /** `columns` name the rows' cells. */
  build(columns: string[]): RowBatch {
    const { rows } = this
    const types = columns.map((_, at) => typeof rows.find((row) => row[at] !== null)?.[at])
    const [numberPlaces, textPlaces] = ['number', 'string'].map((type) =>
      [...types.keys()].filter((at) => types[at] === type),
    )
    const cells: number[] = []
    const texts: string[] = []
    let textBytes = 0
    for (const row of rows) {
      for (const at of numberPlaces) cells.push((row[at] as number | null) ?? NaN)
      for (const at of textPlaces) {
        const text = row[at] as string | null
        const length = text === null ? NaN : Buffer.byteLength(text)
        cells.push(textBytes, length)
        if (text === null) continue
        texts.push(text)
        textBytes += length + 1
      }
    }
    const statusPlace = columns.indexOf('status')
    return {
      rowCount: rows.length,
      failedRuns: rows.filter((row) => row[statusPlace] !== 'ok').length,
      numberColumns: numberPlaces.map((at) => columns[at]),
      textColumns: textPlaces.map((at) => columns[at]),
      cells: new Float64Array(cells),
      // The spaces keep the halves of two broken characters from joining.
      text: Buffer.from(texts.join(' ')),
      blobs: Buffer.concat(this.#blobs),
      blobStarts: new Int32Array(this.#blobStarts),
      plainBytes: new Int32Array(this.#plainBytes),
    }
  }
}

/** The places in `cells` of one column of numbers. */
function placesOf({ numberColumns, rowCount, cells }: RowBatch, column: string): number[] {
  const first = numberColumns.indexOf(column)
  const places: number[] = []
  for (let at = first; first >= 0 && at < cells.length; at += cells.length / rowCount) places.push(at)
  return places
}

/** Asks about each schedule in turn. */
export function dropOutcomes(batch: RowBatch, isDropped: (bytes: number, replayable: boolean) => boolean): void {
  const { cells, plainBytes } = batch
  const replayables = placesOf(batch, 'replayable')
  placesOf(batch, 'outcomeBlob').forEach((at, row) => {
    if (cells[at] < 0 && isDropped(plainBytes[~cells[at]], cells[replayables[row]] === 1)) cells[at] = NaN
  })
}

const slice = (index: number): string => `substr(?1, ?${index} + 1, ?${index + 1})`

/**
 * Inserts rows of `width` numbers, and gives how many were new. `valuesOf` gives a row's SQL from the index of its first
 * parameter; the parameter `?1` is `bytes`.
 */
function insertRows(
  database: MemoryDatabase,
  into: string,
  valuesOf: (index: number) => string[],
  { bytes, cells, width }: { bytes: Uint8Array; cells: ArrayLike<number>; width: number },
): number {
  let [next, added] = [0, 0]
  for (const rowCount of [STATEMENT_ROWS, 1]) {
    const rows = Array.from({ length: rowCount }, (_, row) => `(${valuesOf(2 + row * width).join()})`)
    const sql = `INSERT OR IGNORE INTO ${into} VALUES ${rows.join()}`
    const values: SqlValue[] = [bytes]
    while (next + rowCount * width <= cells.length) {
      for (let at = 1; at <= rowCount * width; at++) values[at] = cells[next++]
      added += database.run(sql, values)
    }
  }
  return added
}

/** Stores the blobs at these places of the batch, unless the archive has them. Gives their ids. */
function insertBlobs(database: MemoryDatabase, { blobs, blobStarts }: RowBatch, places: number[]): number[] {
  const lastId = database.value<number>('SELECT max(id) FROM blobs') ?? 0
  const cells: number[] = []
  for (const at of places) {
    const zlibStart = blobStarts[at] + HASH_BYTES
    cells.push(blobStarts[at], HASH_BYTES, zlibStart, blobStarts[at + 1] - zlibStart)
  }
  const valuesOf = (index: number): string[] => [slice(index), slice(index + 2)]
  const added = insertRows(database, 'blobs (hash, zlib)', valuesOf, { bytes: blobs, cells, width: 4 })
  if (added === places.length) return places.map((_, at) => lastId + 1 + at)
  const hashAt = (at: number): Uint8Array => blobs.subarray(blobStarts[at], blobStarts[at] + HASH_BYTES)
  return places.map((at) => database.value<number>('SELECT id FROM blobs WHERE hash = ?', [hashAt(at)]) as number)
}

/** Adds the runs that the archive lacks, and counts them. Equal archives give the blobs equal ids, as a journal needs. */
export function insertBatch(database: MemoryDatabase, batch: RowBatch): number {
  const { numberColumns, textColumns, text } = batch
  const columns = [...numberColumns, ...textColumns]
  if (!columns.every((name) => /^\w+$/.test(name))) throw new Error('a batch of runs has an unknown column')
  const cells = batch.cells.slice()
  const references = BLOB_COLUMNS.flatMap((column) => placesOf(batch, column)).filter((at) => cells[at] < 0)
  const used = [...new Set(references.map((at) => ~cells[at]))]
  const ids = new Float64Array(batch.plainBytes.length)
  insertBlobs(database, batch, used).forEach((id, at) => (ids[used[at]] = id))
  for (const at of references) cells[at] = ids[~cells[at]]
  const valuesOf = (index: number): string[] => [
    ...numberColumns.map((_, at) => `?${index + at}`),
    ...textColumns.map((_, at) => `CAST(${slice(index + numberColumns.length + 2 * at)} AS TEXT)`),
  ]
  const width = numberColumns.length + 2 * textColumns.length
  return insertRows(database, `results ("${columns.join('","')}")`, valuesOf, { bytes: text, cells, width })
}
