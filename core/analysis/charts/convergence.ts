import type { SeriesOption } from 'echarts'
import type { Run } from '../../archive/reader'
import { groupBy, max, min } from '../../base/arrays'
import { countOf, formatNumber } from '../../base/format'
import type { RecordedSeries } from '../../runtime/protocol'
import type { Analysis } from '../analysis'
import { objectiveOf } from '../searches'
import { quantile } from '../statistics/summary'
import type { Figure, Theme } from './figure'
import { EVALUATIONS_AXIS, numbersOf, OBJECTIVE_AXIS } from './notes'
import { band, frame, lineLook, valueAxis } from './parts'

const MAX_RUNS = 30
const GRID_STEPS = 80
/** A search's first guesses are so poor that an axis which held them would flatten all the rest. */
const OPENING_SHARE = 0.01

interface Course {
  run: Run
  curve: RecordedSeries
}

/** Rows of evaluations, lower quartile, median and upper quartile, from where every curve has begun. */
export function medianCurve(curves: RecordedSeries[], lastEvaluation: number): number[][] {
  const first = max(curves.map(({ x }) => x[0]))
  const values = curves.map(numbersOf)
  return Array.from({ length: GRID_STEPS + 1 }, (_, step) => {
    // Searches change fastest at the start, so the grid is finest there.
    const at = first + (lastEvaluation - first) * (step / GRID_STEPS) ** 2
    const reached = Float64Array.from(
      curves,
      ({ x }, curve) => values[curve][x.findLastIndex((spent) => spent <= at)],
    ).sort()
    return [at, ...[0.25, 0.5, 0.75].map((share) => quantile(reached, share))]
  })
}

/** The searches' curves on up to `MAX_RUNS` repetitions, evenly spread over those that every search has finished. */
function sampledCourses({ archive, comparableRuns }: Analysis): Course[] {
  const searches = comparableRuns.filter((run) => run.status === 'ok' && run.evaluations > 0)
  const rounds = [...groupBy(searches, ({ scenario, repetition }) => `${repetition} ${scenario}`).values()]
  const count = Math.min(MAX_RUNS, rounds.length)
  return Array.from({ length: count }, (_, at) => rounds[Math.floor((at * rounds.length) / count)])
    .flat()
    .flatMap((run) => {
      const curve = archive.storedNotes(run.id).notes?.convergence
      return curve?.x.length ? [{ run, curve }] : []
    })
}

/**
 * Each value as its distance from the least that any search with the same objective reported on that instance. As in
 * the tables, it is in percent of that least value, or of the largest if some instance's least is zero.
 */
function normalised(courses: Course[], primaryKey: string): { courses: Course[]; unit: string } {
  const groups = [
    ...groupBy(courses, ({ run }) => `${run.problem} ${objectiveOf(run.params, primaryKey)}`).values(),
  ].map((own) => {
    const values = own.flatMap(({ curve }) => numbersOf(curve).filter(Number.isFinite))
    return { own, best: min(values), largest: max(values.map(Math.abs)) }
  })
  const hasZero = groups.some(({ best }) => best === 0)
  return {
    unit: hasZero ? '% of the largest' : '%',
    courses: groups.flatMap(({ own, best, largest }) => {
      const size = (hasZero ? largest : Math.abs(best)) || 1
      return own.map(({ run, curve }) => ({
        run,
        curve: { x: curve.x, y: numbersOf(curve).map((value) => (100 * (value - best)) / size) },
      }))
    }),
  }
}

export function convergenceFigure(analysis: Analysis, theme: Theme): Figure | undefined {
  const { metrics, styleOf, nameOf } = analysis
  const reported = sampledCourses(analysis)
  if (reported.length === 0) return undefined
  const instanceCount = new Set(reported.map(({ run }) => run.problem)).size
  const { courses, unit } = instanceCount > 1 ? normalised(reported, metrics[0].key) : { courses: reported, unit: '' }
  const drawn = [...groupBy(courses, ({ run }) => run.variant)].map(([variant, own]) => {
    const [name, style] = [nameOf(variant), styleOf(variant)]
    const rows = medianCurve(
      own.map(({ curve }) => curve),
      max(own.map(({ run }) => run.evaluations)),
    )
    const data = rows.map(([at, , median]) => ({
      value: [at, median],
      runId: own[0].run.id,
      tip: [name, `After ${countOf(at, 'evaluation')}: ${formatNumber(median)}${unit}`],
    }))
    const line = {
      type: 'line',
      name,
      step: 'end',
      z: 3,
      ...lineLook(style),
      symbolSize: 6,
      itemStyle: { color: style.colour, opacity: 0 },
      emphasis: { itemStyle: { opacity: 1 } },
      data,
    }
    const edges = own.length > 1 ? rows.map(([at, lower, , upper]) => [at, lower, upper]) : []
    return { name, count: own.length, rows, line: line as SeriesOption, band: band(name, style, edges, true) }
  })
  const count = min(drawn.map((one) => one.count))
  const rows = drawn.flatMap((one) => one.rows)
  const topOf = (some: number[][]): number => max(some.map(([, , , upper]) => upper))
  const top = topOf(drawn.flatMap((one) => one.rows.filter(([at]) => at >= OPENING_SHARE * one.rows[GRID_STEPS][0])))
  const isCut = top < topOf(rows) && top > min(rows.map(([, lower]) => lower))
  const sentences = [
    count > 1 ? `The median of ${countOf(count, 'run')}. Bands span the quartiles.` : 'One run of each search.',
    unit &&
      `On each of ${instanceCount} instances, the best is the least that any search reported for that objective. On a logarithmic axis, a line ends where it reaches the best.`,
    isCut && `The first ${100 * OPENING_SHARE}% of the evaluations may lie above the chart.`,
  ]
  const y = unit ? { label: 'Distance from the best', unit } : OBJECTIVE_AXIS
  return {
    id: 'convergence',
    title: 'Convergence',
    caption: sentences.filter(Boolean).join(' '),
    logAxes: rows.some(([, , median]) => median > 0) ? ['logX', 'logY'] : ['logX'],
    option: {
      ...frame(
        theme,
        drawn.map(({ name }) => name),
      ),
      xAxis: valueAxis(theme, EVALUATIONS_AXIS, { fromZero: true, splitLine: { show: false } }),
      yAxis: valueAxis(theme, y, isCut ? { max: top, isClipped: true } : {}),
      series: [...drawn.map(({ line }) => line), ...drawn.flatMap((one) => one.band)],
    },
  }
}
