import type { PlacementCentre, PlacementDraft } from 'schedlab/api'
import { addAscending, positionIn } from './ascending'
import { type HostRecords, hostRecords } from './host-records'

/** Far above the rounding of a host's MIPS, as a share of them. */
const ROUNDING = 1e-12

function powerEverFalls({ watts, powerSteps }: PlacementCentre, host: number): boolean {
  for (let step = 0; step < powerSteps; step++)
    if (watts(host, (step + 1) / powerSteps) < watts(host, step / powerSteps)) return true
  return false
}

const isInUse = (draft: PlacementDraft, host: number): boolean => !draft.isEmpty(host) || draft.centre.isOn(host)

/** What `leastPowerSearch` keeps from one VM to the next. It saves time, and changes no choice. */
export class HostNotes {
  readonly centre: PlacementCentre
  /** Of the hosts on the shortlist. */
  readonly records: HostRecords

  readonly #countsFromTick: boolean
  /** By host, the lowest utilisation that it has refused at this tick. */
  readonly #refused: Float64Array
  /** The hosts of each type, and how many of the first ones are known to be in use. */
  readonly #types: { hosts: number[]; usedCount: number }[] = []
  /** By `hostType`. */
  readonly #powerFalls: Uint8Array
  /** Every host that has been in use since the tick, and a few that stand for the others. It ascends. */
  #shortlist: number[] = []
  /** By host: where `isAmong` last found it, or its gap. */
  readonly #positions: Int32Array
  #seconds = NaN
  #changes: readonly number[] = []
  #seenCount = 0

  /** Extra power is counted from a host's power at the tick, or else from its planned power. */
  constructor(centre: PlacementCentre, countsFromTick: boolean) {
    const { hostCount, hostType } = centre
    this.centre = centre
    this.records = hostRecords(centre)
    this.#countsFromTick = countsFromTick
    this.#refused = new Float64Array(hostCount)
    this.#powerFalls = new Uint8Array(hostCount)
    this.#positions = new Int32Array(hostCount)
    const hostsByType = new Map<number, number[]>()
    for (let host = 0; host < hostCount; host++)
      if (!hostsByType.get(hostType(host))?.push(host)) hostsByType.set(host, [host])
    for (const [type, hosts] of hostsByType) {
      this.#types.push({ hosts, usedCount: 0 })
      this.#powerFalls[type] = +powerEverFalls(centre, type)
    }
  }

  /** Takes in what has changed since the last search, which may have been of another draft. */
  catchUp(draft: PlacementDraft): void {
    const changes = draft.changedHosts
    if (this.#changes !== changes || this.#seconds !== this.centre.now()) this.#startTick(draft)
    while (this.#seenCount < changes.length) this.#list(draft, changes[this.#seenCount++])
  }

  get listedCount(): number {
    return this.#shortlist.length
  }

  /**
   * A list that ascends and has every one of `hosts` that could be chosen, perhaps among others. Most of a fleet is
   * unused, and of the unused hosts of one type, only the first that `passes` could be chosen.
   */
  shortlist(draft: PlacementDraft, hosts: readonly number[], vm: number, passes: (host: number) => boolean): number[] {
    const { slotOf, roomMips } = this.records
    const demand = this.centre.demand(vm)
    for (let index = 0; index < this.#types.length; index++) {
      const type = this.#types[index]
      while (type.usedCount < type.hosts.length && isInUse(draft, type.hosts[type.usedCount])) type.usedCount++
      for (let at = type.usedCount; at < type.hosts.length; at++) {
        const host = type.hosts[at]
        if (demand >= roomMips[slotOf[host]] || isInUse(draft, host) || !this.isAmong(hosts, host)) continue
        if (host !== draft.hostOf(vm) && !draft.fits(vm, host)) break
        if (slotOf[host] === 0) this.#list(draft, host)
        if (host !== draft.hostOf(vm) && passes(host)) break
      }
    }
    return this.#shortlist
  }

  /** Whether a list that ascends has the host. It is quick when the list is the same as last time. */
  isAmong(hosts: readonly number[], host: number): boolean {
    let at = this.#positions[host]
    if (at < hosts.length && hosts[at] === host) return true
    if (at > 0 && at < hosts.length && hosts[at - 1] < host && host < hosts[at]) return false
    at = this.#positions[host] = positionIn(hosts, host)
    return at < hosts.length && hosts[at] === host
  }

  /** The power from which a VM's extra power is counted. */
  wattsBefore(draft: PlacementDraft, host: number): number {
    const { centre } = this
    if (!this.#countsFromTick && draft.isEmpty(host)) return 0
    return centre.watts(host, this.#countsFromTick ? centre.utilisation(host) : draft.utilisation(host))
  }

  hasRefused(host: number, utilisation: number): boolean {
    return utilisation >= this.#refused[host]
  }

  /** If the host's power never falls as its load rises, it is not offered as much again at this tick. */
  noteRefusal(host: number, utilisation: number, mips: number): void {
    if (this.#powerFalls[this.centre.hostType(host)]) return
    const { slotOf, roomMips } = this.records
    this.#refused[host] = Math.min(this.#refused[host], utilisation)
    roomMips[slotOf[host]] = Math.min(roomMips[slotOf[host]], mips)
  }

  #startTick(draft: PlacementDraft): void {
    this.#seconds = this.centre.now()
    this.#changes = draft.changedHosts
    this.#seenCount = 0
    this.#shortlist = []
    for (const type of this.#types) type.usedCount = 0
    this.records.slotOf.fill(0)
    this.#refused.fill(Infinity)
    for (let host = 0; host < this.#refused.length; host++) if (isInUse(draft, host)) this.#list(draft, host)
  }

  /** Call it whenever the host's VMs have changed. */
  #list(draft: PlacementDraft, host: number): void {
    const { records } = this
    if (records.slotOf[host] === 0) {
      addAscending(this.#shortlist, host)
      records.slotOf[host] = this.#shortlist.length
    }
    const slot = records.slotOf[host]
    const capacity = this.centre.capacityMips(host)
    const utilisation = draft.utilisation(host)
    // A new VM needs free nominal MIPS, and one that moves needs free capacity.
    const room = Math.max(draft.freeMips(host), (1 - utilisation) * capacity)
    records.roomMips[slot] = Math.min(room, (this.#refused[host] - utilisation) * capacity) + ROUNDING * capacity
    records.roomMb[slot] = draft.freeRam(host)
    records.loadMips[slot] = draft.loadMips(host)
    records.capacityMips[slot] = capacity
    records.wattsBefore[slot] = this.wattsBefore(draft, host)
  }
}
