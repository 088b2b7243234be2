import { beatenBounds, boundsWithout, withoutBeatenBounds } from '../analysis/measured-runs'
import { storiesOf, type Story } from '../analysis/tuning/story'
import type { ArchiveReader, RunRecord } from '../archive/reader'
import { InputError } from '../base/errors'
import { type LazyList, mapLazily } from '../base/lazy-list'
import { gapPercent } from '../models/model'
import type { TuningResult } from './public-types'
import type { Workbench } from './workbench'

export { queryArchive } from '../archive/query'

function tuningResult({ scheduler: { variant, tuning }, raced, byConfiguration }: Story): TuningResult {
  const { metric, runs: budget, defaults, survivors = [] } = tuning
  const params = survivors.map((configuration) => byConfiguration.get(configuration)?.[0].params ?? {})
  return { variant, metric, budget, spent: raced.length, defaults, survivors: params }
}

/** The quick way needs the plan, which a file from elsewhere may have lost. */
function recordsWithoutPlan(archive: ArchiveReader): RunRecord[] {
  const { model } = archive
  const runs = archive.runs()
  const beaten = beatenBounds(model, runs, ({ metrics }, key) => metrics[key])
  return runs.map((run) => {
    const keys = beaten.get(run.problemHash)
    if (!keys) return run
    const bounds = boundsWithout(keys, run.bounds)
    return { ...run, bounds, gapPercent: gapPercent(model.metrics[0], run.metrics, bounds) }
  })
}

function recordsOf(archive: ArchiveReader): LazyList<RunRecord> {
  try {
    return mapLazily(withoutBeatenBounds(archive.model, archive.allRuns()), (run) => run.record())
  } catch (error) {
    if (error instanceof InputError) return recordsWithoutPlan(archive)
    throw error
  }
}

interface StoredRuns<Runs> {
  archive: string
  runs: Runs
  tunings?: TuningResult[]
}

/** What `schedlab run --format json` prints. Read the runs in slices, before the archive is closed. */
export async function lazyStoredRuns(workbench: Workbench, path: string): Promise<StoredRuns<LazyList<RunRecord>>> {
  const archive = await workbench.archive(path)
  const runs = recordsOf(archive)
  const tunings = archive.meta.tunings && storiesOf(archive).map(tuningResult)
  return { archive: archive.path, runs, ...(tunings && { tunings }) }
}

/** An archive's runs for scripts. */
export async function storedRuns(workbench: Workbench, path: string): Promise<StoredRuns<RunRecord[]>> {
  const stored = await lazyStoredRuns(workbench, path)
  return { ...stored, runs: stored.runs.slice() }
}
