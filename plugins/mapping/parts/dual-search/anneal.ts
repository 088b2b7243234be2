import type { MappingContext } from 'schedlab/plugin'
import { Chains } from './chains'
import type { Prices } from './prices'
import { Rebuilder } from './rebuilder'
import { Shortlist } from './shortlist'

/** Fines, target and temperature change after each batch: half a chain for each task, up to this many. */
const MAX_BATCH = 256
const QUANTILES = 256
/** Moves scored between two refills of the shortlist, for each execution time that a refill reads. */
const MOVES_PER_REFILL_READ = 40
/** In a longer round every fine would climb to its limit, so a large budget is cut into more rounds. */
const MAX_ROUND_EVALUATIONS = 120_000
/** A round cools from the first to the last of these multiples of the scale. */
const HOT = 0.25
const COLD = 0.03
/** The scale is the problem's grain, kept within these multiples of the gap per VM. */
const MIN_SCALE = 0.02
const MAX_SCALE = 2
/** The target makespan lies this far along the way from the relaxation's makespan to the best. */
const AIM = 0.92
/** The search stops at this multiple of the bound, and takes no smaller step than this factor for a gain. */
const CLOSE_ENOUGH = 1 + 1e-7
const REAL_GAIN = 1 - 1e-10
/** What Metropolis lets the energy rise by, in temperatures: the exponential's quantiles, in a scattered order. */
const ALLOWANCES = new Float64Array(QUANTILES).map(
  (_, index) => -Math.log((((101 * index) % QUANTILES) + 0.5) / QUANTILES),
)

/**
 * Cools at least `rounds` times, each time from where the last round ended. On a matrix, beams get half of any budget
 * that those rounds leave. Gives the best assignment.
 */
export function anneal(
  prices: Prices,
  start: Int32Array,
  rounds: number,
  context: MappingContext<unknown>,
): Int32Array {
  const { random, budget, progress } = context
  const { kind, taskCount, vmCount } = prices.problem
  const { deltaCost } = context.evaluator()
  const shortlist = new Shortlist(prices)
  const chains = new Chains(prices, shortlist, start, random)
  const rebuilder = new Rebuilder(prices, context)
  const grain = prices.grain()
  const batch = Math.min(MAX_BATCH, taskCount / 2)
  const best = start.slice()
  let makespan = chains.makespan
  let movesUntilRefill = 0
  let quantile = 0
  let round = 0
  progress(makespan)
  while (!budget.exhausted && makespan > CLOSE_ENOUGH * prices.bound) {
    const annealed = budget.used - rebuilder.spent
    if (kind === 'etc' && annealed - rebuilder.spent > rounds * MAX_ROUND_EVALUATIONS) {
      const rebuilt = rebuilder.improve(best)
      if (rebuilt < makespan) progress((makespan = rebuilt))
      continue
    }
    const roundsDone = Math.max(rounds * budget.fraction, annealed / MAX_ROUND_EVALUATIONS)
    if (Math.floor(roundsDone) > round) chains.resetFines()
    round = Math.floor(roundsDone)
    const gapPerVm = (makespan - prices.bound) / vmCount
    const scale = Math.max(MIN_SCALE * gapPerVm, Math.min(MAX_SCALE * gapPerVm, grain))
    const temperature = scale * HOT * (COLD / HOT) ** (roundsDone - round)
    if (movesUntilRefill <= 0) {
      shortlist.refill(chains.assignment, 2 * temperature + scale / 5, makespan, random)
      movesUntilRefill = MOVES_PER_REFILL_READ * taskCount * shortlist.groupSize
    }
    chains.aimAt(Math.max(prices.bound, prices.leastTotal + AIM * (makespan - prices.leastTotal)))
    chains.adaptFines()
    const left = budget.limit - budget.used
    chains.scoredMoves = 0
    for (let tried = 0; tried < batch && chains.scoredMoves * deltaCost < left; tried++) {
      quantile = (quantile + 1) % QUANTILES
      if (!chains.attempt(temperature * ALLOWANCES[quantile]) || !chains.finishesBefore(REAL_GAIN * makespan)) continue
      best.set(chains.assignment)
      makespan = chains.makespan
      progress(makespan)
    }
    budget.spend(Math.min(left, chains.scoredMoves * deltaCost))
    movesUntilRefill -= chains.scoredMoves
  }
  return best
}
