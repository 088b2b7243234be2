// What an archive's results look like under a question. All of it is plain data, so it can cross between processes.
import { Analysis, type Question } from '../analysis/analysis'
import {
  detailFigures,
  type Figure,
  overviewFigures,
  runFigures,
  runFrontFigures,
  type Theme,
  tuningFigures,
} from '../analysis/charts'
import { suggestedSeconds } from '../analysis/equal-time'
import { type RunViews, viewsOf } from '../analysis/run-views'
import { type ScenarioAxis, variedAxes } from '../analysis/slice'
import { PAPER_TABLES, STATISTICS_TABLES, type TableId, tablesOf, TUNING_TABLES } from '../analysis/tables'
import { runPage, type RunQuery } from '../analysis/tables/run-page'
import { briefRankingTable } from '../analysis/tables/ranking'
import type { Verdict } from '../analysis/verdict'
import type { ArchiveMeta, ArchiveReader, Run, RunRecord } from '../archive/reader'
import { InputError } from '../base/errors'
import type { ResultTable } from '../display/result-table'
import { isAgent } from '../experiment/agents'
import { gapPercent, type MetricSpec } from '../models/model'
import type { Timeline } from '../models/views'
import type { SourceLocation } from '../runtime/protocol'
import { recomputeOutcome } from './recompute'
import type { Workbench } from './workbench'

export type { Figure, PointInfo, Theme } from '../analysis/charts'
export type { Question, ResultTable, RunQuery, RunRecord, Verdict }

/** A request may carry other fields too, such as a tab or a page. */
const QUESTION_FIELDS = [
  'metric',
  'against',
  'metrics',
  'average',
  'scenario',
  'where',
  'groupBy',
  'ids',
  'baseline',
] as const

const latest = new WeakMap<ArchiveReader, { key: string; runs: Run[]; analysis: Analysis }>()

/** The views of one archive share an analysis, until the question changes or a run is added. */
export async function analyse(workbench: Workbench, path: string, question: Question = {}): Promise<Analysis> {
  const archive = await workbench.archive(path)
  const key = JSON.stringify(QUESTION_FIELDS.map((field) => question[field]))
  const runs = archive.allRuns()
  const kept = latest.get(archive)
  if (kept?.key === key && kept.runs === runs) return kept.analysis
  const analysis = new Analysis(archive, question)
  latest.set(archive, { key, runs, analysis })
  return analysis
}

/** What can be asked about an archive. */
export interface ResultsOutline extends ArchiveMeta {
  path: string
  storedRuns: number
  scenarios: string[]
  axes: ScenarioAxis[]
  schedulers: { variant: string; name: string }[]
  /** Those that have values, with the default first. */
  metrics: MetricSpec[]
  /** A fitting time for a comparison at equal time, if there are searches. */
  equalSeconds?: number
}

export async function outlineResults(workbench: Workbench, path: string): Promise<ResultsOutline> {
  const { archive, plan, allRuns, metric, valuedMetrics, nameOf } = new Analysis(await workbench.archive(path))
  return {
    ...archive.meta,
    path,
    storedRuns: allRuns.length,
    scenarios: plan.scenarios.map(({ label }) => label),
    axes: variedAxes(plan.scenarios),
    schedulers: plan.schedulers.map(({ variant }) => ({ variant, name: nameOf(variant) })),
    metrics: [metric, ...valuedMetrics.filter((one) => one !== metric)],
    equalSeconds: suggestedSeconds(allRuns),
  }
}

export const DASHBOARD_TABS = ['overview', 'statistics', 'paper', 'charts', 'tuning', 'runs'] as const

export interface Dashboard {
  tab: (typeof DASHBOARD_TABS)[number]
  verdict: Verdict
  /** On the overview, the verdict on each group. */
  groupVerdicts: Verdict[]
  featuredRunId?: string
  tables: ResultTable[]
  figures: Figure[]
}

const TABLES_BY_TAB: Partial<Record<Dashboard['tab'], TableId[]>> = {
  overview: ['ranking', 'groups'],
  statistics: STATISTICS_TABLES,
  paper: PAPER_TABLES,
  tuning: TUNING_TABLES,
}

/** Without the warnings that the verdict on the whole gives already. */
function groupVerdicts(analysis: Analysis): Verdict[] {
  const said = new Set(analysis.verdict.warnings.map(({ message }) => message))
  return [...analysis.groups().values()].map(({ verdict: { sentence, warnings } }) => ({
    sentence,
    warnings: warnings.filter(({ message }) => !said.has(message)),
  }))
}

