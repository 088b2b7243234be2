import type { PlacementCentre } from 'schedlab/api'

/** What a search reads of each host, in slots side by side. Slot 0 stands for a host without one, and rules nothing out. */
export interface HostRecords {
  readonly slotOf: Int32Array
  /** The host cannot take a VM of this many MIPS or more, nor one of more RAM. */
  readonly roomMips: Float64Array
  readonly roomMb: Float64Array
  readonly loadMips: Float64Array
  readonly capacityMips: Float64Array
  /** The power from which a VM's extra power is counted. */
  readonly wattsBefore: Float64Array
  /** The position of the next host, from `from`, that may have room and take less than `watts` more. */
  next(hosts: readonly number[], from: number, mips: number, ramMb: number, watts: number): number
}

/**
 * A large day's searches pass over hundreds of millions of hosts, and many tie but for rounding, so no estimate spares
 * them the power itself. Arrays that a closure holds are read in half the time of an object's.
 */
export function hostRecords({ hostCount, watts: wattsOf }: PlacementCentre): HostRecords {
  const slotOf = new Int32Array(hostCount)
  const [roomMips, roomMb, loadMips, capacityMips, wattsBefore] = [0, 1, 2, 3, 4].map(() =>
    new Float64Array(hostCount + 1).fill(NaN),
  )
  function next(hosts: readonly number[], from: number, mips: number, ramMb: number, watts: number): number {
    let position = from
    for (; position < hosts.length; position++) {
      const host = hosts[position]
      const slot = slotOf[host]
      if (mips >= roomMips[slot] || ramMb > roomMb[slot]) continue
      if (!(wattsOf(host, (loadMips[slot] + mips) / capacityMips[slot]) - wattsBefore[slot] >= watts)) break
    }
    return position
  }
  return { slotOf, roomMips, roomMb, loadMips, capacityMips, wattsBefore, next }
}
