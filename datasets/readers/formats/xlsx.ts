import { InputError, messageOf } from '../../../core/common/errors'
import { LIMITS } from '../../../core/common/limits'
import type { FileFormat, Sheet } from '../format'
import { cellText, limitSheet } from '../sheet/objects'
import type { SourceFile } from '../source-file'
import { megabytes } from '../unpack'

export const isZip = (file: SourceFile): boolean => file.startsWith('PK\x03\x04')
export const isWorkbook = (file: SourceFile): boolean => isZip(file) && file.bytes.includes('xl/workbook.xml')

/** Goes by the sizes that the zip states, which are also all that unpacking will allocate. */
async function limitUnpackedSize(file: SourceFile): Promise<void> {
  const { unzipSync } = await import('fflate')
  let bytes = 0
  unzipSync(file.bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) bytes += originalSize
      return false
    },
  })
  if (bytes > LIMITS.documentBytes)
    throw file.error(
      `it unpacks to ${megabytes(bytes)}, and the limit for a workbook is ${megabytes(LIMITS.documentBytes)}; save it as CSV`,
    )
}

const FILLED_CELL = /<c r="([A-Z]{1,3})(\d+)"[^<>/]*>/g

/** The library fills the whole rectangle up to the farthest cell, however few cells the file stores. */
async function limitExtent(file: SourceFile): Promise<void> {
  const { strFromU8, unzipSync } = await import('fflate')
  for (const xml of Object.values(unzipSync(file.bytes, { filter: ({ name }) => /worksheets\/.*\.xml$/.test(name) }))) {
    let [rowCount, columnCount] = [0, 0]
    for (const [, letters, row] of strFromU8(xml).matchAll(FILLED_CELL)) {
      const column = [...letters].reduce((number, letter) => 26 * number + Number.parseInt(letter, 36) - 9, 0)
      rowCount = Math.max(rowCount, Number(row))
      columnCount = Math.max(columnCount, column)
    }
    limitSheet(file.path, rowCount, rowCount * columnCount)
  }
}

async function readSheets(file: SourceFile): Promise<Sheet[]> {
  await limitUnpackedSize(file)
  await limitExtent(file)
  const { default: readWorkbook } = await import('read-excel-file/universal')
  const workbook = await readWorkbook(new Uint8Array(file.bytes).buffer)
  return workbook.map(({ sheet, data }) => {
    const rows = data.map((cells, index) => ({ line: index + 1, cells: cells.map(cellText) }))
    return { name: sheet, rows: rows.filter(({ cells }) => cells.some(Boolean)), hasTypedNumbers: true }
  })
}

export default {
  id: 'xlsx',
  name: 'Excel workbook',
  detect: isWorkbook,
  async read(file) {
    try {
      return { sheets: await readSheets(file) }
    } catch (error) {
      throw error instanceof InputError ? error : file.error(`it is not a sound .xlsx workbook: ${messageOf(error)}`)
    }
  },
} satisfies FileFormat
