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

function plainFiles(archive: Buffer): FolderEntry[] {
  const files: FolderEntry[] = []
  /** What earlier headers said of the next entry. */
  let extended: Pax | undefined
  for (let at = 0, blankCount = 0; at + BLOCK_BYTES <= archive.length && blankCount < 2;) {
    const { nullBlock, cksumValid, type, path = '', size = 0 } = new Header(archive, at, extended)
    at += BLOCK_BYTES
    blankCount = nullBlock ? blankCount + 1 : 0
    if (nullBlock) continue
    if (!cksumValid || !path) throw new Error(`the header at byte ${at - BLOCK_BYTES} is damaged`)
    const bytes = archive.subarray(at, at + size)
    at += BLOCK_BYTES * Math.ceil(size / BLOCK_BYTES)
    if (at > archive.length) throw new Error('it is cut short')
    if (type === 'ExtendedHeader' || type === 'OldExtendedHeader') extended = Pax.parse(bytes.toString(), extended)
    else if (type === 'NextFileHasLongPath' || type === 'OldGnuLongPath')
      extended = new Pax({ ...extended, path: bytes.toString().replace(/\0.*/s, '') })
    else if (type !== 'NextFileHasLongLinkpath' && type !== 'GlobalExtendedHeader') {
      if (type === 'File') files.push({ path: extended?.path ?? path, bytes })
      extended = undefined
    }
  }
  return files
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
