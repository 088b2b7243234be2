import { deflateSync, inflateSync } from 'node:zlib'
import { sha256 } from './codec'
import { MAX_QUICK_BYTES, quickDeflate } from './quick-deflate'

// Setting up zlib's default 256 KB of tables takes longer than packing a small workload.
const SMALL_BYTES = 2048
const SMALL_OPTIONS = { level: 1, windowBits: 11, memLevel: 5, chunkSize: SMALL_BYTES }
const MAX_QUICK_TEXT_BYTES = 256

/** A value as an archive stores it. */
export interface PackedBlob {
  /** Of its canonical bytes. */
  hash: string
  zlib: Uint8Array
}

export function compress(bytes: Uint8Array): Buffer {
  // Text, which is the first line, gains much from zlib's own codes.
  if (bytes.length <= MAX_QUICK_BYTES && bytes.indexOf(0x0a) <= MAX_QUICK_TEXT_BYTES) return quickDeflate(bytes)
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
