import {
  indices,
  type OverloadDetector,
  type PlacementCentre,
  PlacementDraft,
  type PlacementPolicy,
  sortedIndices,
} from 'schedlab/api'
import { arrivalPolicy } from './arrivals'
import { sortedBy } from './ascending'
import { checkedSearch, type HostSearch } from './host-search'
import type { VmSelector } from './selectors'
import { Targets } from './targets'

/** Of the hosts that are on and not overloaded, gives those to empty if possible, in the order of trying. */
export type UnderloadRule = (draft: PlacementDraft, hosts: readonly number[]) => readonly number[]

/** Gives the VMs in the order in which they get their hosts. */
export type VmOrder = (draft: PlacementDraft, vms: readonly number[]) => readonly number[]

/** The choices that make a consolidation policy. */
export interface ConsolidationPieces {
  /** When a host must shed VMs, and cannot take another. */
  readonly detector: OverloadDetector
  /** Which VM it sheds next. */
  readonly selector: VmSelector
  /** Where a VM goes. */
  readonly search: HostSearch
  /** Which hosts to try to empty, and in what order; `leastUsedFirst()` by default. */
  readonly underloaded?: UnderloadRule
  /** The order in which VMs that must move get their hosts; by default, the highest demand first. */
  readonly order?: VmOrder
}

type Pieces = Required<ConsolidationPieces>

const KEYS = ['detector', 'selector', 'search', 'underloaded', 'order'] as const

/** The hosts whose utilisation is below `threshold`, least used first. */
export function leastUsedFirst(threshold = 1): UnderloadRule {
  return ({ centre: { utilisation } }, hosts) => {
    const below = hosts.filter((host) => utilisation(host) < threshold)
    return Array.from(sortedIndices(below.map(utilisation)), (at) => below[at])
  }
}

const byFallingDemand: VmOrder = ({ centre: { demand } }, vms) => sortedBy(vms, (a, b) => demand(b) - demand(a))

/** A rule of the user's, made to fail clearly if it gives anything but `amount` of the items that it gets. */
function checkedList(name: string, rule: VmOrder, amount: 'all' | 'some', noun: string): VmOrder {
  return (draft, items) => {
    const answer = rule(draft, [...items])
    const left = new Set(items)
    if (Array.isArray(answer) && answer.every((item) => left.delete(item)) && (amount === 'some' || left.size === 0))
      return answer
    throw new RangeError(`${name} must return a list of ${amount} of the ${noun}s that it is given, each once`)
  }
}

function completed(given: ConsolidationPieces): Pieces {
  const unknown = Object.keys(given).find((key) => !KEYS.some((known) => known === key))
  if (unknown) throw new TypeError(`consolidationPolicy has no piece "${unknown}"; it takes ${KEYS.join(', ')}`)
  const { detector, selector, search, underloaded = leastUsedFirst(), order = byFallingDemand } = given
  const pieces = { detector, selector, search, underloaded, order }
  const missing = KEYS.find((key) => typeof pieces[key] !== 'function')
  if (missing) throw new TypeError(`consolidationPolicy needs a function as its ${missing}`)
  return {
    ...pieces,
    search: checkedSearch(search),
    underloaded: given.underloaded ? checkedList('underloaded', underloaded, 'some', 'host') : underloaded,
    order: given.order ? checkedList('order', order, 'all', 'VM') : order,
  }
}

const mustShed = (draft: PlacementDraft, host: number, { detector }: Pieces): boolean =>
  !draft.isEmpty(host) && (detector(draft, host) || draft.lacksRam(host))

/** Adds the VMs that must leave the host to `lifted`. */
function shed(draft: PlacementDraft, host: number, pieces: Pieces, lifted: number[]): void {
  do {
    const movable = draft.vmsOn(host).filter((vm) => draft.canMove(vm))
    if (movable.length === 0) break
    const vm = pieces.selector(draft, movable, host)
    if (!movable.includes(vm)) throw new RangeError(`the selector must return one of the VMs it is given, not ${vm}`)
    draft.lift(vm)
    lifted.push(vm)
  } while (mustShed(draft, host, pieces))
}

/** Takes the overloaded hosts out of `hosts`, and gives them. */
function takeOverloaded(draft: PlacementDraft, hosts: number[], pieces: Pieces): number[] {
  const overloaded: number[] = []
  for (let at = 0; at < hosts.length; at++) {
    if (mustShed(draft, hosts[at], pieces)) overloaded.push(hosts[at])
    else hosts[at - overloaded.length] = hosts[at]
  }
  hosts.length -= overloaded.length
  return overloaded
}

function relieve(draft: PlacementDraft, overloaded: number[], others: number[], pieces: Pieces): void {
  const lifted: number[] = []
  for (const host of overloaded) shed(draft, host, pieces, lifted)
  for (const vm of pieces.order(draft, lifted)) {
    const target = pieces.search(draft, vm, others, pieces.detector)
    if (target < 0) draft.putBack(vm)
    else draft.move(vm, target)
  }
}

/** Moves all of the host's VMs, or none. */
function tryToEmpty(draft: PlacementDraft, host: number, targets: Targets, pieces: Pieces): void {
  if (!targets.haveRamFor(draft.vmsOn(host))) return
  const movesBefore = draft.moves.length
  for (const vm of pieces.order(draft, draft.vmsOn(host))) {
    const target = pieces.search(draft, vm, targets.for(vm), pieces.detector)
    if (target < 0) {
      while (draft.moves.length > movesBefore) draft.undo()
      return
    }
    draft.move(vm, target)
  }
}

function emptyUnderloaded(draft: PlacementDraft, hosts: number[], pieces: Pieces): void {
  const { isOn, hostCount } = draft.centre
  const active = hosts.filter((host) => isOn(host))
  const targets = new Targets(draft, active)
  const hasReceived = new Uint8Array(hostCount)
  for (const host of pieces.underloaded(draft, active)) {
    if (hasReceived[host] || !draft.vmsOn(host).every((vm) => draft.canMove(vm))) continue
    targets.remove(host)
    const movesBefore = draft.moves.length
    tryToEmpty(draft, host, targets, pieces)
    for (let at = movesBefore; at < draft.moves.length; at++) hasReceived[draft.moves[at].host] = 1
  }
}

/**
 * Dynamic consolidation after Beloglazov and Buyya. At each tick, overloaded hosts shed VMs until they are no longer
 * overloaded; then each other host, least used first, is emptied if all of its VMs find room on hosts that are on.
 * A host that runs out of RAM counts as overloaded, and a VM that arrives is placed by the same search.
 */
export function consolidationPolicy(
  centre: PlacementCentre,
  given: ConsolidationPieces,
): Required<Omit<PlacementPolicy, 'fullPower'>> {
  const pieces = completed(given)
  const draft = new PlacementDraft(centre)
  const everyHost = Array.from(indices(centre.hostCount))
  return {
    ...arrivalPolicy(centre, given.search, pieces.detector),
    migrate() {
      draft.restart()
      const hosts = everyHost.slice()
      relieve(draft, takeOverloaded(draft, hosts, pieces), hosts, pieces)
      emptyUnderloaded(draft, hosts, pieces)
      return draft.moves
    },
  }
}
