// A zlib stream (RFC 1950) of one block with the fixed codes of RFC 1951. zlib always works out codes of its own first,
// which takes four fifths of its time on a small table of numbers, and saves a hundredth of the size.

/** On more, the codes that zlib works out repay their time. */
export const MAX_QUICK_BYTES = 2048

const MIN_MATCH = 4
const MAX_MATCH = 257
const HASH_BITS = 11
const END_OF_BLOCK = 256
const ZLIB_HEADER = 0x7801
const ADLER_MODULUS = 65521

/** Codes are written from their highest bit, and everything else from its lowest. */
function reversed(code: number, bitCount: number): number {
  let result = 0
  for (let bit = 0; bit < bitCount; bit++) result = (result << 1) | ((code >> bit) & 1)
  return result
}

/** Some bits and their count, as one number. */
const field = (bits: number, bitCount: number): number => (bits << 5) | bitCount
const LAST_FIXED_BLOCK = field(0b011, 3)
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
const makeTables = (): Record<'symbols' | 'lengths' | 'distances' | 'lastPlaces' | 'fields', Int32Array> => ({
  symbols: tableOf(END_OF_BLOCK + 1, symbolField),
  lengths: tableOf(MAX_MATCH - 2, (offset) => rangeField(offset, 2, (range) => symbolField(257 + range))),
  distances: tableOf(MAX_QUICK_BYTES, (offset) => rangeField(offset, 1, (range) => codeField(range, 5))),
  /** By the hash of four bytes, where they were last seen. */
  lastPlaces: new Int32Array(1 << HASH_BITS),
  fields: new Int32Array(MAX_QUICK_BYTES + 2),
})
let tables: ReturnType<typeof makeTables> | undefined

/** Each byte as itself, or as part of a match with earlier ones. The fields are good until the next call. */
function blockOf(bytes: Uint8Array): Int32Array {
  const { symbols, lengths, distances, lastPlaces, fields } = (tables ??= makeTables())
  const end = bytes.length
  let count = 0
  lastPlaces.fill(-1)
  fields[count++] = LAST_FIXED_BLOCK
  let nextFour = (bytes[0] << 8) | (bytes[1] << 16) | (bytes[2] << 24)
  // The bytes before `covered` are part of a match, and only need to be remembered.
  for (let at = 0, covered = 0; at < end; at++) {
    nextFour = (nextFour >>> 8) | (at + 3 < end ? bytes[at + 3] << 24 : 0)
    const hash = Math.imul(nextFour, 0x9e3779b1 | 0) >>> (32 - HASH_BITS)
    const earlier = lastPlaces[hash]
    lastPlaces[hash] = at
    if (at < covered) continue
    const most = earlier < 0 ? 0 : Math.min(MAX_MATCH, end - at)
    let length = 0
    while (length < most && bytes[earlier + length] === bytes[at + length]) length++
    if (length < MIN_MATCH) fields[count++] = symbols[bytes[at]]
    else {
      fields[count++] = lengths[length - 3]
      fields[count++] = distances[at - earlier - 1]
      covered = at + length
    }
  }
  fields[count++] = symbols[END_OF_BLOCK]
  return fields.subarray(0, count)
}

function adler32(bytes: Uint8Array): number {
  let low = 1
  let high = 0
  for (let at = 0; at < bytes.length; at++) high += low += bytes[at]
  return (high % ADLER_MODULUS) * 0x10000 + (low % ADLER_MODULUS)
}

/** For at most `MAX_QUICK_BYTES`. */
export function quickDeflate(bytes: Uint8Array): Buffer {
  const fields = blockOf(bytes)
  let bitCount = 0
  for (let at = 0; at < fields.length; at++) bitCount += fields[at] & 31
  const output = Buffer.allocUnsafe(2 + ((bitCount + 7) >> 3) + 4)
  let offset = output.writeUInt16BE(ZLIB_HEADER)
  for (let at = 0, pending = 0, pendingCount = 0; at < fields.length; at++) {
    pending |= (fields[at] >> 5) << pendingCount
    pendingCount += fields[at] & 31
    // All that may be pending is written each time, since the processor could not predict a loop.
    output[offset] = pending
    output[offset + 1] = pending >> 8
    output[offset + 2] = pending >> 16
    offset += pendingCount >> 3
    pending >>= pendingCount & ~7
    pendingCount &= 7
  }
  output.writeUInt32BE(adler32(bytes), output.length - 4)
  return output
}
