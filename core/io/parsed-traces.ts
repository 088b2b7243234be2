// Large traces are kept on disk as they were parsed. An entry's key is made of all that the result depends on: the
// file's bytes and path, the chosen format, and the readers' own code.
import { createHash } from 'node:crypto'
import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import readersHash from 'virtual:readers-hash'
import { getOrAdd, sum } from '../base/arrays'
import { hashOf } from '../base/codec'
import { LIMITS } from '../base/limits'
import type { Column, Series } from '../data/table'
import { DiskCache } from './disk-cache'
import { filesIn } from './folder'
import type { Content, FileFormat, Trace } from './format'

const CACHE_BYTES = 500 * 1024 * 1024
/** A smaller file is parsed about as fast as an entry is found. */
const SMALLEST_BYTES = 100 * 1024

export interface Parsed {
  format: Pick<FileFormat, 'id' | 'name'>
  content: Content
}

/** A log is told by its jobs, whoever submitted them. */
function identifying({ kind, table }: Trace): object {
  if (table.linked) return table
  return kind === 'jobs' ? { ...table.columns, user: undefined, group: undefined } : table.columns
}

const identities = new WeakMap<Trace, string>()

/** The same for a trace's numbers under any name. */
export function traceIdentity(trace: Trace): string {
  return getOrAdd(identities, trace, () => hashOf(identifying(trace)))
}

/** Most columns hold small whole numbers. With fewer bytes for each, an entry is quicker to read and to check. */
type Numbers = Uint8Array | Int32Array | Float64Array

function narrowed(values: Float64Array): Numbers {
  const bytesOf = (array: Float64Array): Buffer => Buffer.from(array.buffer, array.byteOffset, array.byteLength)
  for (const Type of [Uint8Array, Int32Array]) {
    const narrow = new Type(values)
    if (bytesOf(new Float64Array(narrow)).equals(bytesOf(values))) return narrow
  }
  return values
}

/** A column of text has each text once. A log names a few users a million times, and strings are slow to load. */
interface KeptColumn {
  values: Numbers
  texts?: string[]
  series?: Omit<Series, 'values'>
}

function toKept(column: Column): KeptColumn {
  if (!Array.isArray(column)) {
    if (!('width' in column)) return { values: narrowed(column) }
    const { values, ...series } = column
    return { values: narrowed(values), series }
  }
  const places = new Map<string, number>()
  const values = new Int32Array(column.length).map((_, row) => getOrAdd(places, column[row], () => places.size))
  return { values, texts: [...places.keys()] }
}

function fromKept({ values, texts, series }: KeptColumn): Column {
  if (!texts) {
    const wide = values instanceof Float64Array ? values : new Float64Array(values)
    return series ? { ...series, values: wide } : wide
  }
  const column = new Array<string>(values.length)
  for (let row = 0; row < values.length; row++) column[row] = texts[values[row]]
  return column
}

interface Entry extends Parsed {
  /** Without its main table's columns. */
  content: Trace
  columns: [string, KeptColumn][]
  identity: string
}

function toEntry(format: Parsed['format'], trace: Trace): Entry {
  return {
    format,
    content: { ...trace, table: { ...trace.table, columns: {} } },
    columns: Object.entries(trace.table.columns).map(([key, column]) => [key, toKept(column)]),
    identity: traceIdentity(trace),
  }
}

function fromEntry({ format, content, columns, identity }: Entry): Parsed {
  content.table.columns = Object.fromEntries(columns.map(([key, kept]) => [key, fromKept(kept)]))
  identities.set(content, identity)
  return { format, content }
}

function hashOfFile(path: string, piece: Buffer): string {
  const [hash, file] = [createHash('sha256'), openSync(path, 'r')]
  try {
    for (let length; (length = readSync(file, piece));) hash.update(piece.subarray(0, length))
    return hash.digest('hex')
  } finally {
    closeSync(file)
  }
}

/** Undefined for what is not kept: a small file, a pipe, and what the readers must refuse in their own words. */
function keyOf(path: string, format: string | undefined): string | undefined {
  try {
    const own = statSync(path)
    const files = own.isDirectory() ? filesIn(path) : own.isFile() ? [{ name: '', stats: own }] : []
    const bytes = sum(files.map(({ stats }) => stats.size))
    if (bytes < SMALLEST_BYTES || bytes > LIMITS.fileBytes) return undefined
    const piece = Buffer.allocUnsafe(256 * 1024)
    const contents = files.map(({ name }) => [name, hashOfFile(name ? join(path, name) : path, piece)])
    return hashOf([readersHash, process.versions, path, format, contents])
  } catch {
    return undefined
  }
}

/** What `parse` gives, or gave before. It is kept only if `isUnchanged` says that the file stood still meanwhile. */
export async function parsedOnce(
  path: string,
  format: string | undefined,
  parse: () => Promise<Parsed>,
  isUnchanged: () => boolean,
): Promise<Parsed> {
  const root = process.env.SCHEDLAB_CACHE || envPaths('schedlab', { suffix: '' }).cache
  const key = root !== 'off' && keyOf(path, format)
  if (!key) return parse()
  const cache = new DiskCache<Entry>(join(root, 'traces'), CACHE_BYTES)
  const kept = cache.get(key)
  if (kept) return fromEntry(kept)
  const parsed = await parse()
  const { content } = parsed
  // Some file systems keep coarse times, so the bytes are compared too.
  if ('kind' in content && isUnchanged() && keyOf(path, format) === key) cache.set(key, toEntry(parsed.format, content))
  return parsed
}
