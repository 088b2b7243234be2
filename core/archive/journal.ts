// The runs that finished since an archive was last saved whole, in a file beside it. Each line is JSON: first a heading,
// then one run, or a batch of runs whose bytes follow the line. The heading names the save that the runs follow, so they
// never apply to another file.
import { closeSync, existsSync, fdatasync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import { z } from 'zod'
import { sum } from '../base/arrays'
import { decode, encodedParts } from '../base/codec'
import { createLike, ifPossible, targetOf } from '../io/replace-file'
import { asInputError } from '../io/source-file'
import type { NewBlob } from './blobs'
import type { MemoryDatabase, SqlValue } from './database'
import { insertResultSql, type RunCounts } from './result-row'
import { insertBatch, type RowBatch } from './row-batch'
import { INSERT_TRIAL } from './trials'

/** A line outlives its process as soon as it is written. This is how long it takes to outlive a power cut too. */
const FLUSH_DELAY_MS = 1000
const NEWLINE = 0x0a
const OPEN_BRACE = 0x7b

const headingSchema = z.object({ saveId: z.string(), columns: z.array(z.string().regex(/^\w+$/)) })
type Heading = z.output<typeof headingSchema>

type JournalTable = 'results' | 'trials'
type JournalBlob = [id: number, hash: string, zlib: string]

/** One row or batch, the blobs that were added before it (in base 64), and the archive's counts with it. */
type Entry = [row: SqlValue[], blobs: JournalBlob[], counts: RunCounts, table: JournalTable] | BatchEntry
type BatchEntry = [batch: { byteCount: number; checksum: number }, blobs: JournalBlob[], counts: RunCounts]

export interface Journal extends Heading {
  /** The bytes of a batch are empty after the line of a row. */
  entries: { line: Buffer; batch: Buffer }[]
}

export const journalPath = (archive: string): string => `${targetOf(archive)}.journal`

/** Changes whenever the archive or its journal does. */
export function stampOf(archive: string): string {
  const stats = asInputError(archive, () =>
    [archive, journalPath(archive)].map((path) => statSync(path, { throwIfNoEntry: false })),
  )
  return stats.map((one) => `${one?.size}/${one?.mtimeMs}`).join()
}

function parsed<Value>(line: Buffer | undefined): Value | undefined {
  try {
    return JSON.parse(String(line))
  } catch {
    return undefined
  }
}

/** Read this before the archive: a save that comes between the two then holds all of its runs. */
export function readJournal(archive: string): Journal | undefined {
  const path = asInputError(archive, () => journalPath(archive))
  const bytes = asInputError(path, () => {
    try {
      return existsSync(path) ? readFileSync(path) : undefined
    } catch (error) {
      // A save may remove it at any moment.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
      return undefined
    }
  })
  if (!bytes) return undefined
  const entries: Journal['entries'] = []
  // What follows the last whole entry was cut off by a crash, or is being written.
  for (let start = 0, end; (end = bytes.indexOf(NEWLINE, start)) >= 0;) {
    const line = bytes.subarray(start, end)
    const batchBytes = line[1] === OPEN_BRACE ? (parsed<BatchEntry>(line)?.[0]?.byteCount ?? 0) >>> 0 : 0
    start = end + 1 + batchBytes
    if (start <= bytes.length) entries.push({ line, batch: bytes.subarray(end + 1, start) })
  }
  const { data: heading } = headingSchema.safeParse(parsed(entries.shift()?.line))
  return heading && { ...heading, entries }
}

/** The archive's counts with the journal's runs, if it has any that follow this save. */
export function countsWith(journal: Journal | undefined, saveId: unknown): RunCounts | undefined {
  return journal && journal.saveId === saveId ? parsed<Entry>(journal.entries.at(-1)?.line)?.[2] : undefined
}

/** Adds the journal's runs to the archive in memory, if they follow its last save. */
export function applyJournal(database: MemoryDatabase, { saveId, columns, entries }: Journal): void {
  if (database.value(`SELECT json ->> 'saveId' FROM summary`) !== saveId) return
  const insertSql = insertResultSql(columns, 'REPLACE')
  let counts: RunCounts | undefined
  for (const { line, batch } of entries) {
    const entry = parsed<Entry>(line)
    // A power cut can leave a hole, and the runs after it may need its blobs.
    if (!entry || (entry.length === 3 && entry[0].checksum !== crc32(batch))) break
    for (const [id, hash, zlib] of entry[1]) {
      database.run('INSERT INTO blobs VALUES (?, unhex(?), ?)', [id, hash, Buffer.from(zlib, 'base64')])
    }
    if (entry.length === 3) insertBatch(database, decode(batch))
    else database.run(entry[3] === 'trials' ? INSERT_TRIAL : insertSql, entry[0])
    counts = entry[2]
  }
  database.run('UPDATE summary SET json = json_patch(json, ?)', [JSON.stringify(counts ?? {})])
}

/** JSON has no infinity, but SQLite reads this text as one in a column of numbers. */
const storable = (cell: SqlValue): SqlValue => (cell === Infinity ? '9e999' : cell === -Infinity ? '-9e999' : cell)

const base64 = ({ buffer, byteOffset, length }: Uint8Array): string =>
  Buffer.from(buffer, byteOffset, length).toString('base64')

const journalBlobs = (blobs: NewBlob[]): JournalBlob[] => blobs.map(({ id, hash, zlib }) => [id, hash, base64(zlib)])

/** Follows one save. It writes at once rather than on a timer, which a busy thread would hold up. */
export class JournalWriter {
  readonly #archive: string
  readonly #heading: Heading
  #descriptor: number | undefined
  #flushTimer: NodeJS.Timeout | undefined

  /** Removes the journal that the save has made needless. The next one appears with its first run. */
  constructor(archive: string, heading: Heading) {
    this.#archive = archive
    this.#heading = heading
    ifPossible(() => rmSync(journalPath(archive), { force: true }))
  }

  /** Gives the number of bytes written. If it throws, the last line may be torn, so nothing more may be appended. */
  append(table: JournalTable, row: SqlValue[], blobs: NewBlob[], counts: RunCounts): number {
    return this.#write([row.map(storable), journalBlobs(blobs), counts, table])
  }

  appendBatch(batch: RowBatch, blobs: NewBlob[], counts: RunCounts): number {
    const parts = encodedParts(batch)
    const byteCount = sum(parts.map(({ length }) => length))
    const checksum = parts.reduce((partial, part) => (part.length > 0 ? crc32(part, partial) : partial), 0)
    return this.#write([{ byteCount, checksum }, journalBlobs(blobs), counts], parts) + byteCount
  }

  close(): void {
    clearTimeout(this.#flushTimer)
    ifPossible(() => this.#descriptor !== undefined && closeSync(this.#descriptor))
  }

  #write(entry: Entry, parts: Uint8Array[] = []): number {
    let text = `${JSON.stringify(entry)}\n`
    if (this.#descriptor === undefined) {
      this.#descriptor = createLike(journalPath(this.#archive), statSync(this.#archive))
      text = `${JSON.stringify(this.#heading)}\n${text}`
    }
    const descriptor = this.#descriptor
    for (const part of [text, ...parts]) writeFileSync(descriptor, part)
    this.#flushTimer ??= setTimeout(() => {
      fdatasync(descriptor, () => (this.#flushTimer = undefined))
    }, FLUSH_DELAY_MS).unref()
    return text.length
  }
}
