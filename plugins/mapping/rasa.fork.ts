// The rule as a plain loop, to be changed. Its time grows with the square of the number of tasks.
import { defineScheduler, PlanBuilder } from 'schedlab/plugin'
import { PARSA_2009 } from './parts/citations'

export default defineScheduler({
  id: 'rasa',
  name: 'RASA',
  model: 'mapping',
  family: 'Hybrid heuristics',
  description: 'Alternates Min-Min and Max-Min steps, starting with Min-Min when the number of tasks is odd.',
  citation: PARSA_2009,
  schedule(problem) {
    const plan = new PlanBuilder(problem)
    const unplaced = Array.from({ length: problem.taskCount }, (_, task) => task)
    while (unplaced.length > 0) {
      // Every task finds the VM that would finish it first. Min-Min takes the earliest such finish, Max-Min the latest.
      const isMinMinTurn = unplaced.length % 2 === 1
      let next = { task: -1, vm: -1, finish: isMinMinTurn ? Infinity : -Infinity }
      for (const task of unplaced) {
        const vm = plan.bestVm(task)
        const finish = plan.completionTime(task, vm)
        if (isMinMinTurn ? finish < next.finish : finish > next.finish) next = { task, vm, finish }
      }
      plan.assign(next.task, next.vm)
      unplaced.splice(unplaced.indexOf(next.task), 1)
    }
    return plan.plan()
  },
})
