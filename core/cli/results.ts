import { countOf } from '../app/basics'
import type { RunSummary } from '../app/run'
import { lazyStoredRuns } from '../app/stored-runs'
import type { Workbench } from '../app/workbench'
import type { CommonOptions } from './options'
import { EXIT, print, printLongJson, tell } from './output'

/** Prints an archive's runs, and fails the command if any of them failed. */
export async function printResults(workbench: Workbench, path: string, { format }: CommonOptions): Promise<void> {
  const archive = await workbench.archive(path)
  if (archive.runCounts().failedRuns > 0) process.exitCode = EXIT.failure
  if (format === 'json') return printLongJson(await lazyStoredRuns(workbench, path), 'runs')
  // A shard holds different workloads for each scheduler, so its means would mislead.
  if (!archive.meta.shard) await (await import('./rankings')).printRankingsOf(workbench, path)
  print(`Saved in ${archive.path}`)
}

/** Says how many runs were resumed, and fails the command if it stopped early. */
export function tellProgress({ done, total, resumed }: RunSummary): void {
  if (resumed > 0) tell(`${resumed} of ${countOf(total, 'run')} came from the archive.`)
  if (done < total) {
    tell(`Stopped after ${done} of ${countOf(total, 'run')}. The same command resumes.`)
    process.exitCode = EXIT.failure
  }
}

export function printRunResults(workbench: Workbench, summary: RunSummary, options: CommonOptions): Promise<void> {
  tellProgress(summary)
  return printResults(workbench, summary.path, options)
}
