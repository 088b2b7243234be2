// The libraries behind each format are large, so they load when it is first asked for.
import { InputError } from '../../base/errors'
import type { Figure } from '../charts/figure'
import type { ChartView } from '../../display/chart-view'
import { type LongTable, wholeTable } from '../tables/long-table'
import { figureTable } from './figure-table'
import { toLatex } from './latex'
import { plainTable } from './plain-table'
import type { PrintSize } from './svg'
import { toCsv, toMarkdown } from './text-tables'

export const FIGURE_FORMATS = ['svg', 'png', 'pdf', 'csv'] as const
export const TABLE_FORMATS = ['csv', 'xlsx', 'md', 'tex'] as const
export type FigureFormat = (typeof FIGURE_FORMATS)[number]
export type TableFormat = (typeof TABLE_FORMATS)[number]

export type Content = string | Uint8Array

const [MIN_SIDE_MM, MAX_SIDE_MM] = [30, 600]

/** The bundled font has the scripts named here, and the signs that they share. */
const FOREIGN_LETTER =
  /[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Hebrew}\p{sc=Common}\p{sc=Inherited}]|\p{Emoji_Presentation}/u

/** Give it a figure in the light theme: paper is white. As CSV, it gives the figure's numbers. */
export async function renderFigure(
  figure: Figure,
  format: FigureFormat,
  size: PrintSize & ChartView = {},
): Promise<{ content: Content; warning?: string }> {
  if (
    [size.widthMm, size.heightMm].some((side) => side !== undefined && !(side >= MIN_SIDE_MM && side <= MAX_SIDE_MM))
  ) {
    throw new InputError(`a chart's width and height must be from ${MIN_SIDE_MM} to ${MAX_SIDE_MM} mm`)
  }
  for (const [key, axis] of [
    ['logX', 'x'],
    ['logY', 'y'],
  ] as const) {
    if (size[key] !== undefined && !figure.logAxes?.includes(key))
      throw new InputError(`the scale of the ${axis} axis of the chart ${figure.id} cannot be changed`)
  }
  if (format === 'csv') return { content: await renderTable(figureTable(figure), 'csv') }
  const drawing = (await import('./svg')).drawSvg(figure, size)
  if (format === 'svg') return { content: drawing.svg }
  const letter = FOREIGN_LETTER.exec(drawing.svg)?.[0]
  return {
    content: await (format === 'png'
      ? (await import('./png')).toPng(drawing)
      : (await import('./pdf')).toPdf(drawing, figure.title)),
    warning: letter && `the font of PNG and PDF charts lacks "${letter}"; an SVG shows it in your system's fonts`,
  }
}

/** Only LaTeX is made whole in memory. */
export async function tablePieces(table: LongTable, format: TableFormat): Promise<Iterable<Content>> {
  if (format === 'xlsx') return (await import('./xlsx')).toXlsx(plainTable(table))
  if (format === 'csv') return toCsv(plainTable(table))
  return format === 'md' ? toMarkdown(table) : [toLatex(wholeTable(table))]
}

export async function renderTable(table: LongTable, format: TableFormat): Promise<Content> {
  const pieces = [...(await tablePieces(table, format))]
  return format === 'xlsx' ? Buffer.concat(pieces as Uint8Array[]) : pieces.join('')
}
