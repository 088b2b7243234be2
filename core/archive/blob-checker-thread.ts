// The thread of a `BlobChecker`. After the last parcel it names the first file that had a damaged blob, and ends.
import { parentPort } from 'node:worker_threads'
import { unpack } from '../base/packing'

/** Hashes and compressed bytes by turns. */
export interface BlobParcel {
  file: string
  lengths: number[]
  bytes: Uint8Array
}

function isWhole({ lengths, bytes }: BlobParcel): boolean {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  try {
    for (let at = 0, offset = 0; at < lengths.length; at += 2) {
      const hash = buffer.toString('hex', offset, (offset += lengths[at]))
      unpack({ hash, zlib: buffer.subarray(offset, (offset += lengths[at + 1])) })
    }
    return true
  } catch {
    return false
  }
}

let damagedFile: string | undefined

parentPort?.on('message', (parcel: BlobParcel | undefined) => {
  if (parcel) damagedFile ??= isWhole(parcel) ? undefined : parcel.file
  else {
    parentPort?.postMessage(damagedFile)
    parentPort?.close()
  }
})
