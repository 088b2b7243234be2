// The data itself, a row for each run or bar.
import type { Run } from '../../archive/reader'
import { laneName } from '../../display/timeline-raster'
import { csvLines } from '../../io/row-files'
import type { Timeline } from '../../models/views'
import type { Analysis } from '../analysis'
import { findRuns, type RunSearch } from '../run-search'
import { capitalised } from '../words'
import { type Cell, type Column, GAP, type ResultTable, TIME } from '../../display/result-table'
import { fromColumns, metricColumn, SCHEDULER_COLUMN } from './table'

const CSV_PIECE_ROWS = 256

/** Identifiers, unlike quantities, take no thousands separator. */
export const idCell = (value: number | null): Cell => (value === null ? { value } : { value, text: String(value) })

function runsCaption({ search, searchIn, order = 'plan' }: RunSearch): string {
  const which = search?.trim()
    ? `The runs with “${search.trim()}”${searchIn ? ` in their ${searchIn}` : ''}`
    : 'Every run'
  return `${which}, ${order === 'plan' ? 'in the order of the plan' : `${order} first`}.`
}

type RunColumn = [heading: Column, cellOf: (run: Run) => Cell]

/** Without those that none of `runs` has a value for. */
function runColumns({ metrics, metric, nameOf }: Analysis, runs: Run[]): RunColumn[] {
  const column = (heading: Column, valueOf: (run: Run) => Cell['value'] | undefined): RunColumn => [
    heading,
    (run) => ({ value: valueOf(run) ?? null }),
  ]
  const all: RunColumn[] = [
    column({ label: 'Run', isText: true }, (run) => run.id),
    column({ label: 'Scenario', isText: true }, (run) => run.scenario),
    column(SCHEDULER_COLUMN, (run) => run.variant),
    [{ label: 'Repetition' }, (run) => idCell(run.repetition)],
    [{ label: 'Seed' }, (run) => idCell(run.seed)],
    column({ label: 'Status', isText: true }, (run) => run.status),
    column({ label: 'Reason', isText: true }, (run) => run.reason),
    ...metrics.map((spec) => column(metricColumn(spec), (run) => run.metric(spec.key))),
    column(metricColumn(GAP), (run) => run.gapPercent(metric)),
    column(metricColumn(TIME), (run) => run.schedulerMs),
    column({ label: 'Evaluations' }, (run) => run.evaluations),
    column({ label: 'Hash', isText: true }, (run) => run.hash),
    column({ label: 'Scheduler name', isText: true }, (run) => nameOf(run.variant)),
  ]
  return all.filter(([, cellOf]) => runs.length === 0 || runs.some((run) => cellOf(run).value !== null))
}

export function runsTable(analysis: Analysis, search: RunSearch = {}): ResultTable {
  const runs = findRuns(analysis, search)
  const columns = runColumns(analysis, runs)
  let rows: Cell[][] | undefined
  return {
    id: 'runs',
    title: 'Runs',
    caption: runsCaption(search),
    columns: columns.map(([heading]) => heading),
    // The list of exports needs only the title.
    get rows() {
      return (rows ??= runs.map((run) => columns.map(([, cellOf]) => cellOf(run))))
    },
  }
}

/** The same table as CSV, in pieces. The cells of a million runs would take a gigabyte. */
export function* runsCsv(analysis: Analysis, search: RunSearch): Generator<string> {
  const runs = findRuns(analysis, search)
  const columns = runColumns(analysis, runs)
  yield csvLines([columns.map(([{ label }]) => label)])
  for (let first = 0; first < runs.length; first += CSV_PIECE_ROWS) {
    const piece = runs.slice(first, first + CSV_PIECE_ROWS)
    yield csvLines(piece.map((run) => columns.map(([, cellOf]) => cellOf(run).value)))
  }
}

export function scheduleTable(timeline: Timeline): ResultTable {
  const { item, lane, laneSpan, kind, kinds, itemNames, startSeconds, endSeconds } = timeline
  const [itemNoun, laneNoun] = [timeline.itemNoun, timeline.laneNoun].map(capitalised)
  const cells = (valueAt: (bar: number) => Cell['value'] | undefined): Cell[] =>
    Array.from(item, (_, bar) => ({ value: valueAt(bar) ?? null }))
  return fromColumns(
    { id: 'schedule', title: 'Schedule', caption: 'One row for each bar of the Gantt chart. Numbering starts at 0.' },
    [
      [{ label: itemNoun }, Array.from(item, (row) => idCell(row < 0 ? null : row))],
      [{ label: `${itemNoun} name`, isText: true }, cells((bar) => itemNames?.[item[bar]])],
      [{ label: 'Kind', isText: true }, cells((bar) => kinds[kind[bar]])],
      [{ label: laneNoun }, Array.from(lane, idCell)],
      [
        { label: `${laneNoun} name`, isText: true },
        cells((bar) => timeline.laneNames && laneName(timeline, lane[bar])),
      ],
      [{ label: `${laneNoun} count` }, cells((bar) => laneSpan?.[bar])],
      [{ label: 'Start (s)' }, cells((bar) => startSeconds[bar])],
      [{ label: 'End (s)' }, cells((bar) => endSeconds[bar])],
    ],
  )
}
