import { BatchPlanBuilder, sortedIndices } from '../../api'
import { countOf } from '../../base/format'
import { isIndex } from '../judging'
import { machineNamer } from '../machine-names'
import type { Explainer } from '../why/explainer'
import { columnsOf, type Sight, type SightOption, type Step, STEP_KEYS, type Steps } from '../why/trace'
import { withNoun } from '../why/wording'
import { pluginView } from './plugin-view'
import { hasPower, type Outcome, type Problem, SECONDS_PER_HOUR, wattsPerCore } from './problem'

function stepsOf(problem: Problem, { vm, start }: Outcome): Steps {
  const { vmCount, fits, duration } = pluginView(problem)
  const steps = Array.from(sortedIndices(start), (item): Step => {
    const choice = vm[item]
    if (!(isIndex(choice, vmCount) && fits(item, choice) && Number.isFinite(start[item])))
      return { seconds: 0, item, choice, lane: -1, startSeconds: 0, endSeconds: 0 }
    return {
      seconds: 0,
      item,
      choice,
      lane: choice,
      startSeconds: start[item],
      endSeconds: start[item] + duration(item, choice),
    }
  })
  return columnsOf(steps, STEP_KEYS)
}

function viewer(problem: Problem, { item, lane, startSeconds }: Steps): (index: number) => Sight {
  const view = pluginView(problem)
  const builder = new BatchPlanBuilder(view)
  const coreWatts = wattsPerCore(problem.classes)
  const times = ['Would start at', 'Run time', 'Would finish at'].map((label) => ({ label, unit: 's' }))
  const columns = hasPower(problem.classes) ? [...times, { label: 'Energy above idle', unit: 'Wh' }] : times
  return (index) => {
    builder.reset()
    for (let at = 0; at < index; at++) if (lane[at] >= 0) builder.place(item[at], lane[at], startSeconds[at])
    const job = item[index]
    const optionOf = (vm: number): SightOption => {
      if (!view.fits(job, vm))
        return {
          choice: vm,
          values: columns.map(() => null),
          obstacle: `it has only ${countOf(view.vmCores(vm), 'core')}`,
        }
      const [start, seconds] = [
        vm === lane[index] ? startSeconds[index] : builder.ready(job, vm),
        view.duration(job, vm),
      ]
      const energyWh = (seconds * view.cores(job) * coreWatts[view.vmClass(vm)]) / SECONDS_PER_HOUR
      return { choice: vm, values: [start, seconds, start + seconds, energyWh].slice(0, columns.length) }
    }
    const facts = [
      { label: 'Cores', value: view.cores(job) },
      { label: 'Length', unit: 'MI', value: view.lengthMI(job) },
    ]
    return { facts, columns, rankedBy: 2, options: Array.from({ length: view.vmCount }, (_, vm) => optionOf(vm)) }
  }
}

/** Each job keeps any delay that the planner gave it beyond its earliest start. */
function changed(problem: Problem, { vm, start }: Outcome, moved: number, target: number): Outcome {
  const [before, after] = [0, 1].map(() => new BatchPlanBuilder(pluginView(problem)))
  for (const job of sortedIndices(start)) {
    const oldEarliest = before.ready(job, vm[job])
    before.place(job, vm[job], start[job])
    const earliest = after.ready(job, vm[job])
    if (job === moved && target !== vm[job]) after.place(job, target)
    else after.place(job, vm[job], earliest === oldEarliest ? start[job] : earliest + start[job] - oldEarliest)
  }
  const plan = after.plan()
  return { vm: new Float64Array(plan.vm), start: plan.start }
}

export default {
  itemNoun: 'job',
  laneNoun: 'VM',
  choiceNamer(_, { fleet }) {
    const nameOf = machineNamer('VM', fleet)
    return (vm) => withNoun('VM', nameOf(vm))
  },
  placeOf: ({ cores }, { vm }, job, nameVm) => `${countOf(cores[job], 'core')} of ${nameVm(vm[job])}`,
  plan: { stepsOf, viewer, changed },
} satisfies Explainer<Problem, Outcome>
