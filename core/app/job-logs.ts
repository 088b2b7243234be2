// One run's jobs, in a format that other tools read.
import type { ArchiveReader, Run } from '../archive/reader'
import { InputError } from '../base/errors'
import { countOf } from '../base/format'
import { unknownName } from '../base/suggest'
import { batsimLines, swfLines } from '../io/logs/write-jobs'
import { finishedJobs } from '../models/finished-jobs'
import { streamToFile } from './files'
import type { SavedRecords } from './public-types'
import { mapSchedules } from './stored-schedules'
import type { Workbench } from './workbench'

const WRITERS = new Map([
  ['swf', swfLines],
  ['batsim', batsimLines],
])
const CHUNK_LINES = 10_000

/** Of a front, it takes the first schedule. */
export async function saveJobLog(
  { pool }: Workbench,
  archive: ArchiveReader,
  runs: Run[],
  { file, layout, signal }: { file: string; layout: string; signal?: AbortSignal },
): Promise<SavedRecords> {
  const linesOf = WRITERS.get(layout)
  if (!linesOf) throw new InputError(unknownName('layout', layout, [...WRITERS.keys()]))
  if (runs.length > 1) {
    const message = `this format holds one run, and the archive has ${countOf(runs.length, 'valid run')}. Choose one, as with --run ${runs[0].id}; export --table runs gives the ids`
    throw new InputError({ file, message })
  }
  for await (const stored of mapSchedules(archive, runs, { executor: pool, signal }, (one) => one)) {
    if ('error' in stored) throw stored.error
    const { record, instance, outcome } = stored
    const { jobs, resourceCount } = finishedJobs(archive.model, instance.problem, outcome, instance)
    const origin = `${record.variant} on ${record.scenario}, run ${record.id}`
    const lines = [...linesOf({ jobs, resourceCount, workload: record.workload, origin })]
    await streamToFile(file, async (append) => {
      for (let first = 0; first < lines.length; first += CHUNK_LINES)
        append(lines.slice(first, first + CHUNK_LINES).join(''))
    })
    return { file, runs: 1, rows: jobs.length }
  }
  throw new InputError({ file, message: 'it was cancelled, and nothing was written' })
}
