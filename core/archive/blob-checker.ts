import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { InputError } from '../base/errors'
import type { BlobParcel } from './blob-checker-thread'
import threadSource from './blob-checker-thread?bundle'

const PARCEL_BYTES = 1024 * 1024

/** Checks blobs against their hashes in another thread, since unpacking them takes as long as copying their runs. */
export class BlobChecker {
  readonly #thread = new Worker(threadSource, { eval: true, execArgv: [] })
  readonly #answer = once(this.#thread, 'message')

  /** `blobs` are each a hash and its compressed bytes, from the archive `file`. */
  add(file: string, blobs: [hash: Uint8Array, zlib: Uint8Array][]): void {
    const parts: Uint8Array[] = []
    let byteCount = 0
    const send = (): void => {
      const parcel: BlobParcel = { file, lengths: parts.map(({ length }) => length), bytes: Buffer.concat(parts) }
      this.#thread.postMessage(parcel)
      parts.length = byteCount = 0
    }
    for (const [hash, zlib] of blobs) {
      parts.push(hash, zlib)
      if ((byteCount += zlib.length) > PARCEL_BYTES) send()
    }
    send()
  }

  /** Ends the thread, and refuses the first file that had a damaged blob. */
  async finish(): Promise<void> {
    this.#thread.postMessage(undefined)
    const [file] = await this.#answer
    if (file !== undefined) throw new InputError({ file, message: 'a stored item of the archive is damaged or edited' })
  }
}
