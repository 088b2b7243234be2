import { removeItem } from './lists'
import { LoadHistories } from './load-histories'
import type { PlacementCentre, PlacementMove } from './types'

function tabulate(count: number, valueOf: (index: number) => number): Float64Array {
  return new Float64Array(count).map((_, index) => valueOf(index))
}

/** Says whether a host is overloaded, given the VMs that the draft has on it. */
export type OverloadDetector = (draft: PlacementDraft, host: number) => boolean

/**
 * The hosts as they would be after the moves planned so far. Changing a draft changes nothing in the data centre:
 * return its `moves` to carry them out.
 */
export class PlacementDraft {
  /** The data centre as it is now. */
  readonly centre: PlacementCentre
  readonly #coreMips: Float64Array
  readonly #capacityMips: Float64Array
  readonly #hostCores: Float64Array
  readonly #reservableMips: Float64Array
  readonly #hostRam: Float64Array
  readonly #vmCores: Float64Array
  readonly #vmMips: Float64Array
  readonly #vmRam: Float64Array
  readonly #vmBandwidth: Float64Array
  readonly #vmDemand: Float64Array
  readonly #freeRam: Float64Array
  readonly #freeBandwidth: Float64Array
  readonly #demand: Float64Array
  readonly #load: Float64Array
  readonly #nominalMips: Float64Array
  readonly #hostOf: Int32Array
  readonly #actualHostOf: Int32Array
  readonly #vms: number[][] = []
  readonly #vmCounts: Int32Array
  /** By host: whether it has had no VM since it was read, as most have not. It need not be read again. */
  readonly #isUnused: Uint8Array
  readonly #histories: LoadHistories
  readonly #overcommitsRam: boolean
  #present: number[] = []
  #moves: PlacementMove[] = []
  #origins: number[] = []
  #changedHosts: number[] = []
  #checksRam = true

  /** Starts from the data centre as it is now. */
  constructor(centre: PlacementCentre) {
    const { hostCount, vmCount } = centre
    this.centre = centre
    this.#coreMips = tabulate(hostCount, centre.coreMips)
    this.#capacityMips = tabulate(hostCount, centre.capacityMips)
    this.#hostCores = tabulate(hostCount, centre.hostCores)
    this.#reservableMips = tabulate(hostCount, centre.reservableMips)
    this.#hostRam = tabulate(hostCount, centre.hostRam)
    this.#overcommitsRam = this.#hostRam.some((ram, host) => centre.reservableRam(host) > ram)
    this.#vmCores = new Float64Array(vmCount)
    this.#vmMips = new Float64Array(vmCount)
    this.#vmRam = new Float64Array(vmCount)
    this.#vmBandwidth = new Float64Array(vmCount)
    this.#nominalMips = new Float64Array(hostCount)
    this.#vmDemand = new Float64Array(vmCount)
    this.#freeRam = new Float64Array(hostCount)
    this.#freeBandwidth = new Float64Array(hostCount)
    this.#demand = new Float64Array(hostCount)
    this.#load = new Float64Array(hostCount)
    this.#hostOf = new Int32Array(vmCount).fill(-1)
    this.#actualHostOf = new Int32Array(vmCount).fill(-1)
    this.#vmCounts = new Int32Array(hostCount)
    this.#isUnused = new Uint8Array(hostCount)
    this.#histories = new LoadHistories(centre)
    this.restart()
  }

  /** The moves planned so far, in order. */
  get moves(): readonly PlacementMove[] {
    return this.#moves
  }

  /** A host for each time that its VMs have changed, in order. A restart begins a new list. */
  get changedHosts(): readonly number[] {
    return this.#changedHosts
  }

