// A fast way to the plan of rasa.fork.ts, which shows the rule as a plain loop. A fork starts from that file.
import { defineScheduler, PlanBuilder } from 'schedlab/plugin'
import { PARSA_2009 } from './parts/citations'
import { maxMinPicker, minMinPicker } from './parts/pickers'

export default defineScheduler({
  id: 'rasa',
  name: 'RASA',
  model: 'mapping',
  family: 'Hybrid heuristics',
  description: 'Alternates Min-Min and Max-Min steps, starting with Min-Min when the number of tasks is odd.',
  citation: PARSA_2009,
  takesFirst: 'alternating',
  schedule(problem) {
    const plan = new PlanBuilder(problem)
    // Each names an unplaced task: the one whose best completion time is least, and the one whose is greatest.
    const earliest = minMinPicker(problem, plan)
    const latest = maxMinPicker(problem, plan)
    while (plan.remainingCount > 0) {
      const isMinMinTurn = plan.remainingCount % 2 === 1
      const task = isMinMinTurn ? earliest() : latest()
      plan.assign(task, plan.bestVm(task))
    }
    return plan.plan()
  },
})
