// The library's parser makes a stream of each entry, which takes twice as long as the rest of reading a PlanetLab day.
import { Header } from 'tar/header'
import { Pax } from 'tar/pax'
import { messageOf } from '../base/errors'
import type { SourceFile } from './source-file'

export interface FolderEntry {
  /** From the top of the folder or archive. */
  path: string
  bytes: Buffer
}

const BLOCK_BYTES = 512

/** What a header of this type adds to what is known of the next entry. Undefined if it is an entry itself. */
function extendedBy(type: Header['type'], bytes: Buffer, known: Pax | undefined): Pax | undefined {
  const name = (): string => bytes.toString().replace(/\0.*/s, '')
  if (type === 'ExtendedHeader' || type === 'OldExtendedHeader') return Pax.parse(bytes.toString(), known)
  if (type === 'NextFileHasLongPath' || type === 'OldGnuLongPath') return new Pax({ ...known, path: name() })
  if (type === 'NextFileHasLongLinkpath') return new Pax({ ...known, linkpath: name() })
  return type === 'GlobalExtendedHeader' ? new Pax({ ...known }) : undefined
}

/** As unpacking would leave them: a later file replaces one of its name, and a hard link is a copy. */
function plainFiles(archive: Buffer): FolderEntry[] {
  const files = new Map<string | number, FolderEntry>()
  let extended: Pax | undefined
  let blankCount = 0
  for (let at = 0; at + BLOCK_BYTES <= archive.length && blankCount < 2;) {
    const { nullBlock, cksumValid, type, path = '', linkpath = '', size = 0 } = new Header(archive, at, extended)
    at += BLOCK_BYTES
    blankCount = nullBlock ? blankCount + 1 : 0
    if (nullBlock) continue
    if (!cksumValid || !path) throw new Error(`the header at byte ${at - BLOCK_BYTES} is damaged`)
    const bytes = archive.subarray(at, at + size)
    at += BLOCK_BYTES * Math.ceil(size / BLOCK_BYTES)
    const name = extended?.path ?? path
    const content = type === 'Link' ? files.get(extended?.linkpath ?? linkpath)?.bytes : type === 'File' && bytes
    // Names that are not UTF-8 may only look the same.
    if (content) files.set(name.includes('\uFFFD') ? at : name, { path: name, bytes: content })
    extended = extendedBy(type, bytes, extended)
  }
  // Only the blank blocks at its end tell a whole archive from one that was cut between two files.
  if (blankCount === 0) throw new Error('it is cut short')
  return [...files.values()]
}

/** The plain files of a tar archive, in its order. They share its bytes. */
export function tarEntries(file: SourceFile): FolderEntry[] {
  const { bytes } = file
  try {
    return plainFiles(bytes)
  } catch (error) {
    throw file.error(`broken tar archive: ${messageOf(error)}`)
  }
}
