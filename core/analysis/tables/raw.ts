// The data itself, a row for each run, bar or point of a front.
import type { Run } from '../../archive/reader'
import { laneName } from '../../display/timeline-raster'
import type { Timeline } from '../../models/views'
import type { Analysis } from '../analysis'
import { hasFront } from '../front-metrics'
import { findRuns, type RunSearch } from '../run-search'
import { capitalised } from '../words'
import { type Cell, type Column, GAP, TIME } from '../../display/result-table'
import { type ItemColumn, longTable, type LongTable } from './long-table'
import { metricColumn, SCHEDULER_COLUMN } from './table'

const column = <Item>(heading: Column, valueOf: (item: Item) => Cell['value'] | undefined): ItemColumn<Item> => [
  heading,
  (item) => ({ value: valueOf(item) ?? null }),
]

/** Identifiers, unlike quantities, take no thousands separator. */
const idCell = (value: number | null): Cell => (value === null ? { value } : { value, text: String(value) })

function runsCaption({ search, searchIn, order = 'plan' }: RunSearch): string {
  const which = search?.trim()
    ? `The runs with “${search.trim()}”${searchIn ? ` in their ${searchIn}` : ''}`
    : 'Every run'
  return `${which}, ${order === 'plan' ? 'in the order of the plan' : `${order} first`}.`
}

export function runsTable(analysis: Analysis, search: RunSearch = {}): LongTable {
  const { metrics, metric, nameOf } = analysis
  return longTable({ id: 'runs', title: 'Runs', caption: runsCaption(search) }, findRuns(analysis, search), [
    column({ label: 'Run', isText: true }, (run) => run.id),
    column({ label: 'Scenario', isText: true }, (run) => run.scenario),
    column(SCHEDULER_COLUMN, (run) => run.variant),
    [{ label: 'Repetition' }, (run) => idCell(run.repetition)],
    [{ label: 'Seed' }, (run) => idCell(run.seed)],
    column({ label: 'Status', isText: true }, (run) => run.status),
    column({ label: 'Reason', isText: true }, (run) => run.reason),
    ...metrics.map((spec) => column<Run>(metricColumn(spec), (run) => run.metric(spec.key))),
    column(metricColumn(GAP), (run) => run.gapPercent(metric)),
    column(metricColumn(TIME), (run) => run.schedulerMs),
    column({ label: 'Evaluations' }, (run) => run.evaluations),
    column({ label: 'Hash', isText: true }, (run) => run.hash),
    column({ label: 'Scheduler name', isText: true }, (run) => nameOf(run.variant)),
  ])
}

export function scheduleTable(timeline: Timeline): LongTable {
  const { item, lane, laneSpan, kind, kinds, itemNames, startSeconds, endSeconds } = timeline
  const [itemNoun, laneNoun] = [timeline.itemNoun, timeline.laneNoun].map(capitalised)
  return longTable(
    { id: 'schedule', title: 'Schedule', caption: 'One row for each bar of the Gantt chart. Numbering starts at 0.' },
    Array.from(item, (_, bar) => bar),
    [
      [{ label: itemNoun }, (bar) => idCell(item[bar] < 0 ? null : item[bar])],
      column({ label: `${itemNoun} name`, isText: true }, (bar) => itemNames?.[item[bar]]),
      column({ label: 'Kind', isText: true }, (bar) => kinds[kind[bar]]),
      [{ label: laneNoun }, (bar) => idCell(lane[bar])],
      column({ label: `${laneNoun} name`, isText: true }, (bar) => timeline.laneNames && laneName(timeline, lane[bar])),
      column({ label: `${laneNoun} count` }, (bar) => laneSpan?.[bar]),
      column({ label: 'Start (s)' }, (bar) => startSeconds[bar]),
      column({ label: 'End (s)' }, (bar) => endSeconds[bar]),
    ],
  )
}

/** A row for each point of each run's front. */
export function frontsTable({ objectives, model, storedRuns, nameOf }: Analysis): LongTable | undefined {
  if (!objectives) return undefined
  const points = storedRuns
    .filter(hasFront)
    .flatMap((run) => run.front.map(({ metrics }, at) => ({ run, metrics, at })))
  const others = model.metrics.filter(({ key }) => !objectives.some((objective) => objective.key === key))
  return longTable(
    { id: 'fronts', title: 'Fronts', caption: 'Every point of every run, the objectives first.' },
    points,
    [
      column({ label: 'Run', isText: true }, ({ run }) => run.id),
      [{ label: 'Point' }, ({ at }) => idCell(at + 1)],
      column({ label: 'Scenario', isText: true }, ({ run }) => run.scenario),
      column(SCHEDULER_COLUMN, ({ run }) => nameOf(run.variant)),
      [{ label: 'Repetition' }, ({ run }) => idCell(run.repetition)],
      ...[...objectives, ...others].map((spec) =>
        column<(typeof points)[number]>(metricColumn(spec), ({ metrics }) => metrics[spec.key]),
      ),
    ],
  )
}
