import { defineScheduler, mappingSearchParams } from 'schedlab/plugin'
import { anneal } from './parts/dual-search/anneal'
import { Prices } from './parts/dual-search/prices'

const { evaluations, seconds, start } = mappingSearchParams()

export default defineScheduler({
  id: 'dual-search',
  name: 'Dual search',
  model: 'mapping',
  family: 'Metaheuristics',
  description:
    "Schedlab's own search for the least makespan. It prices each pair of task and VM by the dual of the linear " +
    'relaxation, then anneals chains of moves among the cheapest pairs, fining VMs that run past a target. ' +
    'On a matrix, a large budget also goes to beam search.',
  params: {
    evaluations,
    seconds,
    start: { ...start, description: 'The scheduler whose plan it starts from, or none for a first plan of its own' },
    rounds: {
      type: 'integer',
      default: 3,
      min: 1,
      tune: { max: 20, log: true },
      description: 'The fewest times that it cools down within the budget',
    },
  },
  schedule(problem, context) {
    const { params, planWith } = context
    const prices = new Prices(problem)
    const first = params.start === 'none' ? prices.firstPlan() : planWith(params.start).assignment
    return anneal(prices, first, params.rounds, context)
  },
})
