import { InputError } from '../base/errors'
import { decode, encode, sha256 } from '../base/codec'
import type { MemoryDatabase } from './database'
import { compress, type PackedBlob, unpack } from '../base/packing'

export interface NewBlob extends PackedBlob {
  id: number
}

/** Inputs, sources and schedules: compressed, and stored once by the hash of their canonical bytes. */
export class BlobStore {
  readonly #database: MemoryDatabase
  readonly #idsByValue = new WeakMap<object, number>()
  readonly #added: NewBlob[] = []

  constructor(database: MemoryDatabase) {
    this.#database = database
  }

  /** Pass `packed` if a worker has prepared the value. */
  put(value: object, packed?: PackedBlob): number {
    const id = this.#idsByValue.get(value) ?? (packed ? this.#putPacked(packed) : this.putEncoded(encode(value)))
    this.#idsByValue.set(value, id)
    return id
  }

  putEncoded(bytes: Uint8Array): number {
    const hash = sha256(bytes)
    return this.#idOf(hash) ?? this.#putPacked({ hash, zlib: compress(bytes) })
  }

  /** The blobs that were added since the last call. */
  takeAdded(): NewBlob[] {
    return this.#added.splice(0)
  }

  #idOf(hash: string): number | undefined {
    return this.#database.value<number>('SELECT id FROM blobs WHERE hash = unhex(?)', [hash])
  }

  #putPacked({ hash, zlib }: PackedBlob): number {
    const sql = 'INSERT OR IGNORE INTO blobs (hash, zlib) VALUES (unhex(?), ?)'
    const id = this.#database.insert(sql, [hash, zlib])
    if (id !== undefined) this.#added.push({ id, hash, zlib })
    return id ?? (this.#idOf(hash) as number)
  }

  /** Refuses content that no longer matches its hash. */
  get<Value extends object>(id: number): Value {
    const [row] = this.#database.all<PackedBlob>('SELECT lower(hex(hash)) AS hash, zlib FROM blobs WHERE id = ?', [id])
    try {
      const value = decode<Value>(unpack(row))
      this.#idsByValue.set(value, id)
      return value
    } catch {
      throw new InputError(`stored item ${id} of the archive is missing, damaged or edited`)
    }
  }
}
