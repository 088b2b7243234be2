// What the thesis's claims, tables and figures all measure.
import { max, mean, min } from '../../../core/base/arrays'
import { OI_FACTOR } from '../../../core/models/mapping/oi-factor'
import type { SeriesChart } from '../../../core/models/views'
import { each, percentAbove, type Results, type RunSet } from '../../../core/papers/results'
import { SLA_MATRICES, taskCountOf } from './experiments'
import { OVERHEADS } from './published'

export const DEFECT =
  "The thesis's figures fit a Max-Min that gives the chosen task to the best VM of another task. Its RASA shares that step. Ours follow the textbook."

/** One percentage point: the thesis ranks schedulers whose ARURs are hardly further apart. */
export const ARUR_TOLERANCE = { distance: 0.01 }

/** The runs of a study, by what its figures have on their x axis. */
export type Cases = Map<number | string, RunSet>

/** A failed run has no size, so it stays in each set and makes it untestable. */
const withTasks = (runs: RunSet, count: number): RunSet =>
  runs.where((run) => run.status !== 'ok' || taskCountOf(run) === count)

export function bySize(runs: RunSet): Cases {
  const sizes = runs.runs(runs.schedulers()[0]).map(taskCountOf)
  return new Map([...new Set(sizes)].map((tasks) => [tasks, withTasks(runs, tasks)]))
}

export const SLA_STUDIES = {
  GoCJ: (results: Results): Cases => bySize(results.of('sla')),
  HCSP: (results: Results): Cases => new Map(SLA_MATRICES.map((name) => [name, results.of(name)])),
}

/** The bars of one of the model's charts of a run. */
const barsOf = (runs: RunSet, scheduler: string, title: string): number[] =>
  Array.from(runs.chart<SeriesChart>(scheduler, title).series[0].y)

/** The percentage of the work that each of the eight speeds does. */
export const loadsOf = (results: Results, scheduler: string, tasks: number): number[] =>
  barsOf(withTasks(results.of('gocj'), tasks), scheduler, 'Work by speed')

export const imbalancesOf = (runs: RunSet, scheduler: string): number[] => barsOf(runs, scheduler, 'Imbalance')

export const largestGap = (ours: number[], published: number[]): number =>
  max(published.map((value, index) => Math.abs(ours[index] - value)))

/** A scheduler's quickest run is the one that other work on the machine disturbed least. */
export function overheads(results: Results): Record<string, number> {
  const leastMs = (id: string): number => min(results.of('overhead').timesMs(id))
  return each(Object.keys(OVERHEADS), (id) => leastMs(id) / leastMs('rr'))
}

export type SlaMetric = 'makespan' | 'cost' | 'arur'

/** How much better SLA-RALBA is, in percent. The thesis averages the percentages of single instances. */
export function slaLead(instances: RunSet[], rival: string, metric: SlaMetric): number {
  const excess = mean(instances.map((one) => percentAbove(one.mean('sla-ralba', metric), one.mean(rival, metric))))
  return metric === 'arur' ? excess : -excess
}

export const OI_PAIR = ['sla-ralba', 'sla-mct']

/** For each of `OI_PAIR`. */
export const oiFactors = (instance: RunSet): number[] =>
  OI_FACTOR.scores((key) => OI_PAIR.map((id) => instance.runs(id)[0].metrics[key])) ?? []
