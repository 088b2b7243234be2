// The rule as a plain loop, to be changed. On a wide graph, its time grows with the square of the number of tasks.
import { defineScheduler, medianTimes, ReadyList, staticLevels } from 'schedlab/plugin'

export default defineScheduler({
  id: 'etf',
  name: 'Earliest task first',
  model: 'workflows',
  family: 'List schedulers',
  description:
    'Appends the ready task and core that can start first. A tie goes to the greater static level, then to the faster core.',
  citation:
    'Hwang, Chow, Anger and Lee 1989, Scheduling precedence graphs in systems with interprocessor communication times, SIAM Journal on Computing 18(2)',
  needs: ['fixed-fleet'],
  schedule(problem) {
    const levels = staticLevels(problem, medianTimes(problem))
    const ready = new ReadyList(problem)
    while (ready.tasks.length > 0) {
      let best = { task: -1, core: -1, start: Infinity }
      for (const task of ready.tasks) {
        for (let core = 0; core < problem.coreCount; core++) {
          const start = ready.start(task, core)
          const lead =
            best.start - start ||
            levels[task] - levels[best.task] ||
            best.task - task ||
            ready.time(task, best.core) - ready.time(task, core)
          if (lead > 0) best = { task, core, start }
        }
      }
      ready.append(best.task, best.core)
    }
    return ready.plan()
  },
})
