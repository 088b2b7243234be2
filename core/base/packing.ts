import { deflateSync, inflateSync } from 'node:zlib'
import { sha256 } from './codec'

// Setting up zlib's default 256 KB of tables takes longer than packing a small workload.
const SMALL_BYTES = 2048
const SMALL_OPTIONS = { level: 1, windowBits: 11, memLevel: 5, chunkSize: SMALL_BYTES }

/** A value as an archive stores it. */
export interface PackedBlob {
  /** Of its canonical bytes. */
  hash: string
  zlib: Uint8Array
}

export function compress(bytes: Uint8Array): Buffer {
  return deflateSync(bytes, bytes.length <= SMALL_BYTES ? SMALL_OPTIONS : { level: 1 })
}

export function pack(bytes: Uint8Array): PackedBlob {
  return { hash: sha256(bytes), zlib: compress(bytes) }
}

/** Throws unless the bytes have their hash. */
export function unpack({ hash, zlib }: PackedBlob): Uint8Array {
  const bytes = inflateSync(zlib, zlib.length <= SMALL_BYTES ? { chunkSize: SMALL_BYTES } : {})
  if (sha256(bytes) !== hash) throw new Error('wrong hash')
  return bytes
}
