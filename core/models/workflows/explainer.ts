import { byPriority, WorkflowPlanBuilder, type WorkflowProblem } from '../../api'
import { expandCounts, rowNames } from '../../data/table'
import { isIndex } from '../judging'
import type { Explainer } from '../why/explainer'
import { columnsOf, type Sight, type Step, STEP_KEYS, type Steps } from '../why/trace'
import { choiceOf, newVmOf, placeOf, taskFacts } from './choices'
import { graphOf } from './graph'
import { pluginView } from './plugin-view'
import { coreMachines, type Outcome, type Problem } from './problem'
import { runOf } from './run'

/** Puts steps on a builder, which numbers rented VMs in its own order. */
class Rebuilder {
  readonly builder: WorkflowPlanBuilder
  readonly #view: WorkflowProblem
  readonly #placeOfLane = new Map<number, number>()
  readonly #laneOfPlace: number[] = []

  constructor(view: WorkflowProblem) {
    this.#view = view
    this.builder = new WorkflowPlanBuilder(view)
  }

  placeOf(choice: number): number {
    return choice < 0 ? placeOf(this.#view, this.builder, choice) : (this.#placeOfLane.get(choice) ?? choice)
  }

  choiceOf(place: number): number {
    const choice = choiceOf(this.#view, this.builder, place)
    return choice < 0 ? choice : (this.#laneOfPlace[place] ?? place)
  }

  /** The place of a plan's lane, which is a new VM of that type if it has no task yet. */
  placeFor(lane: number, type: number): number {
    return this.#view.isRented ? (this.#placeOfLane.get(lane) ?? this.builder.vmCount + type) : lane
  }

  put(task: number, place: number, lane: number, startSeconds: number): void {
    const taken = this.builder.put(task, place, startSeconds)
    this.#placeOfLane.set(lane, taken)
    this.#laneOfPlace[taken] = lane
  }
}

function stepsOf(problem: Problem, { assignment, startSeconds: starts, vmTypes }: Outcome): Steps {
  const view = pluginView(problem)
  const machines = vmTypes ?? coreMachines(problem.machines.cores)
  const isRented = new Uint8Array(machines.length)
  const order = byPriority(
    view,
    starts.map((seconds) => -seconds || 0),
  )
  const steps = Array.from(order, (item): Step => {
    const [lane, startSeconds] = [assignment[item], starts[item]]
    if (!isIndex(machines[lane], view.machineCount) || !Number.isFinite(startSeconds))
      return { seconds: 0, item, choice: vmTypes && lane < 0 ? NaN : lane, lane: -1, startSeconds: 0, endSeconds: 0 }
    const choice = vmTypes && !isRented[lane] ? newVmOf(vmTypes[lane]) : lane
    isRented[lane] = 1
    return { seconds: 0, item, choice, lane, startSeconds, endSeconds: startSeconds + view.time(item, machines[lane]) }
  })
  return columnsOf(steps, STEP_KEYS)
}

function viewer(problem: Problem, { item, choice, lane, startSeconds }: Steps): (index: number) => Sight {
  const view = pluginView(problem)
  const hasPrices = problem.machines.price.some((price) => price > 0)
  const times = ['Its data there at', 'Would start at', 'Would finish at'].map((label) => ({ label, unit: 's' }))
  const plan = new Rebuilder(view)
  const { builder } = plan
  let done = 0
  return (index) => {
    for (; done > index; done--) if (builder.placeOf(item[done - 1]) >= 0) builder.undo()
    for (; done < index; done++)
      if (lane[done] >= 0) plan.put(item[done], plan.placeOf(choice[done]), lane[done], startSeconds[done])
    const task = item[index]
    const options = Array.from({ length: builder.placeCount }, (_, slot) => {
      const own = plan.choiceOf(slot)
      const start = own === choice[index] && lane[index] >= 0 ? startSeconds[index] : builder.insertStart(task, slot)
      const values = [builder.readyTime(task, slot), start, start + builder.time(task, slot)]
      return { choice: own, slot, values: hasPrices ? [...values, builder.addedCost(task, slot, start)] : values }
    })
    return {
      facts: taskFacts(view, task),
      columns: hasPrices ? [...times, { label: 'Added cost' }] : times,
      rankedBy: 2,
      options,
    }
  }
}

/** Each task keeps any delay that the planner gave it beyond its earliest start. */
function changed(problem: Problem, outcome: Outcome, moved: number, choice: number): Outcome {
  const view = pluginView(problem)
  const { item, lane, startSeconds } = stepsOf(problem, outcome)
  const [before, after] = [new Rebuilder(view), new Rebuilder(view)]
  const typeOf = (vm: number): number => outcome.vmTypes?.[vm] ?? 0
  const own = outcome.assignment[moved]
  const isFirstOnVm = item[lane.indexOf(own)] === moved
  const target = choice >= 0 ? choice : isFirstOnVm && choice === newVmOf(typeOf(own)) ? own : -1
  item.forEach((task, step) => {
    const oldPlace = before.placeFor(lane[step], typeOf(lane[step]))
    const oldEarliest = before.builder.appendStart(task, oldPlace)
    before.put(task, oldPlace, lane[step], startSeconds[step])
    const newLane = task === moved ? target : lane[step]
    const place = after.placeFor(newLane, newLane < 0 ? newVmOf(choice) : typeOf(newLane))
    if (newLane !== lane[step]) return after.put(task, place, newLane, after.builder.insertStart(task, place))
    const earliest = after.builder.appendStart(task, place)
    after.put(
      task,
      place,
      newLane,
      earliest === oldEarliest ? startSeconds[step] : earliest + Math.max(0, startSeconds[step] - oldEarliest),
    )
  })
  const { assignment, taskStart, vmTypes } = after.builder.plan()
  return {
    assignment: new Float64Array(assignment),
    startSeconds: taskStart,
    ...(view.isRented && { vmTypes: new Float64Array(vmTypes) }),
  }
}

export default {
  itemNoun: 'task',
  laneNoun: 'place',
  choiceNamer({ rental, machines: { cores } }, { fleet }) {
    const names = rowNames(fleet && (rental ? fleet : expandCounts(fleet)))
    const machines = coreMachines(cores)
    return (choice) => {
      if (Number.isNaN(choice)) return 'no place'
      if (rental) return choice < 0 ? `a new VM of type ${names?.[newVmOf(choice)] || newVmOf(choice)}` : `VM ${choice}`
      const machine = machines[choice] ?? choice
      const core = cores[machine] > 1 && choice in machines ? `, core ${choice - machines.indexOf(machine)}` : ''
      return `machine ${machine}${core}${choice in machines && names?.[machine] ? ` · ${names[machine]}` : ''}`
    }
  },
  noteOn: ({ isShared }) =>
    isShared && 'The options have the times of free links, as the scheduler saw them. The chart has shared ones.',
  waitKinds: { Booting: 'while its VM booted' },
  readiness(problem, outcome) {
    const { firstIn, edgesIn } = graphOf(problem)
    const { arrivalSeconds } = runOf(problem, outcome).actual
    return (task) => {
      const edges = edgesIn.subarray(firstIn[task], firstIn[task + 1])
      if (edges.length === 0) return { seconds: 0 }
      const last = edges.reduce((latest, edge) => (arrivalSeconds[edge] > arrivalSeconds[latest] ? edge : latest))
      return { seconds: arrivalSeconds[last], parent: problem.edges.parent[last] }
    }
  },
  plan: { stepsOf, viewer, changed },
} satisfies Explainer<Problem, Outcome>
