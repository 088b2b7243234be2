import { markdownTable } from 'markdown-table'
import { type Cell, headingOf, textOf } from '../../display/result-table'
import { csvLines } from '../../io/row-files'
import { type LongTable, piecesOf } from '../tables/long-table'

export function* toCsv(table: LongTable): Generator<string> {
  yield csvLines([table.columns.map(({ label }) => label)])
  for (const rows of piecesOf(table)) yield csvLines(rows.map((row) => row.map(({ value }) => value)))
}

export const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, ' ')
const markdownText = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>|~$&]/g, '\\$&')

function markdownCell(cell: Cell): string {
  const text = markdownText(textOf(cell))
  return `${cell.isBest ? `**${text}**` : text}${cell.mark ? ` (${cell.mark})` : ''}`
}

/** It goes through the rows twice, first to find the columns' widths. */
export function* toMarkdown(table: LongTable): Generator<string> {
  const { title, caption, columns } = table
  const labels = columns.map((column) => markdownText(headingOf(column)))
  const widths = labels.map(({ length }) => length)
  for (const rows of piecesOf(table))
    for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at], markdownCell(cell).length)))
  // Headings of the full width give every piece the same layout.
  const headings = labels.map((label, at) =>
    columns[at].isText ? label.padEnd(widths[at]) : label.padStart(widths[at]),
  )
  const align = columns.map(({ isText }) => (isText ? 'l' : 'r'))
  const head = markdownTable([headings], { align })
  yield `**${markdownText(title)}.** ${markdownText(caption)}\n\n${head}`
  for (const rows of piecesOf(table))
    yield markdownTable([headings, ...rows.map((row) => row.map(markdownCell))], { align }).slice(head.length)
  yield '\n'
}
