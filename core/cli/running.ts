import { ArchiveWriter } from '../archive/writer'
import type { Lab } from '../experiment/lab'
import type { Plan } from '../experiment/plan'
import { runExperiment } from '../experiment/runner'
import { progressReporter } from './progress'

/** Runs or resumes a plan on this machine, by default in the workspace, and gives the path of its archive. */
export async function runLocally(
  lab: Lab,
  plan: Plan,
  { path = lab.workspace.archivePathFor(plan), signal }: { path?: string; signal?: AbortSignal },
): Promise<string> {
  const archive = await ArchiveWriter.open(path, plan)
  try {
    await runExperiment(archive, { executor: lab.pool, signal, onProgress: progressReporter() })
    return archive.path
  } finally {
    archive.close()
  }
}
