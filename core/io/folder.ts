// A folder of files, on disk or packed as a tar archive.
import { readdirSync, type Stats, statSync } from 'node:fs'
import { join } from 'node:path'
import { getOrAdd, sum } from '../base/arrays'
import { LIMITS } from '../base/limits'
import { asInputError, readBytes, SourceFile } from './source-file'
import { type FolderEntry, tarEntries } from './tar'
import { megabytes } from './unpack'

export type { FolderEntry }

/** What file managers leave behind. */
const CLUTTER = /(^|\/)(\.[^./][^/]*|__MACOSX|Thumbs\.db|desktop\.ini)(\/|$)/i
const TAR_MAGIC_OFFSET = 257

/** Whether it holds files. */
export const isCollection = (file: SourceFile): boolean => file.isFolder || file.startsWith('ustar', TAR_MAGIC_OFFSET)

function checkSize(folder: SourceFile, byteCounts: number[]): void {
  if (sum(byteCounts) > LIMITS.fileBytes)
    throw folder.error(`its files exceed the limit of ${megabytes(LIMITS.fileBytes)}`)
}

function archiveEntries(file: SourceFile): FolderEntry[] {
  const entries = tarEntries(file).filter(({ path }) => !CLUTTER.test(path))
  // With hard links, the files can be larger than their archive.
  checkSize(
    file,
    entries.map(({ bytes }) => bytes.length),
  )
  return entries
}

export function filesIn(folder: string): { name: string; stats: Stats }[] {
  return asInputError(folder, () =>
    readdirSync(folder)
      .filter((name) => !CLUTTER.test(name))
      .map((name) => ({ name, stats: statSync(join(folder, name)) }))
      .filter(({ stats }) => stats.isFile()),
  )
}

function diskEntries(folder: SourceFile): FolderEntry[] {
  const files = filesIn(folder.path)
  checkSize(
    folder,
    files.map(({ stats }) => stats.size),
  )
  return files.map(({ name }) => ({ path: name, bytes: readBytes(join(folder.path, name)) }))
}

/** Several formats look into one folder. */
const entriesByFile = new WeakMap<SourceFile, FolderEntry[]>()

function inByteOrder<Entry extends { path: string }>(entries: Entry[]): Entry[] {
  return entries
    .map((entry) => ({ entry, key: Buffer.from(entry.path) }))
    .sort((a, b) => Buffer.compare(a.key, b.key))
    .map(({ entry }) => entry)
}

/** The files of an archive, or those directly in a folder, in byte order of their names on every system. */
export function folderEntries(file: SourceFile): FolderEntry[] {
  if (!isCollection(file)) throw file.error('it is neither a folder nor a tar archive')
  return getOrAdd(entriesByFile, file, () => inByteOrder(file.isFolder ? diskEntries(file) : archiveEntries(file)))
}

/** A file by its whole path. Only one from an archive has its bytes at hand. */
type FolderFile = { path: string; bytes?: Buffer }

const listsByFile = new WeakMap<SourceFile, FolderFile[]>()

/** As `folderEntries`, for a reader that takes one file at a time. A folder may then be of any size. */
export function folderFiles(file: SourceFile): FolderFile[] {
  return getOrAdd(listsByFile, file, () => {
    const entries = file.isFolder
      ? inByteOrder(filesIn(file.path).map(({ name }) => ({ path: name })))
      : folderEntries(file)
    return entries.map((entry) => ({ ...entry, path: join(file.path, entry.path) }))
  })
}

export const loaded = ({ path, bytes }: FolderFile): SourceFile => new SourceFile(path, bytes ?? readBytes(path))
