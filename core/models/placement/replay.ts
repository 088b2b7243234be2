import type { PlacementMove } from '../../api'
import { RuleViolation } from '../engine'
import type { Outcome, Problem } from './problem'
import { type Observer, Simulation } from './simulation'
import { CentreState } from './state'

/** Simulates the recorded decisions under a new observer, and gives it back. Throws if they break a rule. */
export function replay<Watcher extends Observer>(
  problem: Problem,
  { initial, moveTick, moveVm, moveHost, fullPower }: Outcome,
  createObserver: (state: CentreState) => Watcher,
): Watcher {
  const state = new CentreState(problem)
  state.fullPower = fullPower === true
  const observer = createObserver(state)
  let next = 0
  new Simulation(state, observer).run(initial, (tick) => {
    const moves: PlacementMove[] = []
    for (; next < moveTick.length && moveTick[next] === tick; next++)
      moves.push({ vm: moveVm[next], host: moveHost[next] })
    return moves
  })
  if (next < moveTick.length)
    throw new RuleViolation(`move ${next} is at tick ${moveTick[next]}, which is out of order or outside the run`)
  return observer
}
