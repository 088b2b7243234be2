// Fronts as points in two objectives, and as parallel coordinates in more.
import type { EChartsOption, SeriesOption } from 'echarts'
import type { Run } from '../../archive/reader'
import { groupBy, max, min } from '../../base/arrays'
import { formatNumber, labelWithUnit } from '../../base/format'
import type { MetricSpec } from '../../models/model'
import type { Analysis } from '../analysis'
import { hasFront } from '../front-metrics'
import { typicalRun } from '../ranking'
import type { Figure, PointInfo, Theme } from './figure'
import { categoryAxis, frame, INKS, lineLook, valueAxis } from './parts'

interface Dot {
  values: number[]
  /** It is alone in its front or was chosen, and would be lost among the others. */
  standsOut: boolean
  info: PointInfo
}

interface Drawn {
  name: string
  style: ReturnType<Analysis['styleOf']>
  dots: Dot[]
}

function drawnOf({ objectives = [], nameOf, styleOf }: Analysis, run: Run, chosen?: number): Drawn {
  const { id, variant, front = [] } = run
  const name = nameOf(variant)
  const dots = front.map(({ metrics }, at): Dot => {
    const tip = [
      front.length > 1 ? `${name}, point ${at + 1} of ${front.length}` : name,
      ...objectives.map((spec) => `${labelWithUnit(spec)}: ${formatNumber(metrics[spec.key])}`),
    ]
    return {
      values: objectives.map(({ key }) => Number(metrics[key])),
      standsOut: front.length === 1 || at + 1 === chosen,
      info: { runId: id, point: at + 1, tip },
    }
  })
  return { name, style: styleOf(variant), dots }
}

function scatter(fronts: Drawn[], [x, y]: readonly MetricSpec[], theme: Theme): EChartsOption {
  const outline = { borderColor: INKS[theme].text, borderWidth: 1, opacity: 1 }
  const series = fronts.map(({ name, style, dots }) => ({
    type: 'scatter',
    name,
    ...lineLook(style),
    itemStyle: { color: style.colour, opacity: 0.8 },
    z: dots.length === 1 ? 4 : 3,
    data: dots.map(({ values, standsOut, info }) => ({
      value: values,
      ...info,
      ...(standsOut && { symbolSize: 12, itemStyle: outline }),
    })),
  }))
  return { xAxis: valueAxis(theme, x), yAxis: valueAxis(theme, y), series: series as SeriesOption[] }
}

/** Each axis runs from its best value at the bottom to its worst at the top. */
function parallelCoordinates(fronts: Drawn[], objectives: readonly MetricSpec[], theme: Theme): EChartsOption {
  const { muted, line } = INKS[theme]
  const ends = objectives.map(({ better }, at) => {
    const values = fronts.flatMap(({ dots }) => dots.map((dot) => dot.values[at]))
    return better === 'higher' ? [max(values), min(values)] : [min(values), max(values)]
  })
  const heightOf = (value: number, [best, worst]: number[]): number => (value - best) / (worst - best || 1) || 0
  const lines = fronts.map(({ name, style, dots }) => ({
    type: 'lines',
    coordinateSystem: 'cartesian2d',
    polyline: true,
    progressive: 0,
    name,
    z: dots.length === 1 ? 4 : 3,
    itemStyle: { color: style.colour },
    lineStyle: { color: style.colour, width: 1.2, opacity: 0.55 },
    emphasis: { lineStyle: { width: 3, opacity: 1 } },
    data: dots.map(({ values, standsOut, info }) => ({
      coords: values.map((value, at) => [at, heightOf(value, ends[at])]),
      ...info,
      ...(standsOut && { lineStyle: { width: 2.5, opacity: 1 } }),
    })),
  }))
  const axes = {
    type: 'lines',
    coordinateSystem: 'cartesian2d',
    silent: true,
    lineStyle: { color: line, width: 1, opacity: 1 },
    data: ends.map((_, at) => ({ coords: [0, 1].map((height) => [at, height]) })),
  }
  const endLabels = {
    type: 'scatter',
    silent: true,
    symbolSize: 1,
    itemStyle: { color: line, opacity: 1 },
    label: { show: true, color: muted, fontSize: 10, formatter: '{b}' },
    data: ends.flatMap((both, at) =>
      both.map((value, height) => ({
        name: formatNumber(value),
        value: [at, height],
        label: { position: height ? 'top' : 'bottom' },
      })),
    ),
  }
  const xAxis = categoryAxis(theme, objectives.map(labelWithUnit), undefined, { axisLine: { show: false } })
  return {
    xAxis: { ...xAxis, axisLabel: { ...xAxis.axisLabel, interval: 0, hideOverlap: false } } as typeof xAxis,
    yAxis: { type: 'value', show: false, min: -0.07, max: 1.07 },
    series: [...lines, axes, endLabels] as SeriesOption[],
  }
}

