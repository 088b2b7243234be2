import { beatenBounds, boundsWithout, withoutBeatenBounds } from '../analysis/measured-runs'
import { storiesOf, type Story } from '../analysis/tuning/story'
import type { ArchiveReader, RunRecord } from '../archive/reader'
import { ArchiveWriter } from '../archive/writer'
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

/** An archive's runs for scripts: what `schedlab run --format json` prints. */
export async function storedRuns(
  workbench: Workbench,
  path: string,
): Promise<{ archive: string; runs: RunRecord[]; tunings?: TuningResult[] }> {
  const archive = await workbench.archive(path)
  const runs =
    archive instanceof ArchiveWriter
      ? withoutBeatenBounds(archive.model, archive.allRuns()).map((run) => run.record())
      : recordsWithoutPlan(archive)
  const tunings = archive.meta.tunings && storiesOf(archive).map(tuningResult)
  return { archive: archive.path, runs, ...(tunings && { tunings }) }
}
