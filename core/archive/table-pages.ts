// Reads a table straight from the file's pages, by https://www.sqlite.org/fileformat.html#b_tree_pages.
// It pays because sql.js makes several calls into WebAssembly for each cell, which would be most of the wait for a
// large archive's runs. It trusts the pages, since SQLite has checked them when the file was opened.
import type { MemoryDatabase, SqlValue } from './database'

const [INTERIOR_PAGE, LEAF_PAGE] = [0x05, 0x0d]
const RESERVED_BYTES_OFFSET = 20
const FLOAT_TYPE = 7
/** From this serial type on, the even ones are blobs and the odd ones text. */
const FIRST_TEXT_TYPE = 12
const NUMBER_BYTES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0]
const textBytes = (type: number): number => (type - FIRST_TEXT_TYPE) >> 1
/** By the serial types that take one byte. */
const CELL_BYTES = Uint8Array.from({ length: 0x80 }, (_, type) => NUMBER_BYTES[type] ?? textBytes(type))
/** SQLite's limit. */
const MAX_COLUMNS = 2000

/** Some bytes, with a place in them. */
class Cursor {
  readonly bytes: Buffer
  readonly view: DataView
  offset = 0

  constructor({ buffer, byteOffset, length }: Uint8Array) {
    this.bytes = Buffer.from(buffer, byteOffset, length)
    this.view = new DataView(buffer, byteOffset, length)
  }

  varint(): number {
    for (let value = 0, count = 1; count < 8; count++) {
      const byte = this.bytes[this.offset++]
      value = value * 128 + (byte & 0x7f)
      if (byte < 0x80) return value
    }
    throw new Error('a row has an id that Schedlab never gives')
  }
}

/** A column's latest text. Neighbouring rows often repeat it, and then share one string, which is decoded once. */
class LastText {
  #view: DataView = new DataView(new ArrayBuffer(0))
  #offset = 0
  #length = 0
  #text = ''

  read({ bytes, view }: Cursor, offset: number, length: number): string {
    if (length !== this.#length || !this.#isAt(view, offset))
      this.#text = bytes.toString(undefined, offset, offset + length)
    this.#view = view
    this.#offset = offset
    this.#length = length
    return this.#text
  }

  #isAt(view: DataView, offset: number): boolean {
    const last = this.#view
    const lastOffset = this.#offset
    const length = this.#length
    let at = 0
    while (at + 4 <= length && view.getInt32(offset + at, true) === last.getInt32(lastOffset + at, true)) at += 4
    while (at < length && view.getUint8(offset + at) === last.getUint8(lastOffset + at)) at++
    return at === length
  }
}

/** One row at a time. Only the cells that are asked for are decoded. Columns count from 0. */
export class StoredRow {
  id = -1
  #record = new Cursor(new Uint8Array(0))
  #cellCount = 0
  readonly #types = new Int32Array(MAX_COLUMNS)
  readonly #offsets = new Int32Array(MAX_COLUMNS)
  readonly #lastTexts: LastText[] = []

  moveTo(id: number, record: Cursor): void {
    const { bytes } = record
    const types = this.#types
    const offsets = this.#offsets
    const sizes = CELL_BYTES
    const headerEnd = (record.offset + record.varint()) | 0
    let count = 0
    for (let at = record.offset, offset = headerEnd; at < headerEnd; count++) {
      let byte = bytes[at++]
      let type = byte & 0x7f
      while (byte >= 0x80) type = (type << 7) | ((byte = bytes[at++]) & 0x7f)
      types[count] = type
      offsets[count] = offset
      offset = (offset + (type < 0x80 ? sizes[type] : textBytes(type))) | 0
    }
    this.id = id
    this.#record = record
    this.#cellCount = count
  }

