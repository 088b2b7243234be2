import type { PlacementDraft } from 'schedlab/api'
import { removeAscending } from './ascending'

/**
 * The hosts that may still take VMs while others are emptied. Where RAM is enforced, most hosts are too full for a VM, so
 * each size of VM gets a shorter list. No host's free RAM rises from one attempt to the next, so the lists stay whole.
 */
export class Targets {
  readonly #draft: PlacementDraft
  readonly #hosts: readonly number[]
  readonly #isRemoved: Uint8Array
  readonly #isInList: Uint8Array
  /** The MB that the hosts of each list have free. */
  readonly #sizes: number[] = []
  readonly #lists: number[][] = []

  /** `hosts` ascend. */
  constructor(draft: PlacementDraft, hosts: readonly number[]) {
    this.#draft = draft
    this.#hosts = hosts
    this.#isRemoved = new Uint8Array(draft.centre.hostCount)
    this.#isInList = new Uint8Array(draft.centre.hostCount)
  }

  remove(host: number): void {
    this.#isRemoved[host] = 1
    if (!this.#isInList[host]) return
    for (let at = 0; at < this.#lists.length; at++) removeAscending(this.#lists[at], host)
  }

  /** Call it between attempts, when no move is on trial. */
  haveRamFor(vms: readonly number[]): boolean {
    for (let at = 0; at < vms.length; at++)
      if (this.for(vms[at]).length === 0 && this.#draft.centre.rules === 'physical') return false
    return true
  }

  for(vm: number): readonly number[] {
    const { rules, vmRam } = this.#draft.centre
    const ramMb = rules === 'physical' ? vmRam(vm) : -Infinity
    for (let at = 0; at < this.#sizes.length; at++) if (this.#sizes[at] === ramMb) return this.#lists[at]
    return this.#addList(ramMb)
  }

  #addList(ramMb: number): number[] {
    const hosts = this.#hosts.filter((host) => !this.#isRemoved[host] && this.#draft.freeRam(host) >= ramMb)
    for (let at = 0; at < hosts.length; at++) this.#isInList[hosts[at]] = 1
    this.#sizes.push(ramMb)
    this.#lists.push(hosts)
    return hosts
  }
}