  /** Forgets the planned moves, and starts again from the data centre as it is now. */
  restart(): void {
    this.#moves = []
    this.#origins = []
    this.#changedHosts = []
    this.#histories.forgetAll()
    this.#checksRam = this.centre.rules === 'physical'
    this.#readVms()
    for (let host = 0; host < this.#isUnused.length; host++) if (this.#isUnused[host] === 0) this.#readHost(host)
  }

  /** The host's VMs in order of arrival. The list is live: copy it before moving its VMs. */
  vmsOn(host: number): readonly number[] {
    return this.#vms[host]
  }

  /** Whether no VM is planned on the host. */
  isEmpty(host: number): boolean {
    return this.#vmCounts[host] === 0
  }

  /** The host's VM with the most RAM, which takes longest to move; -1 if it is empty. */
  largestVm(host: number): number {
    const ram = this.#vmRam
    let largest = -1
    const vms = this.#vms[host]
    for (let at = 0; at < vms.length; at++) if (largest < 0 || ram[vms[at]] > ram[largest]) largest = vms[at]
    return largest
  }

  /** The VM's planned host, or -1. */
  hostOf(vm: number): number {
    return this.#hostOf[vm]
  }

  /** The MB of RAM that VMs may still reserve on the host. Under the `cloudsim` rules it can be negative. */
  freeRam(host: number): number {
    return this.#freeRam[host]
  }

  /** The nominal MIPS that new VMs may still reserve on the host. Moves go by demand, so it can be negative. */
  freeMips(host: number): number {
    return this.#reservableMips[host] - this.#nominalMips[host]
  }

  /** Whether the host's VMs use more RAM than it has, with `extraMb` more. It takes the setting `ramOvercommit`. */
  lacksRam(host: number, extraMb = 0): boolean {
    if (!this.#overcommitsRam) return false
    return this.#vms[host].reduce((total, vm) => total + this.centre.ramInUse(vm), extraMb) > this.#hostRam[host]
  }

  /** The MIPS that the host's VMs ask for, over its capacity. It can exceed 1. */
  demandRatio(host: number): number {
    return this.#demand[host] / this.#capacityMips[host]
  }

  /** The MIPS that the host's VMs ask for, with each capped at its cores. */
  loadMips(host: number): number {
    return this.#load[host]
  }

  /** The host's load over its capacity, with each VM capped at its cores, and with `extraMips` more. It can exceed 1. */
  utilisation(host: number, extraMips = 0): number {
    return (this.#load[host] + extraMips) / this.#capacityMips[host]
  }

  /** The host's temperature at the next tick, in kelvin, under its planned load and `extraMips` more. */
  forecast(host: number, extraMips = 0): number {
    return this.centre.forecast(host, this.utilisation(host, extraMips))
  }

  /**
   * What the host's planned VMs asked for at each tick of the history, over its capacity: oldest first, from the
   * first value above 0. You may change the array; the next call overwrites it.
   */
  loadHistory(host: number): Float64Array {
    return this.#histories.of(host, this.#vms[host], this.#capacityMips[host])
  }

  /** Whether the rules let this plan move the VM (again). */
  canMove(vm: number): boolean {
    const { centre } = this
    return !centre.isMigrating(vm) && (centre.rules === 'cloudsim' || this.#hostOf[vm] === this.#actualHostOf[vm])
  }

  /**
   * Whether the rules allow the VM on this other host. A new VM must be able to reserve its size there. For a move, the
   * host must also have the free MIPS and RAM to serve it.
   */
  fits(vm: number, host: number): boolean {
    const isNew = this.#actualHostOf[vm] < 0
    if ((isNew || this.#checksRam) && this.#vmRam[vm] > this.#freeRam[host]) return false
    const demand = this.#vmDemand[vm]
    const cores = this.#vmCores[vm]
    if (demand > cores * this.#coreMips[host] || cores > this.#hostCores[host] || host === this.#hostOf[vm])
      return false
    if (isNew)
      return (
        this.#nominalMips[host] + this.#vmMips[vm] <= this.#reservableMips[host] &&
        this.#vmBandwidth[vm] <= this.#freeBandwidth[host]
      )
    if (this.#load[host] + demand > this.#capacityMips[host] || host === this.#actualHostOf[vm]) return false
    return !(this.#overcommitsRam && this.lacksRam(host, this.centre.ramInUse(vm)))
  }

  /** What `detector` would say of the host with this VM added. */
  wouldOverload(detector: OverloadDetector, vm: number, host: number): boolean {
    const demand = this.#demand[host]
    const load = this.#load[host]
    const nominalMips = this.#nominalMips[host]
    this.#append(vm, host)
    const isOverloaded = detector(this, host)
    this.#vms[host].pop()
    this.#vmCounts[host]--
    this.#demand[host] = demand
    this.#load[host] = load
    this.#nominalMips[host] = nominalMips
    return isOverloaded
  }

  /** Takes the VM's load off its host, before a target is known. Follow it with `move` or `putBack`. */
  lift(vm: number): void {
    const host = this.#hostOf[vm]
    if (host < 0 || !removeItem(this.#vms[host], vm)) return
    this.#changedHosts.push(host)
    this.#histories.forget(host)
    this.#recount(host)
  }

  /** Returns a lifted VM to its host. */
  putBack(vm: number): void {
    const host = this.#hostOf[vm]
    if (host < 0 || this.#vms[host].includes(vm)) return
    this.#changedHosts.push(host)
    this.#append(vm, host)
  }

  /** Plans a move, or a first placement. The VM keeps its RAM on the host it leaves, as it does while it migrates. */
  move(vm: number, host: number): void {
    this.lift(vm)
    this.#moves.push({ vm, host })
    this.#origins.push(this.#hostOf[vm])
    this.#hostOf[vm] = host
    this.#changedHosts.push(host)
    this.#reserve(vm, host, 1)
    this.#append(vm, host)
  }

  /** Takes back the latest move. */
  undo(): void {
    const move = this.#moves.pop()
    if (!move) return
    this.lift(move.vm)
    this.#changedHosts.push(move.host)
    this.#reserve(move.vm, move.host, -1)
    this.#hostOf[move.vm] = this.#origins.pop() ?? -1
    this.putBack(move.vm)
  }

  #readVms(): void {
    const { presentVms, demand, hostOf, isMigrating } = this.centre
    const earlier = this.#present
    for (let at = 0; at < earlier.length; at++) this.#hostOf[earlier[at]] = this.#actualHostOf[earlier[at]] = -1
    let isAnyMigrating = false
    const present = (this.#present = presentVms())
    for (let at = 0; at < present.length; at++) {
      const vm = present[at]
      if (this.#vmCores[vm] === 0) this.#noteSize(vm)
      this.#vmDemand[vm] = demand(vm)
      const host = (this.#hostOf[vm] = this.#actualHostOf[vm] = hostOf(vm))
      if (host >= 0) this.#isUnused[host] = 0
      isAnyMigrating ||= isMigrating(vm)
    }
    // Any host may be its target.
    if (isAnyMigrating) this.#isUnused.fill(0)
  }

  #readHost(host: number): void {
    const vms = (this.#vms[host] = this.centre.vmsOn(host))
    this.#isUnused[host] = +(vms.length === 0)
    this.#freeRam[host] = this.centre.reservableRam(host)
    this.#freeBandwidth[host] = this.centre.hostBandwidth(host)
    for (let at = 0; at < vms.length; at++) this.#reserve(vms[at], host, 1)
    this.#recount(host)
  }

  #noteSize(vm: number): void {
    const { centre } = this
    this.#vmCores[vm] = centre.vmCores(vm)
    this.#vmMips[vm] = centre.vmMips(vm)
    this.#vmRam[vm] = centre.vmRam(vm)
    this.#vmBandwidth[vm] = centre.vmBandwidth(vm)
  }

  #reserve(vm: number, host: number, sign: number): void {
    this.#freeRam[host] -= sign * this.#vmRam[vm]
    this.#freeBandwidth[host] -= sign * this.#vmBandwidth[vm]
  }

  #append(vm: number, host: number): void {
    this.#vmCounts[host] = this.#vms[host].push(vm)
    this.#isUnused[host] = 0
    this.#demand[host] += this.#vmDemand[vm]
    this.#load[host] += this.#loadOf(vm, host)
    this.#nominalMips[host] += this.#vmMips[vm]
  }

  #loadOf(vm: number, host: number): number {
    const mostMips = this.#vmCores[vm] * this.#coreMips[host]
    return this.#vmDemand[vm] < mostMips ? this.#vmDemand[vm] : mostMips
  }

  /** Adds up again instead of subtracting: rounding decides ties between hosts, and must be that of CloudSim. */
  #recount(host: number): void {
    const vms = this.#vms[host]
    let demand = 0
    let load = 0
    let nominalMips = 0
    for (let at = 0; at < vms.length; at++) {
      demand += this.#vmDemand[vms[at]]
      load += this.#loadOf(vms[at], host)
      nominalMips += this.#vmMips[vms[at]]
    }
    this.#vmCounts[host] = vms.length
    this.#demand[host] = demand
    this.#load[host] = load
    this.#nominalMips[host] = nominalMips
  }
}
