import { deflateSync, inflateSync } from 'node:zlib'
import { InputError } from '../common/errors'
import { decode, encode, sha256 } from './codec'
import type { MemoryDatabase } from './database'

// Setting up zlib's default 256 KB of tables takes longer than packing a small workload.
const SMALL_BYTES = 2048
const SMALL_OPTIONS = { level: 1, windowBits: 11, memLevel: 5, chunkSize: SMALL_BYTES }

/** Inputs, sources and schedules: compressed, and stored once by the hash of their canonical bytes. */
export class BlobStore {
  readonly #database: MemoryDatabase
  readonly #idsByValue = new WeakMap<object, number>()

  constructor(database: MemoryDatabase) {
    this.#database = database
  }

  put(value: object): number {
    const id = this.#idsByValue.get(value) ?? this.putEncoded(encode(value))
    this.#idsByValue.set(value, id)
    return id
  }

  putEncoded(bytes: Uint8Array): number {
    const hash = Buffer.from(sha256(bytes), 'hex')
    const known = this.#database.value<number>('SELECT id FROM blobs WHERE hash = ?', [hash])
    if (known !== undefined) return known
    this.#database.run('INSERT INTO blobs (hash, zlib) VALUES (?, ?)', [
      hash,
      deflateSync(bytes, bytes.length <= SMALL_BYTES ? SMALL_OPTIONS : { level: 1 }),
    ])
    return this.#database.value<number>('SELECT last_insert_rowid()') as number
  }

  /** Refuses content that no longer matches its hash. */
  get<Value extends object>(id: number): Value {
    const [row] = this.#database.all<{ hash: Uint8Array; zlib: Uint8Array }>(
      'SELECT hash, zlib FROM blobs WHERE id = ?',
      [id],
    )
    try {
      const bytes = inflateSync(row.zlib)
      if (sha256(bytes) !== Buffer.from(row.hash).toString('hex')) throw new Error('wrong hash')
      const value = decode<Value>(bytes)
      this.#idsByValue.set(value, id)
      return value
    } catch {
      throw new InputError(`stored item ${id} of the archive is missing, damaged or edited`)
    }
  }
}
