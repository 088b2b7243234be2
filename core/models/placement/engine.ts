import type { ParamValues, PlacementCentre, PlacementMove, PlacementPolicy, PlacementShape } from '../../api'
import { copyNumbers, describeValue, type Participant, RuleViolation } from '../engine'
import { pluginView } from './plugin-view'
import type { Outcome, Problem } from './problem'
import { Simulation } from './simulation'
import { CentreState } from './state'

type PlacementParticipant = Participant<PlacementShape<ParamValues>>

function copyMoves(answer: unknown): PlacementMove[] {
  if (!Array.isArray(answer))
    throw new RuleViolation(`migrate must return a list of { vm, host }, not ${describeValue(answer)}`)
  return Array.from(answer, (entry) => {
    const { vm, host } = entry ?? {}
    if (typeof vm !== 'number' || typeof host !== 'number')
      throw new RuleViolation(`a move must be { vm, host } with two numbers, not ${describeValue(entry)}`)
    // The outcome's columns would change such a number, and hide it from the checker.
    if ((vm | 0) !== vm || (host | 0) !== host)
      throw new RuleViolation(`VM ${vm} cannot move to host ${host}: ids are whole numbers from 0`)
    return { vm, host }
  })
}

function moveColumns(plans: PlacementMove[][]): Pick<Outcome, 'moveTick' | 'moveVm' | 'moveHost'> {
  const count = plans.reduce((total, { length }) => total + length, 0)
  const [moveTick, moveVm, moveHost] = [new Int32Array(count), new Int32Array(count), new Int32Array(count)]
  let next = 0
  plans.forEach((moves, earlierTicks) =>
    moves.forEach(({ vm, host }) => {
      moveTick[next] = earlierTicks + 1
      moveVm[next] = vm
      moveHost[next++] = host
    }),
  )
  return { moveTick, moveVm, moveHost }
}

function start({ scheduler, context, helper }: PlacementParticipant, centre: PlacementCentre): PlacementPolicy {
  if (typeof scheduler.createPolicy !== 'function')
    throw new TypeError('a placement scheduler needs a createPolicy function')
  const policy = scheduler.createPolicy(centre, {
    ...context,
    policyOf: (id, params) => start(helper(id, params), centre),
  })
  if (typeof policy?.place === 'function') return policy
  throw new TypeError(`createPolicy must return { place, migrate }, not ${describeValue(policy)}`)
}

const NO_ADMIT =
  'VMs arrive in this workload, so the policy needs admit(vm), which gives each a host. ' +
  "Return { ...arrivalPolicy(centre), ...yourPolicy } for first fit, with arrivalPolicy from 'schedlab/plugin'"

/** The hosts' temperatures now, from a second simulation of the decisions so far. */
function kelvinAfter(present: CentreState, initial: Float64Array, plans: PlacementMove[][]): Float64Array {
  const state = new CentreState(present.problem)
  state.fullPower = present.fullPower
  state.tracksHeat = true
  let tick = 0
  new Simulation(state).run(initial, { admit: (vm) => initial[vm], plan: () => plans[tick++] ?? [] }, present.seconds)
  return state.kelvin
}

export default function drive(problem: Problem, participant: PlacementParticipant): Outcome {
  const state = new CentreState(problem)
  function trackHeat(): void {
    if (state.seconds > 0) state.kelvin.set(kelvinAfter(state, initial, plans))
    state.tracksHeat = true
  }
  const policy = start(participant, pluginView(state, trackHeat))
  const arrivalSeconds = problem.vms.lives?.arrivalSeconds
  const hasArrivals = arrivalSeconds?.some((seconds) => seconds > 0 && seconds < problem.horizonSeconds)
  if (hasArrivals && typeof policy.admit !== 'function') throw new RuleViolation(NO_ADMIT)
  const initial = copyNumbers(policy.place(), 'the first placement', problem.vmCount, 'VM').map((host, vm) =>
    arrivalSeconds?.[vm] ? -1 : host,
  )
  const plans: PlacementMove[][] = []
  state.fullPower = policy.fullPower === true
  // If nothing can move or arrive, there is nothing to ask and no need to simulate.
  if (policy.migrate || hasArrivals) {
    new Simulation(state).run(initial, {
      admit(vm) {
        const host = policy.admit?.(vm)
        if (typeof host !== 'number')
          throw new RuleViolation(`admit must return a host or -1, not ${describeValue(host)}`)
        // -0 would hash differently from 0.
        return (initial[vm] = host + 0)
      },
      plan() {
        const moves = policy.migrate ? copyMoves(policy.migrate()) : []
        plans.push(moves)
        return moves
      },
    })
  }
  return { initial, ...moveColumns(plans), fullPower: state.fullPower || undefined }
}
