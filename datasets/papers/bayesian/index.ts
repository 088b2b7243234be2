import { Analysis } from '../../../core/analysis/analysis'
import type { Figure, Theme } from '../../../core/analysis/charts/figure'
import { boxPlotFigure } from '../../../core/analysis/charts/spread'
import { summarise } from '../../../core/analysis/statistics/summary'
import { max } from '../../../core/common/arrays'
import { schedulerStyles } from '../../../core/common/colours'
import type { ResultTable } from '../../../core/common/result-table'
import { numberTable, plot } from '../../../core/papers/exhibits'
import type { Paper } from '../../../core/papers/paper'
import { each, type Results, Untestable } from '../../../core/papers/results'
import { CLAIMS } from './claims'
import { experiments, MEAN_GAPS, POOL } from './experiments'

const COMPARED = ['bayesian', ...POOL]
const LOWER_IS_BETTER = 'Lower is better; the average training run scores 1.'

function scoreTable(results: Results): ResultTable {
  const runs = results.of('switching')
  const caption = `${LOWER_IS_BETTER} The seconds are mean gaps between arrivals. The frozen selector stops learning after its training.`
  return numberTable(
    { id: 'scores', title: 'Scores', caption },
    'Policy',
    [...COMPARED, 'frozen'],
    [
      { label: 'Mean', decimals: 3, valueOf: (id) => runs.mean(id, 'score') },
      { label: 'Worst', decimals: 2, valueOf: (id) => max(runs.values(id, 'score')) },
      ...MEAN_GAPS.map((meanGap) => ({
        label: `${meanGap} s`,
        decimals: 2,
        valueOf: (id: string) => runs.at({ meanGap }).mean(id, 'score'),
      })),
    ],
  )
}

/** Of the scores themselves, as the paper and the claim about outliers have it, not of distances from the best. */
function boxPlot(results: Results, theme: Theme): Figure {
  const { comparison, metric, styleOf } = new Analysis(results.of('switching').archive)
  const contenders = comparison.contenders.map((one) => ({
    ...one,
    scores: one.values,
    summary: summarise(one.values),
  }))
  const figure = boxPlotFigure({ comparison: { ...comparison, contenders, scale: metric }, metric, styleOf }, theme)
  if (!figure) throw new Untestable('A box plot needs several runs.')
  return figure
}

function scoreByLoad(results: Results, theme: Theme): Figure {
  const series = each(COMPARED, (id) =>
    MEAN_GAPS.map((meanGap) => results.of('switching').at({ meanGap }).mean(id, 'score')),
  )
  const heading = { id: 'score-by-load', title: 'Score by load', caption: LOWER_IS_BETTER }
  const figure = plot(
    { ...heading, x: { label: 'Mean gap between arrivals', unit: 's' }, y: { label: 'Score' }, at: MEAN_GAPS, series },
    theme,
  )
  const styleOf = schedulerStyles(COMPARED)
  return { ...figure, option: { ...figure.option, color: COMPARED.map((id) => styleOf(id).colour) } }
}

export default {
  id: 'bayesian',
  title: 'Bayesian policy switching',
  citation: 'Sohrabi 2016, The Application of Bayesian Heuristic for Scheduling in Real-Time Private Clouds',
  inputs: {
    traces: 'PlanetLab days of March 2011 for training, and of April for testing',
    generators: 'days fitted to PlanetLab',
  },
  assumptions: [
    'The paper shows one box plot and few parameters, so only orders can be compared.',
    "Each PlanetLab VM is a task with that VM's mean CPU demand. It lasts 144 to 432 s, and its deadline allows one to two times that.",
    'A host holds 10 tasks, boots in 30 s and switches off after 30 idle seconds. An overloaded host slows all of its tasks.',
    'The score is the mean of energy, lateness, turnaround and switches, each divided by its mean in training.',
    'Every 10 tasks the selector takes the policy whose training runs scored best in the present state. The epoch and this way of scoring were chosen after trials on the same days, which may flatter it.',
    'The runs of the learning selector depend on each other, so its intervals are approximate.',
  ],
  experiments,
  claims: CLAIMS,
  tables: [scoreTable],
  figures: [boxPlot, scoreByLoad],
} satisfies Paper
