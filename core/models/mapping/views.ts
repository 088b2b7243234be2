import { indices } from '../../api'
import { groupBy, max, sum } from '../../common/arrays'
import type { ProblemInputs } from '../model'
import type { RunChart } from '../views'
import { execute, type Execution, imbalancePercent } from './execution'
import { type AnyOutcome, type Attempts, BACKLOG, type Problem } from './problem'
import { vmNames } from './timeline'

const MAX_BARS = 2000
const TIME_SAMPLES = 1000

function lostAttempts({ task, vm, startSeconds, endSeconds, isLost }: Attempts): Record<string, number>[] {
  const lost = indices(task.length).filter((attempt) => isLost[attempt] && task[attempt] !== BACKLOG)
  return Array.from(lost, (at) => ({ task: task[at], vm: vm[at], start: startSeconds[at], end: endSeconds[at] }))
}

export function schedule(problem: Problem, outcome: AnyOutcome): Record<string, unknown> {
  const { assignment, order, taskStart, taskFinish, vmFinish, vmBusy } = execute(problem, outcome)
  const { dynamics, mips } = problem
  return {
    assignment: [...assignment],
    order: [...order],
    taskArrival: dynamics?.arrivalSeconds && [...dynamics.arrivalSeconds],
    taskStart: [...taskStart()],
    taskFinish: [...taskFinish],
    finish: [...vmFinish],
    imbalance: mips && [...imbalancePercent(mips, vmBusy)],
    lost: dynamics && 'isLost' in outcome ? lostAttempts(outcome) : undefined,
  }
}

function barChart(
  by: string,
  categories: string[],
  label: string,
  unit: string,
  series: Record<string, ArrayLike<number>>,
): RunChart {
  return {
    type: 'bar',
    title: `${label} by ${by}`,
    x: { label: by === 'VM' ? by : 'Speed', categories },
    y: { label, unit },
    series: Object.entries(series).map(([name, y]) => ({ name, x: indices(categories.length), y })),
  }
}

/** The part of the work that each speed did, beside the part that would have all VMs finish together. */
function workBySpeed(mips: Float64Array, lengthMI: Float64Array, { assignment }: Execution): RunChart[] {
  const classes = [...groupBy(indices(mips.length), (vm) => mips[vm])].sort(([a], [b]) => a - b)
  if (classes.length > MAX_BARS) return []
  const doneMI = new Float64Array(mips.length)
  lengthMI.forEach((length, task) => (doneMI[assignment[task]] += length))
  const percentOf = (values: Float64Array): number[] => {
    const total = sum(values) || 1
    return classes.map(([, vms]) => (100 * sum(vms.map((vm) => values[vm]))) / total)
  }
  const names = classes.map(([speed]) => `${speed} MIPS`)
  return [barChart('speed', names, 'Work', '%', { Done: percentOf(doneMI), Balanced: percentOf(mips) })]
}

function tasksOverTime(arrivals: Float64Array, { taskStart, taskFinish, vmFinish, makespan }: Execution): RunChart {
  const lastFinish = max(vmFinish)
  const x = new Float64Array(TIME_SAMPLES + 1).map((_, sample) => lastFinish - makespan * (1 - sample / TIME_SAMPLES))
  const [arrived, started, finished] = [arrivals, taskStart(), taskFinish].map((times) => {
    const sorted = times.slice().sort()
    let count = 0
    return x.map((seconds) => {
      while (count < sorted.length && sorted[count] <= seconds) count++
      return count
    })
  })
  return {
    type: 'step',
    title: 'Tasks over time',
    x: { label: 'Time', unit: 's' },
    y: { label: 'Tasks' },
    series: [
      { name: 'Before their last start', x, y: arrived.map((count, sample) => count - started[sample]) },
      { name: 'Running', x, y: started.map((count, sample) => count - finished[sample]) },
    ],
  }
}

export function charts(problem: Problem, outcome: AnyOutcome, inputs: ProblemInputs): RunChart[] {
  const { dynamics, mips, lengthMI, taskCount, vmCount } = problem
  const execution = execute(problem, outcome)
  const byVm = (label: string, unit: string, values: Float64Array): RunChart[] =>
    vmCount > MAX_BARS ? [] : [barChart('VM', vmNames(problem, inputs), label, unit, { [label]: values })]
  return [
    ...byVm(dynamics ? 'Busy time' : 'Finish time', 's', execution.vmBusy),
    ...(mips ? byVm('Imbalance', '%', imbalancePercent(mips, execution.vmBusy)) : []),
    ...(mips && lengthMI ? workBySpeed(mips, lengthMI, execution) : []),
    ...(dynamics ? [tasksOverTime(dynamics.arrivalSeconds ?? new Float64Array(taskCount), execution)] : []),
  ]
}
