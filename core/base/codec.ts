import { createHash, hash } from 'node:crypto'

const ARRAY_TYPES = { Float64Array, Int32Array, Uint8Array }
type ArrayType = keyof typeof ARRAY_TYPES

const SMALL_BYTES = 4096

interface ArrayMarker {
  $array: ArrayType
  length: number
}

function header(value: unknown, arrays: Uint8Array[]): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null'
  if (ArrayBuffer.isView(value)) {
    const { length, [Symbol.toStringTag]: type } = value as Float64Array
    if (!(type in ARRAY_TYPES)) throw new TypeError(`${type} cannot be stored`)
    arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))
    return `{"$array":"${type}","length":${length}}`
  }
  if (Array.isArray(value)) return `[${value.map((item) => header(item, arrays)).join()}]`
  let text = ''
  for (const key of Object.keys(value).sort()) {
    const field = (value as Record<string, unknown>)[key]
    if (field !== undefined) text += `${text && ','}${JSON.stringify(key)}:${header(field, arrays)}`
  }
  return `{${text}}`
}

/** What `encode` joins. */
export function encodedParts(value: unknown): Uint8Array[] {
  const arrays: Uint8Array[] = []
  return [Buffer.from(`${header(value, arrays)}\n`), ...arrays]
}

/**
 * The canonical bytes of plain data: one line of JSON with sorted keys, then the little-endian contents of its typed
 * arrays in the order of their markers. Undefined fields are left out, so adding an optional field to a problem
 * changes no existing hash. Infinity and NaN survive only inside typed arrays.
 */
export function encode(value: unknown): Uint8Array {
  return Buffer.concat(encodedParts(value))
}

export function decode<Value>(bytes: Uint8Array): Value {
  let offset = bytes.indexOf(0x0a) + 1
  const revive = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value)) return value.map(revive)
    const { $array: type, length } = value as ArrayMarker
    if (!Object.hasOwn(ARRAY_TYPES, type)) {
      // In the text's order, which a parsed object loses when its keys look like numbers.
      const fields = value as Record<string, unknown>
      for (const key of Object.keys(fields).sort()) fields[key] = revive(fields[key])
      return fields
    }
    const array = new ARRAY_TYPES[type](length)
    new Uint8Array(array.buffer).set(bytes.subarray(offset, (offset += array.byteLength)))
    return array
  }
  return revive(JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)))) as Value
}

export function sha256(...chunks: (Uint8Array | string)[]): string {
  // The one-step form is several times quicker on small inputs.
  if (chunks.length === 1) return hash('sha256', chunks[0])
  return chunks.reduce((partial, chunk) => partial.update(chunk), createHash('sha256')).digest('hex')
}

/** The SHA-256 of `encode(value)`. */
export function hashOf(value: unknown): string {
  const chunks = encodedParts(value)
  return chunks.every(({ length }) => length < SMALL_BYTES) ? sha256(Buffer.concat(chunks)) : sha256(...chunks)
}
