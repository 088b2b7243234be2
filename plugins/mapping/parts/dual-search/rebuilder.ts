import { type MappingContext, randomIndex } from 'schedlab/plugin'
import { Beam } from './beam'
import { listChoices } from './choices'
import { CELLS, NO_ROOM, outlooksOf } from './outlooks'
import type { Prices } from './prices'

const FIRST_WIDTH = 256
const MAX_WIDTH = 65_536
const MAX_BEAM_BYTES = 5e7
/** The tables span this many mean task costs of room. */
const TABLE_SPAN = 16
/** The temperature is drawn between these multiples of the gap per VM. */
const COLDEST = 0.14
const HOTTEST = 0.3
/** The target lies below the best makespan by a share of the gap: at first, and at least. */
const FIRST_STEP = 0.1
const LEAST_STEP = 1e-4

/** Plans the movable tasks anew by beam search, for a target just below the best makespan. A miss widens the beam. */
export class Rebuilder {
  /** The evaluations that it has spent. */
  spent = 0
  readonly #prices: Prices
  readonly #context: MappingContext<unknown>
  readonly #deltaCost: number
  #width = FIRST_WIDTH
  #step = FIRST_STEP

  constructor(prices: Prices, context: MappingContext<unknown>) {
    this.#prices = prices
    this.#context = context
    this.#deltaCost = context.evaluator().deltaCost
  }

  /** Changes `best` if it finds a shorter plan. Gives the makespan of `best`. */
  improve(best: Int32Array): number {
    const { weights, leastTotal } = this.#prices
    const makespan = latest(this.#prices.finishSeconds(best))
    const gap = makespan - leastTotal
    const target = makespan - this.#step * gap
    const { plan, spareVm } = this.#rebuild(best, target)
    const finishes = this.#prices.finishSeconds(plan)
    if (latest(finishes) >= makespan) {
      this.#width = Math.min(2 * this.#width, MAX_WIDTH)
      this.#step = Math.max(LEAST_STEP, this.#step / 3)
      return makespan
    }
    // Shared out among all VMs, the spare VM's room would lower the target by this much.
    const spareShare = (weights[spareVm] * (target - finishes[spareVm])) / gap
    this.#step = Math.max(LEAST_STEP, this.#step / 3, spareShare / 2)
    best.set(plan)
    return latest(finishes)
  }

  #rebuild(best: Int32Array, target: number): { plan: Int32Array; spareVm: number } {
    const { random, budget } = this.#context
    const { weights, leastTotal, leastCosts } = this.#prices
    const temperature = ((COLDEST + random() * (HOTTEST - COLDEST)) * (target - leastTotal)) / weights.length
    const cellCost = (TABLE_SPAN * leastCosts.reduce((sum, cost) => sum + cost)) / leastCosts.length / CELLS
    const choices = listChoices(this.#prices, best, temperature, random)
    // The more options a VM has, the more it helps to leave that one unchecked.
    const vms = choices.flatMap(({ options }) => options.map(({ vm }) => vm))
    const spareVm = vms[randomIndex(random, vms.length)]
    const rooms = this.#prices.finishSeconds(best).map((end, vm) => NO_ROOM + (weights[vm] * (target - end)) / cellCost)
    const width = Math.min(this.#width, Math.ceil(MAX_BEAM_BYTES / (2 * choices.length + rooms.byteLength)))
    const beam = new Beam(width, rooms, choices.length)
    this.#charge(best.length * rooms.length + vms.length * CELLS)
    for (const outlooks of outlooksOf(choices, spareVm, cellCost, temperature)) {
      if (budget.exhausted) return { plan: best, spareVm }
      this.#charge(beam.decide(outlooks))
    }
    const plan = best.slice()
    beam.bestPicks.forEach((pick, index) => (plan[choices[index].task] = choices[index].options[pick].vm))
    return { plan, spareVm }
  }

  #charge(moves: number): void {
    const { budget } = this.#context
    const evaluations = Math.min(budget.limit - budget.used, moves * this.#deltaCost)
    budget.spend(evaluations)
    this.spent += evaluations
  }
}

const latest = (seconds: Float64Array): number => seconds.reduce((most, each) => Math.max(most, each))
