import { PLACEMENT_HISTORY_TICKS } from '../../api'
import { removeItem } from '../../api/placement/lists'
import { shareAt } from './demand'
import { type PowerCurves, powerCurves } from './physics'
import { capacitiesMips, type Problem, SAMPLE_SECONDS } from './problem'

/** What a migration leaves to the VM on its source, and takes on its target. */
const SOURCE_SHARE = 0.9
const TARGET_SHARE = 0.1

/** Where the VMs are at one instant, and how each host's MIPS are shared among them. */
export class CentreState {
  readonly problem: Problem
  readonly isCloudSim: boolean
  readonly wattsOf: PowerCurves
  readonly capacityMips: Float64Array
  readonly tickSeconds: number
  readonly historyTicks: number
  /** It is set in the constructor: with `= 0` here, V8 would recompile the hot code at the first fraction. */
  seconds: number
  fullPower = false
  /** Whether `kelvin` is kept up to date. Heat needs every load at every event, and few policies ask for it. */
  tracksHeat = false

  /** The VMs that have arrived and not left, with or without a host, in order of arrival. */
  readonly present: number[] = []
  /** The sizes of the VMs that have arrived; 0 for the rest, which a policy must not foresee. */
  readonly known: Record<'mips' | 'cores' | 'ramMb' | 'bandwidthMbps', Float64Array>
  readonly hostOf: Int32Array
  /** How many moves of the VM are under way. */
  readonly moveCount: Int32Array
  readonly vmUtilisation: Float64Array
  readonly demandMips: Float64Array
  /** VM by VM, a ring of its utilisation at the latest ticks. Age rises from `#newest`. */
  readonly #history: Float64Array
  #newest = 0

  /** By host: its resident VMs in order of arrival, then those that are migrating to it. */
  readonly vmsOn: number[][]
  readonly loadMips: Float64Array
  readonly kelvin: Float64Array
  readonly #residentCounts: Int32Array
  /** The lengths of `vmsOn`, which are quicker to scan this way. */
  readonly #vmCounts: Int32Array
  /** By host: whether its VMs or their demands have changed since its MIPS were shared. */
  readonly #isChanged: Uint8Array

  constructor(problem: Problem) {
    const { hostCount, vmCount } = problem
    this.problem = problem
    this.seconds = 0
    this.isCloudSim = problem.rules === 'cloudsim'
    this.wattsOf = powerCurves(problem)
    this.capacityMips = capacitiesMips(problem.hosts)
    this.tickSeconds = problem.tickSeconds ?? SAMPLE_SECONDS
    this.historyTicks = problem.historyTicks ?? PLACEMENT_HISTORY_TICKS
    const [mips, cores, ramMb, bandwidthMbps] = [0, 1, 2, 3].map(() => new Float64Array(vmCount))
    this.known = { mips, cores, ramMb, bandwidthMbps }
    this.hostOf = new Int32Array(vmCount).fill(-1)
    this.moveCount = new Int32Array(vmCount)
    this.vmUtilisation = new Float64Array(vmCount)
    this.demandMips = new Float64Array(vmCount)
    this.#history = new Float64Array(vmCount * this.historyTicks)
    this.vmsOn = Array.from({ length: hostCount }, () => [])
    this.#residentCounts = new Int32Array(hostCount)
    this.#isChanged = new Uint8Array(hostCount)
    this.#vmCounts = new Int32Array(hostCount)
    this.loadMips = new Float64Array(hostCount)
    this.kelvin = new Float64Array(hostCount).fill(problem.thermal.initialKelvin)
    for (let vm = 0; vm < vmCount; vm++) if (!problem.vms.lives?.arrivalSeconds[vm]) this.arrive(vm)
  }

  isEmpty(host: number): boolean {
    return this.#vmCounts[host] === 0
  }

  /** CloudSim goes by load alone, even when every host is charged. */
  isOn(host: number): boolean {
    return this.isCloudSim ? this.loadMips[host] > 0 : this.fullPower || !this.isEmpty(host)
  }

  utilisation(host: number): number {
    return Math.min(1, this.loadMips[host] / this.capacityMips[host])
  }

  /** The part of a host's power that warms it. */
  heatWatts(host: number, watts: number): number {
    return this.problem.thermal.heat === 'total' ? watts : Math.max(0, watts - this.wattsOf(host, 0))
  }

  ramInUseMb(vm: number): number {
    const { ramUse, lives } = this.problem.vms
    const ramMb = this.known.ramMb[vm]
    return ramUse && this.hostOf[vm] >= 0
      ? ramMb * shareAt(ramUse, vm, this.seconds - (lives?.arrivalSeconds[vm] ?? 0))
      : ramMb
  }

