// Charts, tables and reports as bytes or as files.
import { extname, resolve } from 'node:path'
import type { Analysis } from '../analysis/analysis'
import { allFigures, type Figure, runFigures, runFrontFigures } from '../analysis/charts'
import { ganttFigure } from '../analysis/charts/gantt'
import { graphFigure } from '../analysis/charts/graph'
import {
  type Content,
  FIGURE_FORMATS,
  type FigureFormat,
  renderFigure,
  renderTable,
  TABLE_FORMATS,
  type TableFormat,
  tablePieces,
} from '../analysis/export'
import { RUN_ORDERS, type RunSearch, SEARCH_COLUMNS } from '../analysis/run-search'
import { PAPER_TABLES, TABLES } from '../analysis/tables'
import type { LongTable } from '../analysis/tables/long-table'
import { runsTable, scheduleTable } from '../analysis/tables/raw'
import { InputError } from '../base/errors'
import { unknownName } from '../base/suggest'
import type { Dataset } from '../data/dataset'
import { type Graph, graphOf } from '../data/graph'
import type { ChartView } from '../display/chart-view'
import type { ExportedView } from '../display/timeline-raster'
import { findModel } from '../models/registry'
import type { Timeline } from '../models/views'
import { saveFile, streamToFile } from './files'
import type { InputKind } from './inputs'
import { analyse, findRun, type Question, type RunReference, viewsOfRun } from './results'
import type { Workbench } from './workbench'

export {
  FIGURE_FORMATS,
  type FigureFormat,
  renderFigure,
  renderTable,
  RUN_ORDERS,
  SEARCH_COLUMNS,
  TABLE_FORMATS,
  type TableFormat,
}

/** The results under a question, or one run. */
export type ExportSource = Question & Partial<RunReference> & RunSearch

export interface ChartRequest extends ExportSource, ChartView {
  chart: string
  widthMm?: number
  heightMm?: number
  /** The part of a Gantt chart to draw, all of it by default, and the item to select. */
  view?: ExportedView
}

interface Offer {
  charts(view?: ExportedView): Figure[]
  /** By id, so that only the wanted one is made. */
  tables: Record<string, () => LongTable | undefined>
}

async function offerOf(
  workbench: Workbench,
  path: string,
  source: ExportSource & Partial<ChartRequest>,
): Promise<Offer> {
  const analysis = await analyse(workbench, path, source)
  if (source.run === undefined) {
    if (source.point !== undefined) throw new InputError('--point needs --run; --table fronts lists both')
    const makers: Record<string, (analysis: Analysis) => LongTable | undefined> = {
      ...TABLES,
      runs: () => runsTable(analysis, source),
    }
    const sliced = (table: LongTable | undefined): LongTable | undefined => table && analysis.withSlice(table)
    const tables = Object.entries(makers).map(([id, make]) => [id, () => sliced(make(analysis))])
    return { charts: () => allFigures(analysis, 'light', Infinity), tables: Object.fromEntries(tables) }
  }
  const run = findRun(analysis, source.run)
  const { id, status, reason } = run
  const { notes } = analysis.archive.storedNotes(id)
  const views = status === 'ok' ? await viewsOfRun(workbench, path, { ...source, run: id }) : undefined
  const timeline = (): Timeline => {
    if (views) return views.timeline()
    throw new InputError(
      status === 'ok'
        ? `the schedule of run ${id} is not stored; --replay runs the archive's plugin to get it`
        : `run ${id} has no schedule (${status}: ${reason})`,
    )
  }
  const scheduleFigures = (view?: ExportedView): Figure[] => {
    const own = timeline()
    return [ganttFigure(own, 'light', view), ...(own.graph ? [graphFigure(own.graph, source)] : [])]
  }
  return {
    // What the plugin recorded is there even when the schedule is not.
    charts: (view) => [
      ...(views || view ? scheduleFigures(view) : []),
      ...runFrontFigures(analysis, run, 'light', source.point),
      ...runFigures(views, notes, 'light'),
    ],
    tables: { schedule: () => scheduleTable(timeline()) },
  }
}

export async function listExports(
  workbench: Workbench,
  path: string,
  source: ExportSource = {},
): Promise<{ kind: 'chart' | 'table'; id: string; title: string }[]> {
  const { charts, tables } = await offerOf(workbench, path, source)
  return [
    ...charts().map(({ id, title, subtitle }) => ({
      kind: 'chart' as const,
      id,
      title: subtitle ? `${title}: ${subtitle}` : title,
    })),
    ...Object.values(tables)
      .flatMap((make) => make() ?? [])
      .map(({ id, title }) => ({ kind: 'table' as const, id, title })),
  ]
}

function unknown(noun: string, id: string, known: string[]): never {
  const hint = `some ${noun}s need a --run, as ${noun === 'chart' ? 'gantt' : 'schedule'} does, or a --scenario; without --chart and --table, the command lists them`
  throw new InputError(`${unknownName(noun, id, known)}\n${hint}`)
}

