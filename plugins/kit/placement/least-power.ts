import type { PlacementCentre, PlacementDraft } from 'schedlab/api'
import { HostNotes } from './host-notes'
import type { HostSearch } from './host-search'

const TIE_WATTS = 1e-9

/** How `leastPowerSearch` works. */
export interface LeastPowerOptions {
  /**
   * How a VM's extra power is estimated.
   * - `auto` (the default): like `cloudsim` under the `cloudsim` rules, and like `actual` under the `physical` ones.
   * - `cloudsim`: from the host's power at the tick, with idle power for a host that is off, so waking it looks free.
   * - `stale`: as in CloudSim before 3.0.2, which is blind to the moves planned so far, and so never asks the
   *   detector about a host that was off at the tick.
   * - `actual`: from the host's planned load, with 0 W for an empty host.
   *
   * Only `actual` asks the detector during the first placement, as ThaS does.
   */
  readonly increase?: 'auto' | 'cloudsim' | 'stale' | 'actual'
  /** A further test that a host must pass, such as one of temperature. */
  readonly accepts?: (draft: PlacementDraft, vm: number, host: number) => boolean
  /**
   * A quicker kind of `accepts`, for a limit on power or heat. It gets the host's utilisation with the VM. Once it has
   * refused one, it must refuse every other at which the host draws as much, until the next tick.
   */
  readonly acceptsLoad?: (centre: PlacementCentre, host: number, utilisation: number) => boolean
}

/** The host whose power rises least, among those that the VM would not overload. The lowest id wins a tie. */
export function leastPowerSearch({ increase = 'auto', accepts, acceptsLoad }: LeastPowerOptions = {}): HostSearch {
  const isStale = increase === 'stale'
  /** Taken while a search runs, in case one of its tests searches too. */
  let spareNotes: HostNotes | undefined

  function passesTests(notes: HostNotes, draft: PlacementDraft, vm: number, host: number): boolean {
    if (acceptsLoad) {
      const demand = draft.centre.demand(vm)
      const utilisation = draft.utilisation(host, demand)
      if (notes.hasRefused(host, utilisation) || !acceptsLoad(draft.centre, host, utilisation)) {
        notes.noteRefusal(host, utilisation, demand)
        return false
      }
    }
    return !accepts || accepts(draft, vm, host)
  }

  function candidates(
    notes: HostNotes,
    draft: PlacementDraft,
    vm: number,
    hosts: readonly number[],
  ): readonly number[] {
    notes.catchUp(draft)
    if (hosts.length <= notes.listedCount) return hosts
    return notes.shortlist(draft, hosts, vm, (host) => passesTests(notes, draft, vm, host))
  }

  return (draft, vm, hosts, detector) => {
    const { centre } = draft
    const isActual = increase === 'actual' || (increase === 'auto' && centre.rules === 'physical')
    const notes = spareNotes?.centre === centre ? spareNotes : new HostNotes(centre, !isActual)
    spareNotes = undefined
    // CloudSim lets rounding break ties, and agreeing with it to the digit needs the same.
    const tieWatts = isActual ? TIE_WATTS : 0
    const isFirstPlacement = !centre.now()
    // The first placement reserves nominal MIPS, which a detector would take for a heavy load.
    const testsOverload = increase === 'actual' || !isFirstPlacement
    const demand = centre.demand(vm)
    const ramMb = centre.rules === 'physical' || isFirstPlacement ? centre.vmRam(vm) : -Infinity
    const list = candidates(notes, draft, vm, hosts)
    let best = -1
    let leastWatts = Infinity
    for (let at = 0; at < list.length; at++) {
      at = notes.records.next(list, at, demand, ramMb, isStale ? Infinity : leastWatts - tieWatts)
      if (at === list.length) break
      const host = list[at]
      if ((list !== hosts && !notes.isAmong(hosts, host)) || !draft.fits(vm, host)) continue
      const after = isStale
        ? (centre.loadMips(host) + demand) / centre.capacityMips(host)
        : draft.utilisation(host, demand)
      const extraWatts = centre.watts(host, after) - notes.wattsBefore(draft, host)
      // The tests cost most, so only the best host so far takes them.
      if (extraWatts >= leastWatts - tieWatts || !passesTests(notes, draft, vm, host)) continue
      const isLoaded = (isStale ? centre.loadMips(host) : draft.utilisation(host)) > 0
      if (isLoaded && testsOverload && draft.wouldOverload(detector, vm, host)) continue
      best = host
      leastWatts = extraWatts
    }
    spareNotes = notes
    return best
  }
}