  /** A blob is read as text. */
  cell<Value extends SqlValue = number>(column: number): Value {
    const type = this.#typeOf(column)
    if (type < FIRST_TEXT_TYPE) return (type === 0 ? null : this.number(column)) as Value
    const last = (this.#lastTexts[column] ??= new LastText())
    return last.read(this.#record, this.#offsets[column], textBytes(type)) as Value
  }

  /** NaN for a cell that holds no number. */
  number(column: number): number {
    const type = this.#typeOf(column)
    if (type === 0 || type >= FIRST_TEXT_TYPE) return NaN
    if (type > FLOAT_TYPE) return type - 8
    const { view } = this.#record
    const offset = this.#offsets[column]
    if (type === FLOAT_TYPE) return view.getFloat64(offset)
    if (type === 6) return view.getInt32(offset) * 2 ** 32 + view.getUint32(offset + 4)
    let whole = view.getInt8(offset)
    for (let at = 1; at < CELL_BYTES[type]; at++) whole = whole * 256 + view.getUint8(offset + at)
    return whole
  }

  /** A view of a text or blob, which is empty for any other cell. */
  bytes(column: number): Uint8Array {
    if (this.isNumberOrNull(column)) return new Uint8Array(0)
    const { buffer, byteOffset } = this.#record.bytes
    return new Uint8Array(buffer, byteOffset + this.#offsets[column], textBytes(this.#types[column]))
  }

  isText(column: number): boolean {
    return this.#typeOf(column) >= FIRST_TEXT_TYPE && this.#typeOf(column) % 2 === 1
  }

  isNumberOrNull(column: number): boolean {
    return this.#typeOf(column) < FIRST_TEXT_TYPE
  }

  /** A row lacks the columns that were added after it. */
  #typeOf(column: number): number {
    return column < this.#cellCount ? this.#types[column] : 0
  }
}

/** A page of the table's tree. Its cells are in the order of their row ids. */
class Page {
  readonly isLeaf: boolean
  readonly cellCount: number

  constructor(
    readonly cursor: Cursor,
    readonly start: number,
  ) {
    const kind = cursor.bytes[start]
    if (kind !== LEAF_PAGE && kind !== INTERIOR_PAGE) throw new Error('one of its tables is not an ordinary table')
    this.isLeaf = kind === LEAF_PAGE
    this.cellCount = cursor.view.getUint16(start + 3)
  }

  cellStart(cell: number): number {
    return this.start + this.cursor.view.getUint16(this.start + (this.isLeaf ? 8 : 12) + 2 * cell)
  }

  /** The page's number. There is one child more than there are cells. */
  child(cell: number): number {
    return this.cursor.view.getUint32(cell < this.cellCount ? this.cellStart(cell) : this.start + 8)
  }

  /** The first cell whose id is at least `rowId`. An interior page has the highest id under each child. */
  cellFrom(rowId: number): number {
    const { cursor } = this
    let low = 0
    for (let high = this.cellCount; low < high;) {
      const middle = (low + high) >> 1
      cursor.offset = this.cellStart(middle)
      if (this.isLeaf) cursor.varint()
      else cursor.offset += 4
      if (cursor.varint() < rowId) low = middle + 1
      else high = middle
    }
    return low
  }
}

/** A table's rows, until the next write to its database. Each row that it gives is good until it gives another. */
export class TablePages {
  readonly #pieces: Cursor[]
  readonly #pageBytes: number
  readonly #usableBytes: number
  readonly #root: number
  readonly #row = new StoredRow()

  constructor(database: MemoryDatabase, table: string) {
    this.#pieces = database.exportPieces().map((piece) => new Cursor(piece))
    this.#pageBytes = Number(database.value('PRAGMA page_size'))
    this.#usableBytes = this.#pageBytes - this.#pieces[0].bytes[RESERVED_BYTES_OFFSET]
    this.#root = Number(database.value('SELECT rootpage FROM sqlite_schema WHERE name = ? COLLATE NOCASE', [table]))
  }

  /** Visits the rows in order, from `firstId` on. */
  scan(firstId: number, visit: (row: StoredRow) => void, page = this.#page(this.#root)): void {
    const first = firstId > 0 ? page.cellFrom(firstId) : 0
    if (page.isLeaf) for (let cell = first; cell < page.cellCount; cell++) visit(this.#rowIn(page, cell))
    else
      for (let cell = first; cell <= page.cellCount; cell++)
        this.scan(cell === first ? firstId : 0, visit, this.#page(page.child(cell)))
  }

  row(id: number): StoredRow {
    if (this.#row.id === id) return this.#row
    let page = this.#page(this.#root)
    while (!page.isLeaf) page = this.#page(page.child(page.cellFrom(id)))
    const cell = page.cellFrom(id)
    if (cell < page.cellCount && this.#rowIn(page, cell).id === id) return this.#row
    throw new Error(`row ${id} has been deleted`)
  }

  #place(pageNumber: number): [piece: Cursor, start: number] {
    const start = (pageNumber - 1) * this.#pageBytes
    const pieceBytes = this.#pieces[0].bytes.length
    return [this.#pieces[Math.floor(start / pieceBytes)], (start % pieceBytes) | 0]
  }

  #page(number: number): Page {
    return new Page(...this.#place(number))
  }

  #rowIn(page: Page, cell: number): StoredRow {
    const { cursor } = page
    cursor.offset = page.cellStart(cell)
    const length = cursor.varint()
    const id = cursor.varint()
    this.#row.moveTo(id, length <= this.#usableBytes - 35 ? cursor : this.#joined(cursor, length))
    return this.#row
  }

  /** A long record goes on in a chain of other pages. */
  #joined({ bytes, offset }: Cursor, length: number): Cursor {
    const usableBytes = this.#usableBytes
    const least = Math.floor(((usableBytes - 12) * 32) / 255) - 23
    const fitting = least + ((length - least) % (usableBytes - 4))
    const end = offset + (fitting <= usableBytes - 35 ? fitting : least)
    const parts = [bytes.subarray(offset, end)]
    for (let next = bytes.readUInt32BE(end); next !== 0;) {
      const [piece, start] = this.#place(next)
      parts.push(piece.bytes.subarray(start + 4, start + usableBytes))
      next = piece.view.getUint32(start)
    }
    return new Cursor(Buffer.concat(parts, length))
  }
}
