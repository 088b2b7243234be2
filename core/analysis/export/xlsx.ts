// The library takes 400 bytes for each cell. So it makes a workbook of one cell, and the rows stream into that.
import { strFromU8, unzipSync, Zip, ZipDeflate } from 'fflate'
import writeExcelFile from 'write-excel-file/node'
import { getCellAddress, sanitizeTextContent } from 'write-excel-file/utility'
import { getOrAdd } from '../../base/arrays'
import { InputError } from '../../base/errors'
import { countOf } from '../../base/format'
import { type Cell, textOf } from '../../display/result-table'
import { type LongTable, piecesOf } from '../tables/long-table'

/** Excel's limit, less the headings. */
const MAX_ROWS = 1_048_575
const MEASURED_ROWS = 100
const MAX_COLUMN_LETTERS = 60
const ZIPPED_PIECE_LETTERS = 2 ** 20

/** Each text of the sheet, with the number by which cells name it. */
type Texts = Map<string, number>

/** Text is stored as text, so it is never a formula. Style 1 is the bold one of the library's cell. */
function cellXml({ value, isBest }: Cell, address: string, texts: Texts): string {
  if (value === null || value === '') return ''
  const opening = `<c r="${address}"${isBest ? ' s="1"' : ''}`
  if (typeof value === 'number') return `${opening}><v>${value}</v></c>`
  return `${opening} t="s"><v>${getOrAdd(texts, value, () => texts.size)}</v></c>`
}

function* rowsXml(table: LongTable, texts: Texts): Generator<string> {
  const rowXml = (cells: Cell[], row: number): string =>
    `<row r="${row + 1}">${cells.map((cell, at) => cellXml(cell, getCellAddress(row, at), texts)).join('')}</row>`
  const headings = table.columns.map(({ label }) => ({ value: label, isBest: true }))
  yield rowXml(headings, 0)
  let row = 1
  for (const rows of piecesOf(table)) for (const cells of rows) yield rowXml(cells, row++)
}

/** Excel reads `_x0041_` as the letter A, unless its first underscore is written in that way too. */
const escaped = (text: string): string => sanitizeTextContent(text).replace(/_(?=x[\dA-Fa-f]{4}_)/g, '_x005F_')

function* textsXml(texts: Texts): Generator<string> {
  for (const text of texts.keys())
    yield `<si><t${text.trim() === text ? '' : ' xml:space="preserve"'}>${escaped(text)}</t></si>`
}

/** `xml` with `content` in place of what lies from its first to its last `element`. */
function* replacing(xml: string, element: string, content: Iterable<string>): Generator<string> {
  yield xml.slice(0, xml.indexOf(`<${element}`))
  yield* content
  yield xml.slice(xml.lastIndexOf(`</${element}>`) + `</${element}>`.length)
}

function* zipped(parts: Record<string, Iterable<string>>): Generator<Uint8Array> {
  const ready: Uint8Array[] = []
  const zip = new Zip((error, bytes) => {
    if (error) throw error
    ready.push(bytes)
  })
  for (const [name, texts] of Object.entries(parts)) {
    const file = new ZipDeflate(name, { level: 1 })
    zip.add(file)
    let waiting = ''
    for (const text of texts) {
      waiting += text
      if (waiting.length < ZIPPED_PIECE_LETTERS) continue
      file.push(Buffer.from(waiting))
      waiting = ''
      yield* ready.splice(0)
    }
    file.push(Buffer.from(waiting), true)
  }
  zip.end()
  yield* ready
}

export async function toXlsx(table: LongTable): Promise<Iterable<Uint8Array>> {
  const { id, columns, rows } = table
  if (rows.length > MAX_ROWS)
    throw new InputError(
      `the table has ${countOf(rows.length, 'row')}, and an Excel sheet takes up to ${countOf(MAX_ROWS, 'row')}. Export it as CSV or Markdown, which take any number`,
    )
  const measured = rows.slice(0, MEASURED_ROWS)
  const widths = columns.map(({ label }, column) => {
    const letters = Math.max(label.length, ...measured.map((row) => textOf(row[column]).length))
    return { width: 3 + Math.min(MAX_COLUMN_LETTERS, letters) }
  })
  const options = { sheet: id, columns: widths, stickyRowsCount: 1 }
  const workbook = unzipSync(await writeExcelFile([[{ value: id, fontWeight: 'bold' }]], options).toBuffer())
  const texts: Texts = new Map()
  const [sheet, shared] = ['xl/worksheets/sheet1.xml', 'xl/sharedStrings.xml']
  const { [sheet]: sheetBytes, [shared]: sharedBytes, ...others } = workbook
  return zipped({
    ...Object.fromEntries(Object.entries(others).map(([name, bytes]) => [name, [strFromU8(bytes)]])),
    [sheet]: replacing(strFromU8(sheetBytes), 'row', rowsXml(table, texts)),
    // The texts are known only once the sheet is written.
    [shared]: replacing(strFromU8(sharedBytes), 'si', textsXml(texts)),
  })
}