function optionOf(fronts: Drawn[], objectives: readonly MetricSpec[], theme: Theme): EChartsOption {
  const legend = fronts.length > 1 ? fronts.map(({ name }) => name) : []
  return {
    ...frame(theme, legend, { right: 24 }),
    ...(objectives.length === 2 ? scatter : parallelCoordinates)(fronts, objectives, theme),
  }
}

/** Parallel coordinates draw scaled heights, so the CSV needs the values themselves. */
const numbersOf = (fronts: Drawn[], objectives: readonly MetricSpec[]): Figure['numbers'] =>
  fronts.flatMap(({ name, dots }) =>
    dots.map(({ values, info }, place) => ({
      Scheduler: name,
      Point: place + 1,
      ...Object.fromEntries(objectives.map((spec, at) => [labelWithUnit(spec), values[at]])),
      Run: info.runId ?? null,
    })),
  )

const howToRead = ({ length }: readonly MetricSpec[]): string =>
  length === 2 ? 'Each point is a schedule.' : 'Each line is a schedule, and lower is better on every axis.'

/** The ranked schedulers' fronts on one instance: that of the leader's typical run. */
export function frontsFigure(analysis: Analysis, theme: Theme): Figure | undefined {
  const { objectives, featuredRun, runs, comparison, metric, plan } = analysis
  if (!objectives || !featuredRun?.front) return undefined
  const onInstance = runs.filter(hasFront).filter(({ problem }) => problem === featuredRun.problem)
  const byVariant = groupBy(onInstance, ({ variant }) => variant)
  const seeds = comparison.contenders.map(({ variant }) => byVariant.get(variant)).filter((own) => own !== undefined)
  const fronts = seeds.map((own) => drawnOf(analysis, typicalRun(own, metric.key)))
  const hasSeeds = seeds.some(({ length }) => length > 1)
  const repetition = hasSeeds || plan.spec.repetitions === 1 ? '' : `, repetition ${featuredRun.repetition}`
  return {
    id: 'fronts',
    title: 'Fronts',
    subtitle: featuredRun.scenario + repetition,
    caption: `${howToRead(objectives)}${hasSeeds ? " Of each scheduler's runs, the median one is drawn." : ''}`,
    numbers: numbersOf(fronts, objectives),
    option: optionOf(fronts, objectives, theme),
  }
}

/** One run's front, with `point` marked. A front of one point gets none. */
export function runFrontFigures(analysis: Analysis, run: Run, theme: Theme, point = 1): Figure[] {
  const { objectives } = analysis
  if (!objectives || (run.front?.length ?? 0) < 2) return []
  const caption = `${howToRead(objectives)} Point ${point} is marked.`
  const fronts = [drawnOf(analysis, run, point)]
  const [numbers, option] = [numbersOf(fronts, objectives), optionOf(fronts, objectives, theme)]
  return [{ id: 'front', title: 'Front', caption, numbers, option }]
}
