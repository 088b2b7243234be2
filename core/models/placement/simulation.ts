// Simulated time as a policy sees it. It judges and measures nothing: the checker in check/ does that by itself.
import { type PlacementMove, sortedIndices } from '../../api'
import { type DemandSource, demandSource } from './demand'
import { decayOver, temperatureAfter } from './physics'
import { SAMPLE_SECONDS } from './problem'
import type { CentreState } from './state'

const CLOUDSIM_START_SECONDS = 0.1

/** What a policy is asked while time passes. */
interface Decisions {
  admit(vm: number): number
  plan(): readonly PlacementMove[]
}

/** The VMs for which something happens after time 0, in order of time and then of row. */
class Calendar {
  readonly #seconds: Float64Array
  readonly #order: Int32Array
  #next = 0

  constructor(seconds: Float64Array = new Float64Array()) {
    this.#seconds = seconds
    this.#order = sortedIndices(seconds).filter((vm) => seconds[vm] > 0)
  }

  get nextSeconds(): number {
    return this.#next < this.#order.length ? this.#seconds[this.#order[this.#next]] : Infinity
  }

  take(): number {
    return this.#order[this.#next++]
  }
}

export class Simulation {
  readonly #state: CentreState
  readonly #demand: DemandSource
  readonly #arrivals: Calendar
  readonly #departures: Calendar
  /** By host, its load when the interval began. */
  readonly #earlierLoadMips: Float64Array
  /** By end, then in planning order. */
  readonly #underWay: (PlacementMove & { endSeconds: number })[] = []

  constructor(state: CentreState) {
    this.#state = state
    this.#demand = demandSource(state.problem)
    this.#arrivals = new Calendar(state.problem.vms.lives?.arrivalSeconds)
    this.#departures = new Calendar(state.problem.vms.lives?.departureSeconds)
    this.#earlierLoadMips = new Float64Array(state.problem.hostCount)
  }

  /**
   * Asks for a host at every arrival, and for a plan at every tick. It stops at a decision that it cannot carry out,
   * which the checker then names.
   */
  run(initial: Float64Array, decisions: Decisions, untilSeconds = Infinity): void {
    const state = this.#state
    const arrivals = this.#arrivals
    if (!initial.every((host) => this.#isHostOrNone(host))) return
    this.#place(initial)
    const lateSeconds = state.isCloudSim ? CLOUDSIM_START_SECONDS : 0
    let tickSeconds = state.tickSeconds + lateSeconds
    let sampleSeconds = SAMPLE_SECONDS + lateSeconds
    while (state.seconds < untilSeconds && Math.min(tickSeconds, arrivals.nextSeconds) < state.problem.horizonSeconds) {
      const moveSeconds = this.#underWay[0]?.endSeconds ?? Infinity
      const seconds = Math.min(
        tickSeconds,
        sampleSeconds,
        moveSeconds,
        arrivals.nextSeconds,
        this.#departures.nextSeconds,
      )
      this.#advanceTo(seconds, seconds === tickSeconds || seconds === arrivals.nextSeconds)
      while (arrivals.nextSeconds <= seconds) if (!this.#tryToAdmit(arrivals.take(), decisions)) return
      if (seconds === sampleSeconds) sampleSeconds += SAMPLE_SECONDS
      if (seconds < tickSeconds) continue
      state.recordTick()
      if (!decisions.plan().every((move) => this.#tryToStart(move))) return
      if (state.tracksHeat) state.shareMips(false)
      this.#underWay.sort((a, b) => a.endSeconds - b.endSeconds)
      tickSeconds += state.tickSeconds
    }
  }

  #place(initial: Float64Array): void {
    const state = this.#state
    for (const vm of state.present) if (initial[vm] >= 0) state.settle(vm, initial[vm])
    this.#demand(state.seconds, state.present, state.vmUtilisation, state.demandMips)
    // CloudSim's hosts have no load until the first tick.
    if (state.isCloudSim) state.demandMips.fill(0)
    state.shareMips(true)
  }

  #tryToAdmit(vm: number, decisions: Decisions): boolean {
    const state = this.#state
    state.arrive(vm)
    const host = decisions.admit(vm)
    if (!this.#isHostOrNone(host)) return false
    if (host >= 0) state.settle(vm, host)
    this.#demand(state.seconds, [vm], state.vmUtilisation, state.demandMips)
    state.shareMips(false)
    return true
  }

  #isHostOrNone(host: number): boolean {
    return host === -1 || host in this.#state.vmsOn
  }

  /** The hosts' loads are worked out only for their heat, or if the policy is about to be asked. */
  #advanceTo(seconds: number, isAsked: boolean): void {
    const state = this.#state
    const elapsed = seconds - state.seconds
    state.seconds = seconds
    this.#demand(state.seconds, state.present, state.vmUtilisation, state.demandMips)
    if (state.tracksHeat) this.#warm(elapsed)
    this.#finishMigrations()
    while (this.#departures.nextSeconds <= seconds) state.depart(this.#departures.take())
    if (state.tracksHeat || isAsked) state.shareMips(!state.tracksHeat)
    if (state.isCloudSim) this.#dropIdleVms()
  }

  /** A host is warmed by the mean of its power at the interval's two ends, or not at all if it began it off. */
  #warm(seconds: number): void {
    const state = this.#state
    const { wattsOf, kelvin, capacityMips, loadMips, fullPower, isCloudSim } = state
    const { hostCount, thermal } = state.problem
    const { ambientKelvin } = thermal
    const earlierLoadMips = this.#earlierLoadMips
    const decay = decayOver(thermal, seconds)
    earlierLoadMips.set(loadMips)
    state.shareMips(true)
    for (let host = 0; host < hostCount; host++) {
      let watts = 0
      if (fullPower) watts = wattsOf(host, 1)
      else if (isCloudSim ? earlierLoadMips[host] > 0 : !state.isEmpty(host)) {
        const capacity = capacityMips[host]
        watts = (wattsOf(host, earlierLoadMips[host] / capacity) + wattsOf(host, loadMips[host] / capacity)) / 2
      }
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
      // One test for both, since the processor can foresee neither.
      if (+(demandMips[vm] === 0) & +(hostOf[vm] >= 0) && moveCount[vm] === 0) state.remove(vm)
  }

  #tryToStart({ vm, host }: PlacementMove): boolean {
    const state = this.#state
    const isPossible = state.hostOf[vm] >= 0 && host in state.vmsOn && !state.vmsOn[host].includes(vm)
    if (!isPossible) return false
    const departureSeconds = state.problem.vms.lives?.departureSeconds[vm] ?? Infinity
    this.#underWay.push({
      vm,
      host,
      endSeconds: Math.min(state.seconds + state.migrationSeconds(vm, host), departureSeconds),
    })
    state.beginMove(vm, host)
    return true
  }
}