export async function exportChart(
  workbench: Workbench,
  path: string,
  request: ChartRequest & { format: FigureFormat },
): Promise<{ content: Content; warning?: string }> {
  const { chart, view, format } = request
  // The picture merges bars that are too thin to print, so its numbers are the schedule itself.
  if (chart === 'gantt' && format === 'csv')
    return { content: await exportTable(workbench, path, { ...request, table: 'schedule', format }) }
  const figures = (await offerOf(workbench, path, request)).charts(chart === 'gantt' ? (view ?? {}) : undefined)
  const ids = figures.map(({ id }) => id)
  return renderFigure(figures[ids.indexOf(chart)] ?? unknown('chart', chart, ids), format, request)
}

/** The drawing of a workload that is a graph, which the editor has found sound. */
export function exportInputGraph(
  { model, role }: InputKind,
  dataset: Dataset,
  { format, widthMm }: { format: FigureFormat; widthMm: number },
): ReturnType<typeof renderFigure> {
  const graph = graphOf(findModel(model)[role], dataset) as Graph
  return renderFigure(graphFigure(graph, { widthMm }), format, { widthMm })
}

type TableRequest = ExportSource & { table: string; format: TableFormat }

async function tableOf(workbench: Workbench, path: string, request: Omit<TableRequest, 'format'>): Promise<LongTable> {
  const { tables } = await offerOf(workbench, path, request)
  const table = Object.hasOwn(tables, request.table) ? tables[request.table]() : undefined
  const offered = (): string[] => Object.keys(tables).filter((id) => tables[id]())
  return table ?? unknown('table', request.table, offered())
}

export async function exportTable(workbench: Workbench, path: string, request: TableRequest): Promise<Content> {
  return renderTable(await tableOf(workbench, path, request), request.format)
}

/** Writes it piece by piece, and gives the absolute path. */
export async function saveTable(
  workbench: Workbench,
  path: string,
  request: TableRequest & { out: string },
): Promise<string> {
  const pieces = await tablePieces(await tableOf(workbench, path, request), request.format)
  await streamToFile(resolve(request.out), async (append) => {
    for (const piece of pieces) append(piece)
  })
  return resolve(request.out)
}

export async function exportReport(workbench: Workbench, path: string, question: Question = {}): Promise<string> {
  const { reportHtml } = await import('../analysis/export/report')
  return reportHtml(await analyse(workbench, path, question))
}

/** The file's extension picks the format. */
function formatOf<Format extends string>(file: string, noun: string, formats: readonly Format[]): Format {
  const format = formats.find((one) => `.${one}` === extname(file).toLowerCase())
  if (format) return format
  const endings = formats.map((one) => `.${one}`).join(' or ')
  throw new InputError({ file, message: `the name of a ${noun}'s file must end in ${endings}` })
}

/** Saves a chart or a table, by default a run's schedule, and gives the absolute path. */
export async function saveExport(
  workbench: Workbench,
  path: string,
  request: Partial<ChartRequest> & { table?: string; out: string },
): Promise<string> {
  const {
    chart,
    table = request.run && 'schedule',
    out,
    view,
    against,
    metrics = [],
    average,
    logX,
    logY,
    bands,
  } = request
  if (view && chart !== 'gantt') throw new InputError('only --chart gantt has times, lanes and tasks to choose from')
  const mostMetrics = chart ? (chart === 'trade-off' ? 2 : 1) : PAPER_TABLES.some((id) => id === table) ? Infinity : 1
  if (Math.max(metrics.length, against ? 2 : 1) > mostMetrics)
    throw new InputError('only --chart trade-off takes a second --metric, and only --table paper or metrics take more')
  if ((request.search ?? request.searchIn ?? request.order) && table !== 'runs')
    throw new InputError('only --table runs can be searched and ordered')
  if (request.searchIn && request.search === undefined) throw new InputError('--search-in needs --search')
  if (average && table !== 'metrics') throw new InputError('only --table metrics takes --average')
  if (!chart && (logX ?? logY ?? bands) !== undefined) throw new InputError('only a chart has axes and bands')
  if (chart) {
    const format = formatOf(out, 'chart', FIGURE_FORMATS)
    const { content, warning } = await exportChart(workbench, path, { ...request, chart, format })
    if (warning) workbench.warn(warning)
    return saveFile(out, content)
  }
  if (!table) throw new InputError('say with --chart, --table or --run what to save')
  if (request.widthMm || request.heightMm) throw new InputError('only a chart has a width and a height')
  return saveTable(workbench, path, { ...request, table, format: formatOf(out, 'table', TABLE_FORMATS) })
}

export async function saveReport(
  workbench: Workbench,
  path: string,
  { out, ...question }: Question & { out: string },
): Promise<string> {
  formatOf(out, 'report', ['html', 'htm'])
  return saveFile(out, await exportReport(workbench, path, question))
}
