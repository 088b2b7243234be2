import { z } from 'zod'
import { planAtEqualTime } from '../../core/app/compare'
import * as exporting from '../../core/app/export'
import { saveRecords } from '../../core/app/records'
import { browseRuns, dashboard, DASHBOARD_TABS, outlineResults, runDetails } from '../../core/app/results'
import { request } from '../context'
import { theme } from '../schemas'

const name = z.string().optional()
const question = z.object({
  path: z.string(),
  metric: name,
  against: name,
  metrics: z.array(z.string()).optional(),
  average: z.enum(['mean', 'median']).optional(),
  scenario: name,
  where: z.record(z.string(), z.array(z.string())).optional(),
  groupBy: name,
  baseline: name,
})
const search = question.extend({
  search: name,
  searchIn: z.enum(exporting.SEARCH_COLUMNS).optional(),
  order: z.enum(exporting.RUN_ORDERS).optional(),
})
const source = search.extend({ run: name, point: z.int().min(1).optional(), replay: z.boolean().optional() })
const view = z
  .object({ fromSeconds: z.number(), toSeconds: z.number(), firstLane: z.int(), laneCount: z.int() })
  .partial()
  .extend({ selected: z.int().min(0).optional() })

export const getExperiment = request(z.string(), (path, { workbench }) => outlineResults(workbench, path))

export const getDashboard = request(question.extend({ theme, tab: z.enum(DASHBOARD_TABS) }), (asked, { workbench }) =>
  dashboard(workbench, asked.path, asked),
)

export const getRunPage = request(search.extend({ page: z.int().min(1) }), (asked, { workbench }) =>
  browseRuns(workbench, asked.path, asked),
)

export const getRun = request(source.extend({ run: z.string(), theme }), (asked, { workbench }) =>
  runDetails(workbench, asked.path, asked),
)

export const exportFigure = request(
  z.object({
    source,
    id: z.string(),
    format: z.enum(exporting.FIGURE_FORMATS),
    widthMm: z.number(),
    view: view.optional(),
    logX: z.boolean().optional(),
    logY: z.boolean().optional(),
    bands: z.boolean().optional(),
  }),
  ({ source, id, ...rest }, { workbench }) =>
    exporting.exportChart(workbench, source.path, { ...source, ...rest, chart: id }),
)

/** Serves `saveTable`, which asks the user for `out`. The rows can be too many to pass through the window. */
export const writeTable = request(
  z.object({ source, id: z.string(), format: z.enum(exporting.TABLE_FORMATS), out: z.string() }),
  ({ source, id, ...file }, { workbench }) =>
    exporting.saveTable(workbench, source.path, { ...source, ...file, table: id }),
)

export const exportReport = request(question, (asked, { workbench }) =>
  exporting.exportReport(workbench, asked.path, asked),
)

/** Serves `saveRecords`, which asks the user for `out`. The rows are too many to pass through the window. */
export const writeRecords = request(
  z.object({ path: z.string(), run: name, out: z.string(), layout: z.enum(['swf', 'batsim']).optional() }),
  (asked, { workbench }) => saveRecords(workbench, asked.path, asked),
)

/** Runs the archive's plugins again, into an archive of its own, and gives that one's path. */
export const startEqualTime = request(
  z.object({ path: z.string(), seconds: z.number().positive() }),
  async ({ path, seconds }, { workbench, runs }) => runs.start(await planAtEqualTime(workbench, path, seconds)),
)
