import { findGenerator } from '../../datasets/catalogue'
import { createStream } from '../common/streams'
import type { Table } from '../common/table'
import type { Bounds, Model, ProblemInputs } from '../models/model'
import type { Scenario } from './plan'

/** A scenario under one seed: the problem that every scheduler gets. */
export interface Instance extends ProblemInputs {
  problem: unknown
  /** If false, every seed gives this instance. */
  dependsOnSeed: boolean
  /** Kept by `solverBounds`, so that the runs on an instance share one solve. */
  solved?: Promise<Bounds>
}

export function generateWorkload(model: Model, { workload }: Pick<Scenario, 'workload'>, seed: number): Table {
  if (workload.table) return workload.table
  const generator = findGenerator(model.id, 'workload', workload.generator ?? '')
  return generator.generate(workload.params, createStream(seed, 'workload').random)
}

/** Pass `workload` to use an archived one instead of generating it again. */
export function buildInstance(
  model: Model,
  scenario: Scenario,
  seed: number,
  workload: Table = generateWorkload(model, scenario, seed),
): Instance {
  const { fleet, settings } = scenario
  const stream = createStream(seed, 'problem')
  const problem = model.buildProblem({ workload, fleet: fleet?.table, settings }, stream.random)
  return { workload, fleet: fleet?.table, settings, problem, dependsOnSeed: stream.wasUsed || !scenario.workload.table }
}
