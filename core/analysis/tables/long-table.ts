import { InputError } from '../../base/errors'
import { countOf } from '../../base/format'
import { type LazyList, mapLazily, slicesOf } from '../../base/lazy-list'
import type { Cell, Column, ResultTable } from '../../display/result-table'

/** A table whose rows may be made only as they are read. The cells of a million runs would take a gigabyte. */
export interface LongTable extends Omit<ResultTable, 'rows'> {
  rows: LazyList<Cell[]>
}

export type ItemColumn<Item> = [heading: Column, cellOf: (item: Item) => Cell]

const PIECE_ROWS = 256
/** LaTeX takes about 400 bytes for each, and would fill thousands of pages with these. */
const MAX_WHOLE_CELLS = 2_000_000

/** A row for each item. It leaves out the columns that hold nothing. */
export function longTable<Item>(
  heading: Pick<ResultTable, 'id' | 'title' | 'caption'>,
  items: Item[],
  all: ItemColumn<Item>[],
): LongTable {
  const kept = all.filter(([, cellOf]) => items.length === 0 || items.some((item) => cellOf(item).value !== null))
  const rowOf = (item: Item): Cell[] => kept.map(([, cellOf]) => cellOf(item))
  return {
    ...heading,
    columns: kept.map(([column]) => column),
    rows: mapLazily(items, rowOf),
  }
}

/** For the formats that need all rows at once. */
export function wholeTable(table: LongTable): ResultTable {
  const { rows, columns } = table
  if (rows.length * columns.length <= MAX_WHOLE_CELLS) return { ...table, rows: rows.slice() }
  const size = `${countOf(rows.length, 'row')} of ${countOf(columns.length, 'column')}`
  throw new InputError(
    `the table has ${size}, and LaTeX and the terminal take up to ${countOf(MAX_WHOLE_CELLS, 'cell')}. Export it as CSV, Excel or Markdown`,
  )
}

/** Its rows, a few at a time. */
export const piecesOf = ({ rows }: LongTable): Iterable<Cell[][]> => slicesOf(rows, PIECE_ROWS)
