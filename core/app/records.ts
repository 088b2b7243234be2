// One row for each task, job or VM of each run, as a file for pandas or R.
import { extname, resolve } from 'node:path'
import type { ArchiveReader, Run, RunRecord } from '../archive/reader'
import { MAX_SQLITE_ROWS, sqliteRows } from '../archive/sqlite-rows'
import { groupBy, sum } from '../base/arrays'
import { InputError } from '../base/errors'
import { countOf } from '../base/format'
import { targetOf } from '../io/replace-file'
import { type CellType, csvRows, parquetRows, type RowCell, type RowFormat, type RowSink } from '../io/row-files'
import { writing } from '../io/save-error'
import { schedulesOf } from '../models/front'
import { namesOf } from '../models/machine-names'
import { streamToFile } from './files'
import { saveJobLog } from './job-logs'
import { withArchives } from './open-archives'
import type { RecordsOptions, SavedRecords, WorkOptions } from './public-types'
import { mapSchedules } from './stored-schedules'
import type { Workbench } from './workbench'

const FORMATS = new Map<string, RowFormat>([
  ['.csv', csvRows],
  ['.parquet', parquetRows],
  ['.sqlite', sqliteRows],
  ['.db', sqliteRows],
])
const CHUNK_ROWS = 10_000

/** Named as in the archive's `runs` view, where `run` is `id`. */
const RUN_COLUMNS = {
  run: 'text',
  scheduler: 'text',
  variant: 'text',
  scenario: 'text',
  workload: 'text',
  fleet: 'text',
  repetition: 'integer',
  seed: 'integer',
} as const satisfies Record<string, CellType>

function runCells({ id, scheduler, variant, scenario, workload, fleet, repetition, seed }: RunRecord): RowCell[] {
  return [id, scheduler, variant, scenario, workload, fleet, repetition, seed]
}

function chosenRuns(archive: ArchiveReader, id: string | undefined, warn: Workbench['warn']): Run[] {
  const refuse = (message: string): never => {
    throw new InputError({ file: archive.path, message })
  }
  const all = archive.allRuns()
  if (id !== undefined) {
    const position = archive.positionOf(id)
    const run =
      all.find((one) => one.position === position) ?? refuse(`it has no run "${id}"; export --table runs gives the ids`)
    return run.status === 'ok' ? [run] : refuse(`run ${id} has no schedule (${run.status}: ${run.reason})`)
  }
  const valid = all.filter(({ status }) => status === 'ok')
  const missing = archive.meta.plannedRuns - all.length
  if (valid.length === 0) refuse('it has no valid run, and so no records')
  if (valid.length < all.length)
    warn(`left out for lack of a schedule: ${countOf(all.length - valid.length, 'failed run')}`)
  if (missing > 0) warn(`the experiment is unfinished; it lacks ${countOf(missing, 'run')}`)
  return valid
}

/** The first workload of each scenario stands for the others. */
function expectedRowCount(archive: ArchiveReader, runs: Run[]): number {
  const scenarios = [...groupBy(runs, ({ scenario }) => scenario).values()]
  const scheduleCount = (own: Run[]): number => sum(own.map(({ front }) => front?.length ?? 1))
  return sum(scenarios.map((own) => scheduleCount(own) * archive.storedRun(own[0].id).workload.rowCount))
}

type OpenSink = (columns: Parameters<RowFormat>[0]) => Promise<RowSink>

/** Hands the runs' rows to a sink, and gives their number. If `signal` aborts, the sink is left unfinished. */
async function pourRecords(
  workbench: Workbench,
  archive: ArchiveReader,
  runs: Run[],
  { signal, onProgress, checkSize }: WorkOptions & { checkSize?(rowCount: number): void },
  openSink: OpenSink,
): Promise<number> {
  const { model, meta } = archive
  if (meta.modelRevision !== model.revision)
    workbench.warn("the model has changed since these runs, so the records may not add up to the runs' metrics")
  const hasFronts = meta.spec.objectives !== undefined
  const progress = { done: 0, total: runs.length, failed: 0 }
  let rowCount = 0
  let sink: RowSink | undefined
  try {
    for await (const stored of mapSchedules(archive, runs, { executor: workbench.pool, signal }, (one) => one)) {
      if ('error' in stored) throw new InputError([...stored.error.issues, { message: 'nothing was written' }])
      for (const [at, schedule] of schedulesOf(stored.outcome).entries()) {
        const { columns, records } = model.records(stored.instance.problem, schedule, namesOf(model, stored.instance))
        sink ??= await openSink({ ...RUN_COLUMNS, ...(hasFronts && { point: 'integer' }), ...columns })
        rowCount += records.length
        checkSize?.(rowCount)
        const leading = [...runCells(stored.record), ...(hasFronts ? [at + 1] : [])]
        const keys = Object.keys(columns) as (keyof typeof columns)[]
        for (let first = 0; first < records.length; first += CHUNK_ROWS) {
          const chunk = records.slice(first, first + CHUNK_ROWS)
          sink.add(chunk.map((record) => leading.concat(keys.map((key) => record[key]))))
        }
      }
      progress.done++
      onProgress?.(progress)
    }
    if (!signal?.aborted) sink?.finish()
    return rowCount
  } finally {
    sink?.close?.()
  }
}

async function save(workbench: Workbench, archive: ArchiveReader, options: RecordsOptions): Promise<SavedRecords> {
  const file = resolve(options.out)
  const refuse = (message: string): never => {
    throw new InputError({ file, message })
  }
  const extension = extname(file).toLowerCase()
  const layout = options.layout ?? (extension === '.swf' ? 'swf' : undefined)
  if (writing(file, () => targetOf(file)) === targetOf(archive.path)) refuse('this is the archive; choose another file')
  if (layout)
    return saveJobLog(workbench, archive, chosenRuns(archive, options.run, workbench.warn), {
      ...options,
      file,
      layout,
    })
  const format = FORMATS.get(extension) ?? refuse(`its name must end in ${[...FORMATS.keys(), '.swf'].join(' or ')}`)
  const runs = chosenRuns(archive, options.run, workbench.warn)
  const checkSize = (rowCount: number): void => {
    if (format !== sqliteRows || rowCount <= MAX_SQLITE_ROWS) return
    refuse(`a SQLite file takes up to ${countOf(MAX_SQLITE_ROWS, 'row')}, and these are more. Choose .parquet or .csv`)
  }
  if (format === sqliteRows) checkSize(expectedRowCount(archive, runs))

  let rows = 0
  await streamToFile(file, async (append) => {
    rows = await pourRecords(workbench, archive, runs, { ...options, checkSize }, (columns) => format(columns, append))
    if (options.signal?.aborted) refuse('it was cancelled, and nothing was written')
  })
  return { file, runs: runs.length, rows }
}

/** A schedule that the archive does not hold is replayed, confined. The file is written whole or not at all. */
export function saveRecords(workbench: Workbench, path: string, options: RecordsOptions): Promise<SavedRecords> {
  return withArchives([path], ([archive]) => save(workbench, archive, options))
}

/** The same rows for a caller that keeps them itself. Gives their number. */
export function streamRecords(
  workbench: Workbench,
  path: string,
  options: Omit<RecordsOptions, 'out'>,
  openSink: OpenSink,
): Promise<number> {
  return withArchives([path], ([archive]) =>
    pourRecords(workbench, archive, chosenRuns(archive, options.run, workbench.warn), options, openSink),
  )
}
