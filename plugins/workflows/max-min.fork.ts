// The rule as a plain loop, to be changed. On a wide graph, its time grows with the square of the number of tasks.
import { defineScheduler, ReadyList, tasksByDepth } from 'schedlab/plugin'
import { BRAUN_2001 } from './parts/citations'
import { leastBy } from './parts/least'

export default defineScheduler({
  id: 'max-min',
  name: 'Max-Min',
  model: 'workflows',
  family: 'Depth by depth',
  description: 'Within each depth, repeatedly appends the task whose earliest finish is greatest, where it ends first.',
  citation: BRAUN_2001,
  needs: ['fixed-fleet'],
  schedule(problem) {
    const ready = new ReadyList(problem)
    for (const unplaced of tasksByDepth(problem)) {
      while (unplaced.length > 0) {
        const next = leastBy(unplaced, (task) => -ready.finish(task, ready.bestCore(task)))
        ready.append(next, ready.bestCore(next))
        unplaced.splice(unplaced.indexOf(next), 1)
      }
    }
    return ready.plan()
  },
})
