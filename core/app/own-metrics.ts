// Own metrics for the runs that an archive holds already, and what to tell the user about those that failed.
import type { ArchiveReader, Run, RunRecord } from '../archive/reader'
import type { ArchiveWriter } from '../archive/writer'
import { encode } from '../base/codec'
import { countOf } from '../base/format'
import { describeFault, type Measurer, type Measures } from '../experiment/measurer'
import type { Executor } from '../runtime/executor'
import { mapSchedules } from './stored-schedules'

/** A metric that was only cancelled is measured when the experiment resumes. */
export function noteFaults(archive: ArchiveWriter, runId: string, faults: Measures['faults'] = {}): void {
  for (const [key, fault] of Object.entries(faults)) {
    if (fault.status !== 'cancelled') archive.noteMetricFault(key, `run ${runId}: ${describeFault(fault)}`)
  }
}

export interface CatchUpOptions {
  /** Replays the schedules that are not stored. */
  executor: Executor
  measurer: Measurer
  signal?: AbortSignal
  onProgress(done: number, total: number): void
}

const lacks = (run: Run, key: string): boolean => run.status === 'ok' && run.metric(key) === null

/** Gives each valid run the own metrics that it lacks. */
export async function measureStoredRuns(archive: ArchiveWriter, options: CatchUpOptions): Promise<void> {
  const keys = archive.plan.metrics?.map(({ manifest }) => manifest.key) ?? []
  if (keys.length === 0) return
  const lackedBy = ({ metrics }: RunRecord): string[] => keys.filter((key) => metrics[key] === null)
  const runs = archive.allRuns().filter((run) => keys.some((key) => lacks(run, key)))
  const measured = mapSchedules(archive, runs, options, async (stored) => {
    const { record } = stored
    if ('outcome' in stored)
      return { record, ...(await options.measurer.measure(stored.instance, encode(stored.outcome), lackedBy(record))) }
    const fault = { status: 'error', reason: stored.error.message } as const
    return { record, values: [], faults: Object.fromEntries(lackedBy(record).map((key) => [key, fault])) }
  })
  let done = 0
  if (runs.length > 0) options.onProgress(done, runs.length)
  for await (const { record, values, faults } of measured) {
    noteFaults(archive, record.id, faults)
    if (values.length > 0) archive.addMeasures(record, values)
    options.onProgress(++done, runs.length)
  }
}

/** One for each own metric that has failed and that some valid run still lacks. */
export function metricWarnings(archive: ArchiveReader): string[] {
  return (archive.meta.ownMetrics ?? []).flatMap(({ manifest: { key }, fault }) => {
    const count = fault ? archive.allRuns().filter((run) => lacks(run, key)).length : 0
    if (count === 0) return []
    return `the metric ${key} has no value for ${countOf(count, 'run')}, first for ${fault}. The runs are kept; extend the archive with the mended file to measure them`
  })
}