export async function dashboard(
  workbench: Workbench,
  path: string,
  { tab, theme, ...question }: Question & { tab: Dashboard['tab']; theme: Theme },
): Promise<Dashboard> {
  const analysis = await analyse(workbench, path, question)
  const figures =
    tab === 'overview'
      ? overviewFigures
      : tab === 'charts'
        ? detailFigures
        : tab === 'tuning'
          ? tuningFigures
          : undefined
  return {
    tab,
    verdict: analysis.verdict,
    groupVerdicts: tab === 'overview' ? groupVerdicts(analysis) : [],
    featuredRunId: analysis.featuredRun?.id,
    tables: tablesOf(analysis, TABLES_BY_TAB[tab] ?? []),
    figures: figures?.(analysis, theme) ?? [],
  }
}

/** What a run ends with: a table of means for each scenario, and the verdict if there are rivals. */
export async function rankings(
  workbench: Workbench,
  path: string,
): Promise<{ tables: ResultTable[]; tuning: ResultTable[]; verdict?: Verdict }> {
  const analysis = await analyse(workbench, path)
  const hasNews = analysis.standings.length > 1 || analysis.leftOut.remarks.length > 0
  return {
    tables: analysis.scenarios.map((scenario) => briefRankingTable(analysis.within(scenario))),
    tuning: tablesOf(analysis, ['tuning-survivors', 'tuning']),
    verdict: hasNews ? analysis.verdict : undefined,
  }
}

export async function browseRuns(
  workbench: Workbench,
  path: string,
  query: Question & RunQuery,
): Promise<ReturnType<typeof runPage>> {
  return runPage(await analyse(workbench, path, query), query)
}

export interface RunReference {
  run: string
  /** Which schedule of its front, from 1. */
  point?: number
  /** Lets the archive's plugin run again, to get a schedule that was not stored. */
  replay?: boolean
}

/** Undefined if the run has no schedule, or if that was not stored and may not be replayed. */
export async function viewsOfRun(
  workbench: Workbench,
  path: string,
  { run, point, replay }: RunReference,
): Promise<RunViews | undefined> {
  const archive = await workbench.archive(path)
  const stored = viewsOf(archive, run, undefined, point)
  if (stored || !replay) return stored
  const outcome = await recomputeOutcome(archive, run, workbench.pool)
  return viewsOf(await workbench.archive(path), run, outcome, point)
}

export function findRun({ archive, allRuns }: Analysis, id: string): Run {
  const position = archive.positionOf(id)
  const run = allRuns.find((one) => one.position === position)
  if (run) return run
  throw new InputError({ file: archive.path, message: `it has no run "${id}"; --table runs gives the ids` })
}

export interface RunDetails {
  /** Its `metrics` are those of the point in question, and its `gapPercent` is that of the metric in question. */
  record: RunRecord
  /** Of its scheduler. */
  name: string
  colour: string
  /** Its scheduler decided from Python, so the archive has no code to open or replay. */
  isAgent: boolean
  location?: SourceLocation
  /** Every scheduler's run on the same instance. */
  peers: { id: string; name: string }[]
  log: string[]
  timeline?: Timeline
  figures: Figure[]
}

export async function runDetails(
  workbench: Workbench,
  path: string,
  { theme, metric, ...reference }: RunReference & { metric?: string; theme: Theme },
): Promise<RunDetails> {
  const views = await viewsOfRun(workbench, path, reference)
  const analysis = new Analysis(await workbench.archive(path), { metric })
  const run = findRun(analysis, reference.run)
  const record = run.record()
  const { notes, location } = analysis.archive.storedNotes(record.id)
  const metrics = { ...record.metrics, ...record.front?.[(reference.point ?? 1) - 1]?.metrics }
  return {
    record: { ...record, metrics, gapPercent: gapPercent(analysis.metric, metrics, record.bounds) },
    name: analysis.nameOf(record.variant),
    colour: analysis.styleOf(record.variant).colour,
    isAgent: analysis.archive.plan.schedulers.some((one) => one.variant === record.variant && isAgent(one)),
    location,
    peers: analysis.allRuns
      .filter((one) => one.repetition === run.repetition && one.scenario === run.scenario)
      .map(({ id, variant }) => ({ id, name: analysis.nameOf(variant) })),
    log: notes?.log ?? [],
    timeline: views?.timeline(),
    figures: [...runFrontFigures(analysis, run, theme, reference.point), ...runFigures(views, notes, theme)],
  }
}
