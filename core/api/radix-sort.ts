/** From this many keys on, fewer passes make up for a larger table. */
const WIDE_DIGIT_COUNT = 2000
/** Where the two 32-bit halves of a double lie. */
const LOW = 0
const HIGH = 1

/** Indices in some order, each beside one half of its key, so that a pass reads nothing out of sequence. */
interface Ranking {
  order: Int32Array
  words: Int32Array
}

/**
 * Sorts by the bits of the doubles, a digit at a time from the least significant, skipping those that all share.
 * It overwrites `order`, which starts as 0, 1, 2…
 */
export function radixSort(keys: Float64Array, order: Int32Array): Int32Array {
  const count = keys.length
  const halves = new Int32Array(keys.buffer)
  const starts = new Int32Array(count < WIDE_DIGIT_COUNT ? 1 << 8 : 1 << 11)
  let sorted: Ranking = { order, words: new Int32Array(count) }
  let spare: Ranking = { order: new Int32Array(count), words: new Int32Array(count) }
  const sortBy = (half: number): void => {
    for (let unsortedBits = loadWords(halves, half, sorted); unsortedBits !== 0;) {
      const shift = 31 - Math.clz32(unsortedBits & -unsortedBits)
      countDigits(sorted.words, shift, starts)
      accumulate(starts)
      distribute(sorted, shift, starts, spare)
      ;[sorted, spare] = [spare, sorted]
      unsortedBits &= ~((starts.length - 1) << shift)
    }
  }
  // The high halves hold six decimal digits, which seldom leaves much to put right.
  sortBy(HIGH)
  if (hasLowBits(halves) && !sortTies(keys, sorted)) [LOW, HIGH].forEach(sortBy)
  return sorted.order
}

function hasLowBits(halves: Int32Array): boolean {
  for (let at = LOW; at < halves.length; at += 2) if (halves[at] !== 0) return true
  return false
}

/** Sorts runs of equal words by insertion. Gives up, with false, once that has taken more moves than there are keys. */
function sortTies(keys: Float64Array, { order, words }: Ranking): boolean {
  for (let rank = 1, moves = 0; rank < order.length; rank++) {
    if (words[rank] !== words[rank - 1]) continue
    const index = order[rank]
    let place = rank
    for (; place > 0 && keys[order[place - 1]] > keys[index]; place--) order[place] = order[place - 1]
    order[place] = index
    moves += rank - place
    if (moves > order.length) return false
  }
  return true
}

/** Fills `words` with one half of each key, and gives the bits in which they differ. */
function loadWords(halves: Int32Array, half: number, { order, words }: Ranking): number {
  let differing = 0
  for (let rank = 0; rank < order.length; rank++) {
    // Flipping the sign, and all bits of a negative number, makes the unsigned order that of the numbers.
    const flips = (halves[2 * order[rank] + 1] >> 31) | (half << 31)
    words[rank] = halves[2 * order[rank] + half] ^ flips
    differing |= words[rank] ^ words[0]
  }
  return differing
}

function countDigits(words: Int32Array, shift: number, counts: Int32Array): void {
  const mask = counts.length - 1
  counts.fill(0)
  for (let rank = 0; rank < words.length; rank++) counts[(words[rank] >>> shift) & mask]++
}

/** Turns the count of each digit into its first rank. */
function accumulate(counts: Int32Array): void {
  for (let digit = 0, start = 0; digit < counts.length; digit++) {
    const count = counts[digit]
    counts[digit] = start
    start += count
  }
}

function distribute({ order, words }: Ranking, shift: number, starts: Int32Array, target: Ranking): void {
  const mask = starts.length - 1
  const { order: targetOrder, words: targetWords } = target
  for (let rank = 0; rank < order.length; rank++) {
    const place = starts[(words[rank] >>> shift) & mask]++
    targetOrder[place] = order[rank]
    targetWords[place] = words[rank]
  }
}
