// The rule as a plain loop, to be changed. On a wide graph, its time grows with the square of the number of tasks.
import { defineScheduler, medianTimes, ReadyList, staticLevels } from 'schedlab/plugin'

export default defineScheduler({
  id: 'dls',
  name: 'Dynamic level scheduling',
  model: 'workflows',
  family: 'List schedulers',
  description:
    "Appends the ready task and core of greatest dynamic level: the task's static level, less its start, plus what the core saves on its median time.",
  citation:
    'Sih and Lee 1993, A compile-time scheduling heuristic for interconnection-constrained heterogeneous processor architectures, IEEE TPDS 4(2)',
  needs: ['fixed-fleet'],
  schedule(problem) {
    const medians = medianTimes(problem)
    const levels = staticLevels(problem, medians)
    const ready = new ReadyList(problem)
    while (ready.tasks.length > 0) {
      let best = { task: -1, core: -1, dynamicLevel: -Infinity }
      for (const task of ready.tasks) {
        for (let core = 0; core < problem.coreCount; core++) {
          const dynamicLevel = levels[task] - ready.start(task, core) + (medians[task] - ready.time(task, core))
          if (dynamicLevel > best.dynamicLevel) best = { task, core, dynamicLevel }
        }
      }
      ready.append(best.task, best.core)
    }
    return ready.plan()
  },
})
