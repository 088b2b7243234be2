// A zlib stream (RFC 1950) of one block with the fixed codes of RFC 1951. zlib always works out codes of its own first,
// which takes four fifths of its time on a small table of numbers, and saves a hundredth of the size.

/** On more, the codes that zlib works out repay their time. */
export const MAX_QUICK_BYTES = 2048

const MIN_MATCH = 4
const MAX_MATCH = 257
const HASH_BITS = 11
const END_OF_BLOCK = 256
const ADLER_MODULUS = 65521

/** Codes are written from their highest bit, and everything else from its lowest. */
function reversed(code: number, bitCount: number): number {
  let result = 0
  for (let bit = 0; bit < bitCount; bit++) result = (result << 1) | ((code >> bit) & 1)
  return result
}

/** Some bits and their count, as one number. */
const field = (bits: number, bitCount: number): number => (bits << 5) | bitCount
const codeField = (code: number, bitCount: number): number => field(reversed(code, bitCount), bitCount)

function symbolField(symbol: number): number {
  if (symbol < 144) return codeField(0x30 + symbol, 8)
  if (symbol < 256) return codeField(0x190 + symbol - 144, 9)
  return symbol < 280 ? codeField(symbol - 256, 7) : codeField(0xc0 + symbol - 280, 8)
}

/** A length or distance is the code of a range, and then its place in that. Ranges double after every 2 ^ `step`. */
function rangeField(offset: number, step: number, fieldOfRange: (range: number) => number): number {
  const extraBits = Math.max(0, 31 - Math.clz32(offset) - step)
  const code = fieldOfRange((extraBits << step) + (offset >> extraBits))
  const place = offset & ((1 << extraBits) - 1)
  return field((code >> 5) | (place << (code & 31)), (code & 31) + extraBits)
}

const tableOf = (length: number, fieldAt: (at: number) => number): Int32Array =>
  new Int32Array(length).map((_, at) => fieldAt(at))

/** Made at the first use, which most processes never come to. */
const makeTables = (): Record<'symbols' | 'lengths' | 'distances' | 'lastPlaces', Int32Array> => ({
  symbols: tableOf(END_OF_BLOCK + 1, symbolField),
  lengths: tableOf(MAX_MATCH - 2, (offset) => rangeField(offset, 2, (range) => symbolField(257 + range))),
  distances: tableOf(MAX_QUICK_BYTES, (offset) => rangeField(offset, 1, (range) => codeField(range, 5))),
  /** By the hash of four bytes, where they were last seen. */
  lastPlaces: new Int32Array(1 << HASH_BITS),
})
let tables: ReturnType<typeof makeTables> | undefined

const output = Buffer.alloc(2 * MAX_QUICK_BYTES)
let outputLength = 0
let pendingBits = 0
let pendingCount = 0

function write(bitsAndCount: number): void {
  pendingBits |= (bitsAndCount >> 5) << pendingCount
  pendingCount += bitsAndCount & 31
  // All that may be pending is written each time, since the processor could not predict a loop.
  output[outputLength] = pendingBits
  output[outputLength + 1] = pendingBits >> 8
  output[outputLength + 2] = pendingBits >> 16
  outputLength += pendingCount >> 3
  pendingBits >>= pendingCount & ~7
  pendingCount &= 7
}

function adler32(bytes: Uint8Array): number {
  let low = 1
  let high = 0
  for (let at = 0; at < bytes.length; at++) high += low += bytes[at]
  return (high % ADLER_MODULUS) * 0x10000 + (low % ADLER_MODULUS)
}

/** For at most `MAX_QUICK_BYTES`. */
export function quickDeflate(bytes: Uint8Array): Buffer {
  const { symbols, lengths, distances, lastPlaces } = (tables ??= makeTables())
  lastPlaces.fill(-1)
  outputLength = output.writeUInt16BE(0x7801)
  pendingBits = pendingCount = 0
  // The last block, with fixed codes.
  write(field(0b011, 3))
  let nextFour = (bytes[0] << 8) | (bytes[1] << 16) | (bytes[2] << 24)
  // The bytes before `written` are covered by a match, and only need to be remembered.
  for (let at = 0, written = 0; at < bytes.length; at++) {
    nextFour = (nextFour >>> 8) | (at + 3 < bytes.length ? bytes[at + 3] << 24 : 0)
    const hash = Math.imul(nextFour, 0x9e3779b1) >>> (32 - HASH_BITS)
    const earlier = lastPlaces[hash]
    lastPlaces[hash] = at
    if (at < written) continue
    const most = earlier < 0 ? 0 : Math.min(MAX_MATCH, bytes.length - at)
    let length = 0
    while (length < most && bytes[earlier + length] === bytes[at + length]) length++
    if (length < MIN_MATCH) write(symbols[bytes[at]])
    else {
      write(lengths[length - 3])
      write(distances[at - earlier - 1])
      written = at + length
    }
  }
  write(symbols[END_OF_BLOCK])
  write(field(0, 7))
  return Buffer.from(output.subarray(0, output.writeUInt32BE(adler32(bytes), outputLength)))
}
