// How the schedulers' results are spread over instances and scenarios.
import { groupBy } from '../../base/arrays'
import { formatNumber, labelWithUnit } from '../../base/format'
import { distinguishingLabels } from '../../experiment/axes'
import type { Analysis } from '../analysis'
import type { Contender } from '../comparison'
import { quantilesOf, steadyMean } from '../statistics/summary'
import { inSentence } from '../words'
import type { Figure, Theme } from './figure'
import { frame, heightOfRows, INKS, lineLook, rowAxis, valueAxis } from './parts'

const MAX_POINTS_PER_BOX = 60
const MAX_SCENARIO_ROWS = 40

/** Tukey's: the whiskers end at the last values within 1.5 box lengths of the box. */
export function boxOf(values: number[]): number[] {
  const [lower, median, upper] = quantilesOf(values, [0.25, 0.5, 0.75])
  const reach = 1.5 * (upper - lower)
  let [first, last] = [Infinity, -Infinity]
  for (const value of values) {
    if (value >= lower - reach && value < first) first = value
    if (value <= upper + reach && value > last) last = value
  }
  return [first, lower, median, upper, last]
}

/** All of a small sample; of a large one, the farthest outliers. */
function shownPoints({ scores, summary }: Contender, box: number[]): number[] {
  if (scores.length <= MAX_POINTS_PER_BOX) return [...scores.keys()]
  const distance = (index: number): number => Math.abs(scores[index] - summary.median)
  const outliers: number[] = []
  scores.forEach((score, index) => (score < box[0] || score > box[4]) && outliers.push(index))
  return outliers.sort((a, b) => distance(b) - distance(a)).slice(0, MAX_POINTS_PER_BOX)
}

export function boxPlotFigure(
  {
    comparison,
    metric,
    styleOf,
    nameOf = String,
  }: Pick<Analysis, 'comparison' | 'metric' | 'styleOf'> & Partial<Pick<Analysis, 'nameOf'>>,
  theme: Theme,
): Figure | undefined {
  const { contenders, scale, unit } = comparison
  if (!contenders.some(({ scores }) => scores.length > 1)) return undefined
  const boxes = contenders.map(({ scores }) => boxOf(scores))
  const boxData = contenders.map(({ variant, runs, scores }, row) => {
    const [, lower, median, upper] = boxes[row]
    const nearest = scores.reduce(
      (best, score, at) => (Math.abs(score - median) < Math.abs(scores[best] - median) ? at : best),
      0,
    )
    const { colour } = styleOf(variant)
    return {
      value: boxes[row],
      itemStyle: { color: INKS[theme].paper, borderColor: colour, borderWidth: 1.3 },
      runId: runs[nearest].id,
      tip: [
        nameOf(variant),
        `Median: ${formatNumber(median)}`,
        `Quartiles: ${formatNumber(lower)} to ${formatNumber(upper)}`,
      ],
    }
  })
  const points = contenders.flatMap((one, row) =>
    shownPoints(one, boxes[row]).map((at) => {
      const run = one.runs[at]
      return {
        value: [one.scores[at], row],
        itemStyle: { color: styleOf(one.variant).colour, opacity: 0.6 },
        runId: run.id,
        tip: [
          nameOf(one.variant),
          `${run.scenario}, repetition ${run.repetition}`,
          `${labelWithUnit(scale)}: ${formatNumber(one.scores[at])}`,
        ],
      }
    }),
  )
  return {
    id: 'box-plot',
    title: `Spread of ${inSentence(metric.label)}`,
    caption: `Boxes span the quartiles, with a line at the median. Each point is one ${unit}.`,
    heightPx: heightOfRows(contenders.length),
    option: {
      ...frame(theme),
      xAxis: valueAxis(theme, scale),
      yAxis: rowAxis(
        theme,
        contenders.map(({ variant }) => nameOf(variant)),
      ),
      series: [
        { type: 'boxplot', boxWidth: [6, 16], data: boxData },
        { type: 'scatter', symbolSize: 5, z: 3, data: points },
      ],
    },
  }
}

export function scenariosFigure(analysis: Analysis, theme: Theme): Figure | undefined {
  const { plan, comparison, groupAxis, styleOf, nameOf } = analysis
  const { contenders, scale, isNormalised } = comparison
  if (!isNormalised) return undefined
  const groupOf = new Map(
    [...analysis.groups()].flatMap(([value, own]) => own.scenarios.map((label) => [label, value])),
  )
  const labels = contenders[0].runs.map((run) => groupOf.get(run.scenario) ?? run.scenario)
  const rows = [...groupBy(labels.keys(), (at) => labels[at])]
  if (rows.length > MAX_SCENARIO_ROWS) return undefined
  return {
    id: 'scenarios',
    title: groupAxis ? `By ${groupAxis.name}` : 'Scenario by scenario',
    caption: `Each point is a mean over the ${groupAxis ? 'group' : 'scenario'}'s instances.`,
    heightPx: heightOfRows(rows.length),
    option: {
      ...frame(
        theme,
        contenders.map(({ variant }) => nameOf(variant)),
      ),
      xAxis: valueAxis(theme, scale),
      yAxis: rowAxis(
        theme,
        groupAxis
          ? rows.map(([value]) => `${groupAxis.name}=${value}`)
          : distinguishingLabels(rows.flatMap(([label]) => plan.scenarios.filter((one) => one.label === label))),
      ),
      series: contenders.map(({ variant, scores, runs }, place) => ({
        type: 'scatter',
        // Where points coincide, the leader shows.
        z: 2 + contenders.length - place,
        name: nameOf(variant),
        ...lineLook(styleOf(variant)),
        symbolSize: 9,
        data: rows.map(([scenario, places], row) => {
          const score = steadyMean(places.map((at) => scores[at]))
          return {
            value: [score, row],
            runId: runs[places[0]].id,
            tip: [nameOf(variant), scenario, `${labelWithUnit(scale)}: ${formatNumber(score)}`],
          }
        }),
      })),
    },
  }
}
