type Key = string | number | null

const GOLDEN_RATIO_BITS = 0x9e3779b1

function hashOfKey(key: Key): number {
  if (typeof key !== 'string') return Math.imul(Number(key) ^ (Number(key) / 0x1_0000_0000), GOLDEN_RATIO_BITS)
  let hash = 0
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), GOLDEN_RATIO_BITS)
  return hash
}

const FIRST_SLOT_COUNT = 16

/**
 * Numbers keys from 0, in order of first appearance. For a million keys a Map takes several times the time and memory,
 * because it reads each key again whenever it grows.
 */
export class Numbering {
  readonly #keys: Key[] = []
  /** For each slot, a key's number plus 1, or 0 while it is free, and then that key's hash. At most half are taken. */
  #slots = new Int32Array(2 * FIRST_SLOT_COUNT)
  #last = 0

  get size(): number {
    return this.#keys.length
  }

  numberOf(key: Key): number {
    // Equal keys often come in a row.
    if (this.size === 0 || this.#keys[this.#last] !== key) this.#last = this.#lookUp(key)
    return this.#last
  }

  #lookUp(key: Key): number {
    if (4 * this.size >= this.#slots.length) this.#grow()
    const slots = this.#slots
    const hash = hashOfKey(key)
    let at = this.#placeOf(hash)
    for (; slots[at] !== 0; at = (at + 2) & (slots.length - 1))
      if (slots[at + 1] === hash && this.#keys[slots[at] - 1] === key) return slots[at] - 1
    slots[at] = this.#keys.push(key)
    slots[at + 1] = hash
    return this.size - 1
  }

  /** The high bits of a hash are the well mixed ones. */
  #placeOf(hash: number): number {
    return (hash >>> (Math.clz32(this.#slots.length) + 2)) << 1
  }

  #grow(): void {
    const old = this.#slots
    const slots = (this.#slots = new Int32Array(2 * old.length))
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue
      let at = this.#placeOf(old[from + 1])
      while (slots[at] !== 0) at = (at + 2) & (slots.length - 1)
      slots[at] = old[from]
      slots[at + 1] = old[from + 1]
    }
  }
}
