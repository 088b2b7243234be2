/** A priority queue of whole-number items, least key first. Equal keys give the lower item first. */
export class MinHeap {
  // Typed arrays of up to 64 bytes are far quicker to create than larger ones.
  #items = new Int32Array(8)
  #keys = new Float64Array(8)
  #size = 0

  /** The number of items in the queue. */
  get size(): number {
    return this.#size
  }

  /** The item with the least key; -1 when empty. */
  get top(): number {
    return this.#size > 0 ? this.#items[0] : -1
  }

  /** The least key; `Infinity` when empty. */
  get topKey(): number {
    return this.#size > 0 ? this.#keys[0] : Infinity
  }

  /** The item that would be on top after a `pop`; -1 when there is none. */
  get second(): number {
    if (this.#size < 2) return -1
    return this.#items[this.#size > 2 && this.#precedes(2, this.#items[1], this.#keys[1]) ? 2 : 1]
  }

  /** Adds an item. */
  push(item: number, key: number): void {
    if (this.#size === this.#items.length) this.#grow()
    let slot = this.#size++
    while (slot > 0) {
      const parent = (slot - 1) >> 1
      if (this.#precedes(parent, item, key)) break
      this.#put(slot, this.#items[parent], this.#keys[parent])
      slot = parent
    }
    this.#put(slot, item, key)
  }

  /** Removes and returns the top item; -1 when empty. */
  pop(): number {
    const top = this.top
    if (this.#size > 0 && --this.#size > 0) this.replaceTop(this.#items[this.#size], this.#keys[this.#size])
    return top
  }

  /** A `pop` and a `push` in one step. The queue must not be empty. */
  replaceTop(item: number, key: number): void {
    const items = this.#items
    const keys = this.#keys
    const size = this.#size
    let slot = 0
    for (let child = 1; child < size; child = 2 * slot + 1) {
      if (child + 1 < size) {
        // Arithmetic, because the processor cannot predict a branch here.
        const winsTie = +(keys[child + 1] === keys[child]) & +(items[child + 1] < items[child])
        child += +(keys[child + 1] < keys[child]) | winsTie
      }
      if (!(keys[child] < key || (keys[child] === key && items[child] < item))) break
      items[slot] = items[child]
      keys[slot] = keys[child]
      slot = child
    }
    items[slot] = item
    keys[slot] = key
  }

  #precedes(slot: number, item: number, key: number): boolean {
    return this.#keys[slot] < key || (this.#keys[slot] === key && this.#items[slot] < item)
  }

  #put(slot: number, item: number, key: number): void {
    this.#items[slot] = item
    this.#keys[slot] = key
  }

  #grow(): void {
    const items = new Int32Array(2 * this.#size)
    const keys = new Float64Array(2 * this.#size)
    items.set(this.#items)
    keys.set(this.#keys)
    this.#items = items
    this.#keys = keys
  }
}
