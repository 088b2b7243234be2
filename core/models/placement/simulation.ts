// The one owner of simulated time. The engine runs it with a plugin, and the judge again with the recorded moves.
import type { PlacementMove } from '../../api'
import { RuleViolation } from '../engine'
import { type DemandSource, demandSource } from './demand'
import { decayOver, temperatureAfter } from './physics'
import { migrationSeconds, TICK_SECONDS } from './problem'
import { firstPlacementProblem, moveProblem } from './rules'
import type { CentreState } from './state'

const CLOUDSIM_START_SECONDS = 0.1

export interface Migration extends PlacementMove {
  from: number
  startSeconds: number
  endSeconds: number
}

export interface Observer {
  /** All that happens at this instant has happened, and the state now holds for `seconds`: 0 at the end. */
  onHold(seconds: number): void
  /** The `seconds` just ended cost each host `meanWatts`, and temperatures are up to date. */
  onCharge(seconds: number, meanWatts: Float64Array): void
  onMigration?(migration: Migration): void
}

export class Simulation {
  readonly #state: CentreState
  readonly #observer: Observer | undefined
  readonly #demand: DemandSource
  readonly #meanWatts: Float64Array
  /** By host, its load when the interval began. */
  readonly #earlierLoadMips: Float64Array
  /** By end, then in planning order. */
  readonly #underWay: Migration[] = []

  constructor(state: CentreState, observer?: Observer) {
    this.#state = state
    this.#observer = observer
    this.#demand = demandSource(state.problem)
    this.#earlierLoadMips = new Float64Array(state.problem.hostCount)
    this.#meanWatts = new Float64Array(state.problem.hostCount)
  }

  /** Throws a `RuleViolation` at the first decision that breaks a rule. Ticks count from 1. */
  run(initial: Float64Array, planAt: (tick: number) => readonly PlacementMove[]): void {
    const { isCloudSim } = this.#state
    const { horizonSeconds } = this.#state.problem
    this.#place(initial)
    let tick = 1
    let tickSeconds = TICK_SECONDS + (isCloudSim ? CLOUDSIM_START_SECONDS : 0)
    for (;;) {
      const seconds = Math.min(tickSeconds, this.#underWay[0]?.endSeconds ?? Infinity)
      if (seconds >= horizonSeconds) break
      this.#advanceTo(seconds)
      if (seconds < tickSeconds) continue
      this.#start(planAt(tick++))
      tickSeconds += TICK_SECONDS
    }
    if (!isCloudSim) this.#advanceTo(horizonSeconds)
    this.#observer?.onHold(0)
  }

  #place(initial: Float64Array): void {
    const state = this.#state
    const reason = firstPlacementProblem(state.problem, initial)
    if (reason) throw new RuleViolation(reason)
    initial.forEach((host, vm) => host >= 0 && state.settle(vm, host))
    this.#demand(state.seconds, state.vmUtilisation, state.demandMips)
    // CloudSim's hosts have no load until the first tick, which makes that interval free.
    if (state.isCloudSim) state.demandMips.fill(0)
    state.shareMips(true)
  }

  #advanceTo(seconds: number): void {
    const state = this.#state
    const elapsed = seconds - state.seconds
    this.#observer?.onHold(elapsed)
    state.seconds = seconds
    this.#demand(state.seconds, state.vmUtilisation, state.demandMips)
    this.#earlierLoadMips.set(state.loadMips)
    state.shareMips(true)
    this.#charge(elapsed)
    this.#observer?.onCharge(elapsed, this.#meanWatts)
    this.#finishMigrations()
    state.shareMips(false)
    if (state.isCloudSim) this.#dropIdleVms()
  }

  /** An interval costs the mean of the power at its two ends, or nothing if the host began it off. */
  #charge(seconds: number): void {
    const state = this.#state
    const { power, kelvin, capacityMips, loadMips, fullPower, isCloudSim } = state
    const { hostCount, thermal } = state.problem
    const { ambientKelvin } = thermal
    const earlierLoadMips = this.#earlierLoadMips
    const meanWatts = this.#meanWatts
    const decay = decayOver(thermal, seconds)
    for (let host = 0; host < hostCount; host++) {
      let watts = 0
      if (fullPower) watts = power.watts(host, 1)
      else if (isCloudSim ? earlierLoadMips[host] > 0 : !state.isEmpty(host)) {
        const capacity = capacityMips[host]
        watts = (power.watts(host, earlierLoadMips[host] / capacity) + power.watts(host, loadMips[host] / capacity)) / 2
      }
      meanWatts[host] = watts
      if (watts === 0 && kelvin[host] === ambientKelvin) continue
      kelvin[host] = temperatureAfter(thermal, kelvin[host], watts && state.heatWatts(host, watts), decay)
    }
  }

  #finishMigrations(): void {
    const state = this.#state
    const underWay = this.#underWay
    let dueCount = 0
    for (; dueCount < underWay.length && underWay[dueCount].endSeconds <= state.seconds; dueCount++) {
      const { vm, host } = underWay[dueCount]
      state.endMove(vm, host)
    }
    underWay.splice(0, dueCount)
  }

  #dropIdleVms(): void {
    const state = this.#state
    const { demandMips, hostOf, moveCount } = state
    for (let vm = 0; vm < hostOf.length; vm++)
      if (hostOf[vm] >= 0 && demandMips[vm] === 0 && moveCount[vm] === 0) state.remove(vm)
  }

  #start(moves: readonly PlacementMove[]): void {
    const wasMoving = this.#state.moveCount.slice()
    for (let at = 0; at < moves.length; at++) this.#startMove(moves[at], wasMoving[moves[at].vm] > 0)
    this.#state.shareMips(false)
    this.#underWay.sort((a, b) => a.endSeconds - b.endSeconds)
  }

  #startMove({ vm, host }: PlacementMove, wasMoving: boolean): void {
    const state = this.#state
    const { seconds } = state
    const reason = moveProblem(state, vm, host, wasMoving)
    if (reason) throw new RuleViolation(`at ${seconds.toFixed(1)} s, VM ${vm} cannot move to host ${host}: ${reason}`)
    const from = state.hostOf[vm]
    const endSeconds = seconds + migrationSeconds(state.problem, vm, host)
    const migration = { vm, host, from, startSeconds: seconds, endSeconds }
    this.#underWay.push(migration)
    this.#observer?.onMigration?.(migration)
    state.beginMove(vm, host)
  }
}
