import type { BatchSchedule, WritableBatchPlan } from '../../api'
import { type FitnessWeights, fitnessOf, fitnessWeights, lowerBounds } from './bounds'
import { fleetTotal, type Problem, SECONDS_PER_HOUR, wattsPerCore } from './problem'

/** What the decoders need to score a schedule. `jobsWh` is the energy that its jobs add to idle power. */
export class Scorer {
  /** What one MI costs beyond idle power, by class. */
  readonly whPerMI: Float64Array
  /** What a second of makespan costs, with the idle energy that it brings. */
  readonly fitnessPerSecond: number
  readonly fitnessPerWh: number
  readonly #idleWhPerSecond: number
  readonly #weights: FitnessWeights

  constructor(problem: Problem) {
    const { classes } = problem
    this.whPerMI = wattsPerCore(classes).map((watts, vmClass) => watts / classes.mips[vmClass] / SECONDS_PER_HOUR)
    this.#idleWhPerSecond = fleetTotal(classes, classes.idleWatts) / SECONDS_PER_HOUR
    this.#weights = fitnessWeights(problem, lowerBounds(problem))
    this.fitnessPerSecond = fitnessOf(this.#weights, 1, this.#idleWhPerSecond)
    this.fitnessPerWh = this.#weights.perWh
  }

  scored({ vm, start }: WritableBatchPlan, makespan: number, jobsWh: number): BatchSchedule {
    const energyWh = this.#idleWhPerSecond * makespan + jobsWh
    return { vm, start, makespan, energyWh, fitness: fitnessOf(this.#weights, makespan, energyWh) }
  }
}
