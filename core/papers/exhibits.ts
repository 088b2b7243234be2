// A paper's tables and figures, in the look of all others.
import type { Figure, Theme } from '../analysis/charts/figure'
import { runChartFigure } from '../analysis/charts/run-chart'
import { boxPlotFigure } from '../analysis/charts/spread'
import { compare } from '../analysis/comparison'
import { summarise } from '../analysis/statistics/summary'
import { fixedCell } from '../analysis/tables/table'
import { indices } from '../api'
import { schedulerStyles } from '../display/colours'
import type { ResultTable } from '../display/result-table'
import type { MetricSpec } from '../models/model'
import type { Axis, HeatMapChart, SeriesChart } from '../models/views'
import { type RunSet, Untestable } from './results'

type Heading = Pick<ResultTable, 'id' | 'title' | 'caption'>

export interface NumberColumn {
  label: string
  decimals: number
  valueOf(row: string): number | undefined
}

export function numberTable(heading: Heading, rowLabel: string, rows: string[], columns: NumberColumn[]): ResultTable {
  return {
    ...heading,
    columns: [{ label: rowLabel, isText: true }, ...columns.map(({ label }) => ({ label }))],
    rows: rows.map((row) => [
      { value: row },
      ...columns.map(({ valueOf, decimals }) => fixedCell(valueOf(row), decimals)),
    ]),
  }
}

interface Plot extends Heading {
  x: Axis
  y: Axis
  /** Numbers give lines, and names give bars. */
  at: (number | string)[]
  /** One value for each of `at`, by the name in the legend. */
  series: Record<string, ArrayLike<number>>
  marks?: SeriesChart['marks']
  isLogarithmic?: boolean
}

export function plot({ id, title, caption, x, y, at, series, marks, isLogarithmic }: Plot, theme: Theme): Figure {
  const isLine = at.every((place) => typeof place === 'number')
  const chart: SeriesChart = {
    type: isLine ? 'line' : 'bar',
    title,
    x: isLine ? x : { ...x, categories: at.map(String) },
    y,
    series: Object.entries(series).map(([name, values]) => ({ name, x: isLine ? at : indices(at.length), y: values })),
    marks,
  }
  const { option } = runChartFigure(chart, theme)
  // There are few bars, and each needs its name.
  const xAxis = option.xAxis as { axisLabel: object }
  if (!isLine) xAxis.axisLabel = { ...xAxis.axisLabel, interval: 0 }
  if (isLogarithmic) Object.assign(option.yAxis as object, { type: 'log' })
  const names = Object.keys(series)
  const styleOf = schedulerStyles(names)
  // A pair of series reads best in the palette's first two colours.
  if (names.length > 2) option.color = names.map((name) => styleOf(name).colour)
  return { id, title, caption, option }
}

interface HeatMap extends Heading {
  x: Required<Pick<Axis, 'label' | 'categories'>>
  value: Axis
  /** One value for each category of `x`, by the name of the row. */
  rows: Record<string, number[]>
}

export function heatMap({ x, value, rows, ...heading }: HeatMap, theme: Theme): Figure {
  const names = Object.keys(rows)
  const chart: HeatMapChart = {
    type: 'heatmap',
    title: heading.title,
    x,
    y: { label: '', categories: names },
    value,
    columns: indices(x.categories.length),
    rowCount: names.length,
    values: Object.values(rows).flat(),
  }
  return { ...runChartFigure(chart, theme), ...heading }
}

interface BoxPlot extends Partial<Heading> {
  runs: RunSet
  metric: string
  schedulers: string[]
}

/** Shows the values themselves, as papers do, where the dashboard's box plot shows distances from the best. */
export function boxPlot({ runs, metric: key, schedulers, ...heading }: BoxPlot, theme: Theme): Figure {
  const { model, plan } = runs.archive
  const metric = model.metrics.find((one) => one.key === key) as MetricSpec
  // A variant's name can change when the archive gains another version of its scheduler.
  const stored = new Map(runs.archive.allRuns().map((run) => [run.id, run]))
  const shown = schedulers.flatMap((variant) =>
    runs.runs(variant).flatMap(({ id }) => stored.get(id)?.with({ variant }) ?? []),
  )
  const comparison = compare({ plan, runs: shown }, metric)
  const contenders = comparison.contenders.map((one) => ({
    ...one,
    scores: one.values,
    summary: summarise(one.values),
  }))
  const styleOf = schedulerStyles(schedulers)
  const figure = boxPlotFigure({ comparison: { ...comparison, contenders, scale: metric }, metric, styleOf }, theme)
  if (!figure) throw new Untestable('A box plot needs several runs.')
  return { ...figure, ...heading }
}
