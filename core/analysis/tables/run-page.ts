import type { Analysis } from '../analysis'
import { findRuns, type RunSearch } from '../run-search'
import { type Cell, type Column, GAP, type ResultTable, TIME } from '../../display/result-table'
import { alignedCells, fixedCell, fromColumns, metricColumn, SCHEDULER_COLUMN, schedulerCell } from './table'

const PAGE_SIZE = 50

export interface RunQuery extends RunSearch {
  /** From 1. */
  page: number
}

/** One page of the runs that match, for browsing. */
export function runPage(
  analysis: Analysis,
  { page, ...search }: RunQuery,
): { table: ResultTable; count: number; pageCount: number } {
  const { metric, scenario } = analysis
  const matches = findRuns(analysis, search)
  const pageCount = Math.max(1, Math.ceil(matches.length / PAGE_SIZE))
  const first = (Math.min(page, pageCount) - 1) * PAGE_SIZE
  const shown = matches.slice(first, first + PAGE_SIZE)
  const metrics = [metric, ...analysis.metrics.filter((spec) => spec.headline && spec !== metric)]
  const table = fromColumns({ id: 'runs', title: 'Runs', caption: '' }, [
    [SCHEDULER_COLUMN, shown.map(({ id, variant }) => schedulerCell(analysis, variant, id))],
    [
      { label: 'Scenario', isText: true },
      shown.map((run) => ({ value: scenario === undefined ? run.scenario : null })),
    ],
    [{ label: 'Repetition' }, shown.map((run) => ({ value: run.repetition }))],
    [{ label: 'Status', isText: true }, shown.map((run) => ({ value: run.status }))],
    ...metrics.map((spec): [Column, Cell[]] => [
      metricColumn(spec),
      alignedCells(shown.map((run) => run.metric(spec.key))),
    ]),
    [metricColumn(GAP), shown.map((run) => fixedCell(run.gapPercent(metric), 2))],
    [metricColumn(TIME), shown.map((run) => fixedCell(run.schedulerMs, 1))],
  ])
  return { table, count: matches.length, pageCount }
}
