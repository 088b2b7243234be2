import { defineScheduler, type MappingProblem, PlanBuilder, type WritableMappingPlan } from 'schedlab/plugin'
import { planByLength } from './parts/by-length'
import { HUSSAIN_2018 } from './parts/citations'
import { sizesOf } from './parts/pickers'
import { Shares } from './parts/shares'
import { TaskShelf } from './parts/task-shelf'

function fillAndSpill(problem: MappingProblem, shares: Shares): WritableMappingPlan {
  const builder = new PlanBuilder(problem)
  const shelf = new TaskShelf(sizesOf(problem))

  // Fill: the VM with the largest remaining share takes the longest task that fits it.
  for (let task; (task = shelf.takeLongest(shares.largest)) >= 0;) {
    builder.assign(task, shares.largestVm)
    shares.spend(shares.largestVm, problem.size(task))
  }

  // Spill: the rest go, longest first, to their best VMs.
  while (builder.remainingCount > 0) builder.assign(shelf.takeLongest())
  return builder.plan()
}

export default defineScheduler({
  id: 'ralba',
  name: 'RALBA',
  model: 'mapping',
  family: 'RALBA thesis',
  description:
    "Fills each VM up to its speed's share of the work, then spills what is left to the VMs that finish it first.",
  citation: HUSSAIN_2018,
  schedule(problem) {
    const shares = new Shares(problem)
    return planByLength(problem, 'descending', (sorted) => fillAndSpill(sorted, shares))
  },
})
