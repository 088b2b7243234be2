import Table from 'cli-table3'
import { type LazyList, type ResultTable, textOf } from '../app/basics'

export const EXIT = { success: 0, failure: 1, badInput: 2 } as const

// prettier-ignore
const NO_BORDERS = Object.fromEntries([
  'top', 'top-mid', 'top-left', 'top-right', 'bottom', 'bottom-mid', 'bottom-left', 'bottom-right', 'left', 'left-mid',
  'mid', 'mid-mid', 'right', 'right-mid',
].map((part) => [part, '']))

/** Users' names must not move the cursor or recolour the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, '\uFFFD')

export function print(text = ''): void {
  process.stdout.write(`${printable(text)}\n`)
}

/** Progress, warnings and errors go to standard error, so that standard output holds only the result. */
export function tell(text: string): void {
  process.stderr.write(`${printable(text)}\n`)
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`)
}

const JSON_PIECE_ITEMS = 128

/** What `printJson` prints, with the list under `key` written in pieces. As one string, it could be too long to exist. */
export async function printLongJson<Key extends string>(
  value: Record<Key, LazyList<unknown>>,
  key: Key,
): Promise<void> {
  const write = (text: string): Promise<unknown> => new Promise((resolve) => process.stdout.write(text, resolve))
  const [opening, items] = [`"${key}":[`, value[key]]
  const frame = JSON.stringify({ ...value, [key]: [] })
  const gap = frame.indexOf(opening) + opening.length
  await write(frame.slice(0, gap))
  for (let first = 0; first < items.length; first += JSON_PIECE_ITEMS)
    await write((first > 0 ? ',' : '') + JSON.stringify(items.slice(first, first + JSON_PIECE_ITEMS)).slice(1, -1))
  await write(`${frame.slice(gap)}\n`)
}

/** Columns that hold only numbers are aligned to the right. */
export function printTable(head: string[], rows: string[][]): void {
  const isNumeric = (column: number): boolean =>
    rows.every((row) => /^(([-+]|< )?[\d,.][\d,.e±/ -]*%?|–|failed|)[*+− ]*$/.test(row[column]))
  const table = new Table({
    head,
    chars: { ...NO_BORDERS, middle: '  ' },
    colAligns: head.map((_, column) => (isNumeric(column) ? 'right' : 'left')),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  })
  for (const row of rows) table.push(row)
  print(table.toString().replace(/ +$/gm, ''))
}

export function printCells({ columns, rows }: ResultTable): void {
  printTable(
    columns.map(({ label, group }, at) => {
      if (!columns.some((one) => one.group)) return label
      return `${group === columns[at - 1]?.group ? '' : (group ?? '')}\n${label}`
    }),
    rows.map((row) => row.map(textOf)),
  )
}

export function printResultTable(table: ResultTable): void {
  print(`${table.title}. ${table.caption}`)
  printCells(table)
  print()
}
