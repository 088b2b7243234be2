// What passes between a sweep and its workers.
import type { RowBatch } from '../../archive/row-batch'
import type { Plan, Scenario } from '../../experiment/plan'
import type { RunRequest } from '../../runtime/protocol'

/** Copies of a larger workload in a worker would count against the run's memory limit. */
export const MAX_CELLS = 100_000

/** Each worker gets this once. */
export interface SweepSetup {
  plan: Pick<Plan, 'spec' | 'schedulers'>
  /** For each scheduler: its request without a problem and a seed, and its id in the archive. */
  requests: RunRequest[]
  schedulerIds: (number | null)[]
  /** Of the archive's rows. */
  columns: string[]
}

/** Some runs, by their positions in the plan. */
export interface Stretch {
  positions: number[]
  /** The plan's, with holes for those that these runs do not need. */
  scenarios: Scenario[]
  /** By a scenario's identity: its id in the archive, and that of its workload unless it is generated. */
  links: Record<string, { scenarioId: number | null; workloadBlob?: number }>
  keepOutcome: boolean
}

export interface StretchAnswer {
  /** The first of its runs: as many as fit in a short time. */
  batch: RowBatch
  /** False if the next one is too large or too long. */
  canGoOn: boolean
}
