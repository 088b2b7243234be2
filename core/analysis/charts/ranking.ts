import type { Run } from '../../archive/reader'
import { mean, passing } from '../../base/arrays'
import { formatNumber, labelWithUnit } from '../../base/format'
import type { MetricSpec } from '../../models/model'
import type { Axis } from '../../models/views'
import type { Analysis } from '../analysis'
import { onePerRepetition, type Standing, typicalRun } from '../ranking'
import { textOf } from '../../display/result-table'
import { alignedCells, fixedCell } from '../tables/table'
import { capitalised, meanOf } from '../words'
import type { Figure, Theme } from './figure'
import { frame, heightOfRows, INKS, referenceLines, rowAxis, valueAxis } from './parts'

/** The mean over repetitions of the metric's bound and of its best known value, where every repetition has one. */
function references(runs: Run[], { key }: MetricSpec): { name: string; value: number }[] {
  const repetitions = onePerRepetition(passing(runs, (run) => run.status === 'ok'))
  const keys = { Bound: key, 'Best known': `bestKnown${capitalised(key)}` }
  return Object.entries(keys)
    .map(([name, boundKey]) => ({ name, value: mean(repetitions.map((run) => run.bounds[boundKey] ?? NaN)) }))
    .filter(({ value }) => Number.isFinite(value))
    .map(({ name, value }) => ({ name: `${name} ${formatNumber(value)}`, value }))
}

interface Bar extends Standing {
  value: number | null
  runId: string
}

function barsOption(
  bars: Bar[],
  axis: Axis,
  marks: ReturnType<typeof references>,
  { styleOf, nameOf }: Analysis,
  theme: Theme,
): Figure['option'] {
  const values = bars.map(({ value }) => value)
  const cells = axis.unit?.startsWith('%') ? values.map((value) => fixedCell(value, 2)) : alignedCells(values)
  const data = bars.map(({ variant, value, failures: [failure], doesLess, runId }, row) => {
    const text = failure ? `failed: ${failure.status}` : `${textOf(cells[row])}${doesLess ? ', less work' : ''}`
    return {
      value: value ?? 0,
      itemStyle: { color: styleOf(variant).colour, opacity: doesLess ? 0.55 : 1 },
      label: { formatter: text },
      runId,
      tip: [nameOf(variant), `${labelWithUnit(axis)}: ${text}`],
    }
  })
  return {
    ...frame(theme, [], { top: marks.length > 0 ? 22 : 12, right: bars.some(({ doesLess }) => doesLess) ? 104 : 56 }),
    xAxis: valueAxis(theme, axis, { fromZero: true }),
    yAxis: rowAxis(
      theme,
      bars.map(({ variant }) => nameOf(variant)),
    ),
    series: [
      {
        type: 'bar',
        name: labelWithUnit(axis),
        barMaxWidth: 16,
        label: { show: true, position: 'right', color: INKS[theme].text, fontSize: 11 },
        data,
        markLine: referenceLines(theme, 'xAxis', marks),
      },
    ],
  }
}

/** Best on top. Across scenarios the bars are normalised, so that the largest scenario does not decide them. */
export function rankingFigure(analysis: Analysis, theme: Theme): Figure {
  const { comparableRuns, standings, metric, comparison } = analysis
  const { contenders, scale, isNormalised } = comparison
  const places = new Map(contenders.map(({ variant }, place) => [variant, place]))
  const placeOf = ({ variant }: Standing): number => places.get(variant) ?? places.size
  const bars = standings
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .map((one) => ({
      ...one,
      value: isNormalised ? (contenders.at(placeOf(one))?.summary.mean ?? null) : one.metrics[metric.key],
      runId: (one.failures[0] ?? typicalRun(one.runs, metric.key)).id,
    }))
  const sense = analysis.hasWinner ? `The ${metric.better}, the better.` : undefined
  return {
    id: 'ranking',
    title: isNormalised ? scale.label : capitalised(meanOf(metric.label)),
    caption: isNormalised ? 'The mean over the instances, in order of rank.' : sense,
    heightPx: heightOfRows(bars.length),
    option: barsOption(bars, scale, isNormalised ? [] : references(comparableRuns, metric), analysis, theme),
  }
}
