import { lookUp, type Outlook } from './outlooks'

/** A positive float's leading bits grow with it. Without this many of the last, they make 32 bins for each doubling. */
const BIN_SHIFT = 18
const BINS = 2 ** (32 - BIN_SHIFT)

/** The most promising ways to decide the choices so far. A way keeps its slot, so only one that forks is copied. */
export class Beam {
  readonly #width: number
  readonly #vmCount: number
  readonly #choiceCount: number
  /** By slot: each VM's room in cells, the option taken at each choice, and the promise, which is 0 in an empty slot. */
  readonly #rooms: Float64Array
  readonly #picks: Uint16Array
  readonly #promises: Float64Array
  readonly #emptySlots: Int32Array
  readonly #binCounts = new Int32Array(BINS)
  /** The promise of each slot's ways on: all slots for the first option, then all for the second, and so forth. */
  #offers = new Float32Array(0)
  #slotCount = 1
  #decided = 0

  constructor(width: number, rooms: Float64Array, choiceCount: number) {
    this.#width = width
    this.#vmCount = rooms.length
    this.#choiceCount = choiceCount
    this.#rooms = new Float64Array(width * rooms.length)
    this.#rooms.set(rooms)
    this.#picks = new Uint16Array(width * choiceCount)
    this.#promises = new Float64Array(width).fill(1, 0, 1)
    this.#emptySlots = new Int32Array(width)
  }

  /** The options that the most promising way took. */
  get bestPicks(): Uint16Array {
    const best = this.#promises.reduce((most, promise, slot, all) => (promise > all[most] ? slot : most), 0)
    return this.#picks.subarray(best * this.#choiceCount, (best + 1) * this.#choiceCount)
  }

  /** Decides the next choice in every way, and keeps the best. Gives the number of moves that it scored. */
  decide(outlooks: readonly Outlook[]): number {
    const offerCount = this.#slotCount * outlooks.length
    if (this.#offers.length < offerCount) this.#offers = new Float32Array(this.#width * outlooks.length)
    this.#score(outlooks)
    this.#keep(outlooks, this.#leastKept(offerCount))
    this.#decided++
    return offerCount
  }

  /** A way's promise is the product of its options' chances and of every VM's outlook. */
  #score(outlooks: readonly Outlook[]): void {
    const [rooms, promises, offers] = [this.#rooms, this.#promises, this.#offers]
    const [slotCount, vmCount] = [this.#slotCount, this.#vmCount]
    outlooks.forEach(({ vm, chance, gainIfTaken, gainIfLeft, before, after }, option) => {
      for (let slot = 0; slot < slotCount; slot++) {
        const room = rooms[slot * vmCount + vm]
        const ifLeft = lookUp(after, room + gainIfLeft)
        promises[slot] *= ifLeft / lookUp(before, room)
        offers[option * slotCount + slot] = (chance * lookUp(after, room + gainIfTaken)) / ifLeft
      }
    })
    for (let first = 0; first < outlooks.length * slotCount; first += slotCount) {
      for (let slot = 0; slot < slotCount; slot++) offers[first + slot] *= promises[slot]
    }
  }

  /** The lower edge of the bin in which the beam fills up. */
  #leastKept(offerCount: number): number {
    const counts = this.#binCounts.fill(0)
    const bits = new Uint32Array(this.#offers.buffer)
    for (let offer = 0; offer < offerCount; offer++) counts[bits[offer] >>> BIN_SHIFT]++
    let bin = BINS - 1
    for (let kept = 0; bin > 1 && (kept === 0 || kept + counts[bin] <= this.#width); bin--) kept += counts[bin]
    return new Float32Array(Uint32Array.of((bin + 1) << BIN_SHIFT).buffer)[0]
  }

  #keep(outlooks: readonly Outlook[], least: number): void {
    const [offers, emptySlots, slotCount] = [this.#offers, this.#emptySlots, this.#slotCount]
    const firstKept = (slot: number, from: number): number => {
      while (from < outlooks.length && !(offers[from * slotCount + slot] >= least)) from++
      return from
    }
    let [emptyCount, total] = [0, 0]
    for (let slot = 0; slot < slotCount; slot++) {
      const own = firstKept(slot, 0)
      if (own === outlooks.length) emptySlots[emptyCount++] = slot
      else total += offers[own * slotCount + slot]
    }
    this.#promises.fill(0, 0, slotCount)
    for (let slot = 0; slot < slotCount; slot++) {
      const own = firstKept(slot, 0)
      if (own === outlooks.length) continue
      for (let option = firstKept(slot, own + 1); option < outlooks.length; option = firstKept(slot, option + 1)) {
        if (emptyCount === 0 && this.#slotCount === this.#width) break
        const fork = emptyCount > 0 ? emptySlots[--emptyCount] : this.#slotCount++
        this.#copy(slot, fork)
        this.#take(fork, outlooks, option, offers[option * slotCount + slot] / total)
      }
      this.#take(slot, outlooks, own, offers[own * slotCount + slot] / total)
    }
  }

  #copy(from: number, to: number): void {
    const vmCount = this.#vmCount
    for (let vm = 0; vm < vmCount; vm++) this.#rooms[to * vmCount + vm] = this.#rooms[from * vmCount + vm]
    this.#picks.copyWithin(to * this.#choiceCount, from * this.#choiceCount, from * this.#choiceCount + this.#decided)
  }

  #take(slot: number, outlooks: readonly Outlook[], taken: number, promise: number): void {
    for (let option = 0; option < outlooks.length; option++) {
      const { vm, gainIfTaken, gainIfLeft } = outlooks[option]
      this.#rooms[slot * this.#vmCount + vm] += option === taken ? gainIfTaken : gainIfLeft
    }
    this.#picks[slot * this.#choiceCount + this.#decided] = taken
    this.#promises[slot] = promise
  }
}
