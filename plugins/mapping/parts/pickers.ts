import { type MappingProblem, type PlanBuilder, sortedIndices } from 'schedlab/plugin'

/** Names the unplaced task that a rule would place next. Other rules may place tasks between its calls. */
export type Picker = () => number

export function sizesOf(problem: MappingProblem): Float64Array {
  const sizes = new Float64Array(problem.taskCount)
  for (let task = 0; task < sizes.length; task++) sizes[task] = problem.size(task)
  return sizes
}

/** The first unplaced task of `order`. */
export function orderPicker(builder: PlanBuilder, order: Int32Array): Picker {
  let next = 0
  return () => {
    while (builder.isAssigned(order[next])) next++
    return order[next]
  }
}

function workOn(problem: MappingProblem, vm: number): Float64Array {
  const work = new Float64Array(problem.taskCount)
  for (let task = 0; task < work.length; task++) work[task] = problem.work(task, vm)
  return work
}

/** The task whose best completion time is least. On uniform VMs that is the shortest task. */
export function minMinPicker(problem: MappingProblem, builder: PlanBuilder): Picker {
  if (problem.kind === 'uniform') return orderPicker(builder, sortedIndices(sizesOf(problem)))
  // The earliest finish of all is some VM's quickest task, so each VM keeps its tasks in order of time.
  const lines = Array.from({ length: problem.vmCount }, (_, vm) => sortedIndices(workOn(problem, vm)))
  const places = new Int32Array(problem.vmCount)
  const leastWork = new Float64Array(problem.vmCount)
  return () => {
    let best = problem.taskCount
    let bestFinish = Infinity
    for (let vm = 0; vm < lines.length; vm++) {
      // Even if its task has been placed since, this is a lower bound, which rules most VMs out.
      if (builder.load(vm) + leastWork[vm] > bestFinish) continue
      const line = lines[vm]
      while (builder.isAssigned(line[places[vm]])) places[vm]++
      const task = line[places[vm]]
      leastWork[vm] = problem.work(task, vm)
      const finish = builder.load(vm) + leastWork[vm]
      if (finish < bestFinish || (finish === bestFinish && task < best)) {
        best = task
        bestFinish = finish
      }
    }
    return best
  }
}

/** The task whose best completion time is greatest. On uniform VMs that is the longest task. */
export function maxMinPicker(problem: MappingProblem, builder: PlanBuilder): Picker {
  if (problem.kind === 'uniform') return orderPicker(builder, sortedIndices(sizesOf(problem), 'descending'))
  const vms = new Int32Array(problem.taskCount)
  return () => {
    let best = -1
    let bestFinish = -Infinity
    for (let task = 0; task < vms.length; task++) {
      // The finish on the VM that was last its best is an upper bound, which rules most tasks out.
      if (builder.isAssigned(task) || builder.completionTime(task, vms[task]) <= bestFinish) continue
      vms[task] = builder.bestVm(task)
      const finish = builder.completionTime(task, vms[task])
      if (finish > bestFinish) {
        best = task
        bestFinish = finish
      }
    }
    return best
  }
}
