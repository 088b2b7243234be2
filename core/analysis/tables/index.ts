import type { Analysis } from '../analysis'
import { type LongTable, wholeTable } from './long-table'
import { metricsTable, paperTable } from './paper'
import { rankingTable } from './ranking'
import { frontsTable, runsTable } from './raw'
import { groupsTable, improvementTable, scenarioMeansTable } from './scenarios'
import { summaryTable, testsTable, winTieLossTable } from './statistics'
import { survivorsTable, trialsTable, tuningProgressTable, tuningSpaceTable, tuningTable } from '../tuning/tables'
import type { ResultTable } from '../../display/result-table'

/** By id. A table that has nothing to show for the question is undefined. */
export const TABLES = {
  ranking: rankingTable,
  summary: summaryTable,
  tests: testsTable,
  'win-tie-loss': winTieLossTable,
  improvement: improvementTable,
  scenarios: scenarioMeansTable,
  groups: groupsTable,
  paper: paperTable,
  metrics: metricsTable,
  runs: runsTable,
  tuning: tuningTable,
  'tuning-space': tuningSpaceTable,
  'tuning-survivors': survivorsTable,
  'tuning-progress': tuningProgressTable,
  trials: trialsTable,
  fronts: frontsTable,
} satisfies Record<string, (analysis: Analysis) => LongTable | undefined>

export type TableId = keyof typeof TABLES

export const PAPER_TABLES: TableId[] = ['paper', 'metrics']
export const STATISTICS_TABLES: TableId[] = ['summary', 'win-tie-loss', 'tests', 'improvement', 'scenarios']

export const TUNING_TABLES: TableId[] = ['tuning', 'tuning-space', 'tuning-survivors']

export const tablesOf = (analysis: Analysis, ids: TableId[]): ResultTable[] =>
  ids.flatMap((id) => TABLES[id](analysis) ?? []).map((table) => wholeTable(analysis.withSlice(table)))
