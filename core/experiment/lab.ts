import { storedBuiltIns } from '../archive/stored-built-ins'
import { Workspace } from '../archive/workspace'
import { PluginLibrary } from '../loader/library'
import type { QueueExecutor, QueueOptions } from '../queue/executor'
import type { Executor } from './executor'
import type { Plan } from './plan'
import { ProcessPool } from './pool'
import { resolveExperiment } from './resolve'
import type { ExperimentSpec } from './spec'

export interface LabOptions {
  workspace?: string
  /** Worker processes; one per core by default. */
  jobs?: number
  /** A pool that was started earlier. The lab closes it. */
  pool?: ProcessPool
}

/** What every front end works with: a workspace, its plugins and the processes that run them. */
export class Lab {
  readonly workspace: Workspace
  readonly pool: ProcessPool
  readonly library: PluginLibrary
  readonly #queues = new Map<string, QueueExecutor>()

  constructor({ workspace, jobs, pool = new ProcessPool(jobs) }: LabOptions = {}) {
    this.workspace = new Workspace(workspace)
    this.pool = pool
    this.library = new PluginLibrary(this.pool, this.workspace.folder('plugins'))
  }

  /** `archivePath` names the file that the runs are to go to, if the user chose one. */
  async plan(spec: ExperimentSpec, directory: string, archivePath?: string): Promise<Plan> {
    const stored = archivePath ? await storedBuiltIns(archivePath) : []
    return resolveExperiment(spec, { directory, library: this.library, storedBuiltIns: stored })
  }

  /** This machine's processes, or the workers of the queue at that address. */
  async executor(queue?: string, options?: QueueOptions): Promise<Executor> {
    if (!queue) return this.pool
    // BullMQ takes longer to load than `solve` takes to run.
    const executor =
      this.#queues.get(queue) ?? (await (await import('../queue/executor')).QueueExecutor.connect(queue, options))
    this.#queues.set(queue, executor)
    return executor
  }

  close(): void {
    this.pool.close()
    for (const queue of this.#queues.values()) void queue.close()
  }
}

export async function withLab<Value>(options: LabOptions, work: (lab: Lab) => Promise<Value>): Promise<Value> {
  const lab = new Lab(options)
  try {
    return await work(lab)
  } finally {
    lab.close()
  }
}