  /** A migration copies the RAM that the VM uses over half of the target's bandwidth. */
  migrationSeconds(vm: number, host: number): number {
    return this.ramInUseMb(vm) / (this.problem.hosts.bandwidthMbps[host] / 16)
  }

  recordTick(): void {
    const { present, vmUtilisation, historyTicks } = this
    const history = this.#history
    const newest = (this.#newest = (this.#newest || historyTicks) - 1)
    for (let at = 0; at < present.length; at++)
      history[present[at] * historyTicks + newest] = vmUtilisation[present[at]]
  }

  pastUtilisation(vm: number, age: number): number {
    const { historyTicks } = this
    if (!(age >= 0 && age < historyTicks)) return 0
    const slot = this.#newest + age
    return this.#history[vm * historyTicks + (slot < historyTicks ? slot : slot - historyTicks)]
  }

  /** Until it has a host, all that is known of its demand is its size. */
  arrive(vm: number): void {
    const { known } = this
    const { mips, cores, ramMb, bandwidthMbps } = this.problem.vms
    this.present.push(vm)
    this.demandMips[vm] = known.mips[vm] = mips[vm]
    known.cores[vm] = cores?.[vm] ?? 1
    known.ramMb[vm] = ramMb[vm]
    known.bandwidthMbps[vm] = bandwidthMbps[vm]
  }

  depart(vm: number): void {
    if (this.hostOf[vm] >= 0) this.remove(vm)
    removeItem(this.present, vm)
    this.demandMips[vm] = 0
    this.#history.fill(0, vm * this.historyTicks, (vm + 1) * this.historyTicks)
  }

  settle(vm: number, host: number): void {
    const vms = this.vmsOn[host]
    const position = this.#residentCounts[host]++
    vms.push(vm)
    for (let at = vms.length - 1; at > position; at--) vms[at] = vms[at - 1]
    vms[position] = vm
    this.hostOf[vm] = host
    this.#vmCounts[host]++
    this.#isChanged[host] = 1
  }

  remove(vm: number): void {
    const host = this.hostOf[vm]
    removeItem(this.vmsOn[host], vm)
    this.hostOf[vm] = -1
    this.#residentCounts[host]--
    this.#vmCounts[host]--
    this.#isChanged[host] = 1
  }

  beginMove(vm: number, host: number): void {
    this.vmsOn[host].push(vm)
    this.moveCount[vm]++
    this.#vmCounts[host]++
    this.#isChanged[host] = this.#isChanged[this.hostOf[vm]] = 1
  }

  endMove(vm: number, host: number): void {
    removeItem(this.vmsOn[host], vm)
    this.moveCount[vm]--
    this.#vmCounts[host]--
    this.remove(vm)
    this.settle(vm, host)
  }

  /**
   * Gives each VM its demand up to one core for each of its own, scaled down alike if its host has too little. Unless `hasNewDemand`, only
   * hosts whose VMs have changed need it.
   */
  shareMips(hasNewDemand: boolean): void {
    const { demandMips, moveCount, capacityMips, loadMips, isCloudSim } = this
    const { cores } = this.known
    const isChanged = this.#isChanged
    const vmCounts = this.#vmCounts
    for (let host = 0; host < vmCounts.length; host++) {
      if (isChanged[host] === 0 && !(hasNewDemand && vmCounts[host] > 0)) continue
      isChanged[host] = 0
      const vms = this.vmsOn[host]
      const residentCount = this.#residentCounts[host]
      const coreMips = this.problem.hosts.coreMips[host]
      let wanted = 0
      let moving = 0
      for (let at = 0; at < vms.length; at++) {
        wanted += Math.min(demandMips[vms[at]], cores[vms[at]] * coreMips) * (at < residentCount ? 1 : TARGET_SHARE)
        moving += moveCount[vms[at]]
      }
      loadMips[host] = wanted
      const isShort = wanted > capacityMips[host]
      if (!isShort && (moving === 0 || !isCloudSim)) continue

      const scale = isShort ? capacityMips[host] / wanted : 1
      let load = 0
      for (let at = 0; at < vms.length; at++) {
        const isResident = at < residentCount
        const share = Math.min(demandMips[vms[at]], cores[vms[at]] * coreMips) * (isResident ? 1 : TARGET_SHARE) * scale
        const kept = moveCount[vms[at]] > 0 && isResident ? SOURCE_SHARE : 1
        // The division does not always undo the product, and that last bit decides CloudSim's ties between hosts.
        load += isCloudSim ? (isShort ? Math.floor(share * kept) : share * kept) / kept : share
      }
      loadMips[host] = load
    }
  }
}
