import { type Cell, headingOf } from '../../display/result-table'
import type { LongTable } from '../tables/long-table'

const MARK_WORDS = { '+': 'better', '−': 'worse' }

/** For CSV and spreadsheets: one row of headings, and one value to a cell. */
export function plainTable(table: LongTable): LongTable {
  const { columns, rows } = table
  if (!columns.some(({ group, hasSpread }) => group ?? hasSpread)) return table
  // A tally goes with the marks, so that the column of means holds only numbers.
  const apart = (cell: Cell): Cell[] =>
    typeof cell.value === 'string'
      ? [{ value: null }, { value: null }, cell]
      : [cell, { value: cell.deviation ?? null }, { value: cell.mark ? MARK_WORDS[cell.mark] : null }]
  return {
    ...table,
    columns: columns.flatMap((column) =>
      (column.hasSpread ? ['', ', deviation', ', significance'] : ['']).map((end) => ({
        label: headingOf(column) + end,
      })),
    ),
    rows: rows.slice().map((row) => row.flatMap((cell, at) => (columns[at].hasSpread ? apart(cell) : [cell]))),
  }
}
