import { join, posix } from 'node:path'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { groupBy } from '../../base/arrays'
import { InputError, type InputIssue } from '../../base/errors'
import { countOf } from '../../base/format'
import { plainNumber } from '../../base/numbers'
import { folderEntries, isCollection } from '../folder'
import type { FileFormat } from '../format'

const [LINE_FEED, RETURN, ZERO] = [10, 13, 48]

/** The published files hold only whole percentages, which are several times quicker to read from the bytes. */
function wholePercentages(bytes: Buffer): Uint8Array | undefined {
  const percentages = Buffer.allocUnsafe(Math.ceil(bytes.length / 2))
  let count = 0
  let percent = -1
  for (let at = 0; at <= bytes.length; at++) {
    const byte = at < bytes.length ? bytes[at] : LINE_FEED
    if (byte === LINE_FEED || byte === RETURN) {
      if (percent >= 0) percentages[count++] = percent
      percent = -1
    } else {
      percent = 10 * Math.max(0, percent) + byte - ZERO
      if (byte < ZERO || byte > ZERO + 9 || percent > 100) return undefined
    }
  }
  return percentages.subarray(0, count)
}

/** Stops at the file's first bad line, since a stray file would otherwise drown the other messages. */
function readPercentages(file: string, bytes: Buffer, issues: InputIssue[]): number[] {
  const percentages: number[] = []
  const lines = legacyHookDecode(bytes).split(/\r\n?|\n/)
  for (let index = 0; index < lines.length; index++) {
    const text = lines[index].trim()
    if (!text) continue
    // Adding 0 turns -0 into 0, which has another hash.
    const percent = plainNumber(text) + 0
    if (!(percent >= 0 && percent <= 100)) {
      const message = `a sample must be a percentage from 0 to 100, not "${text.slice(0, 40)}"`
      issues.push({ file, line: index + 1, message })
      break
    }
    percentages.push(percent)
  }
  return percentages
}

/** One file for each VM, with one CPU percentage on each line, five minutes apart. */
export default {
  id: 'planetlab',
  name: 'PlanetLab day',
  description: 'The utilisation of VMs over a day: a folder or tar archive with a file for each.',
  vagueness: 1,
  detect: isCollection,
  read(file) {
    const entries = folderEntries(file)
    if (entries.length === 0) throw file.error("it holds no files; choose one day's folder, with a file for each VM")
    const folderCount = new Set(entries.map(({ path }) => posix.dirname(path))).size
    if (folderCount > 1) throw file.error(`it holds ${folderCount} folders; pack each day by itself`)

    const issues: InputIssue[] = []
    const traces = entries.map(({ path, bytes }) => ({
      path,
      percentages: wholePercentages(bytes) ?? readPercentages(join(file.path, path), bytes, issues),
    }))
    if (issues.length > 0) throw new InputError(issues)
    const byLength = groupBy(traces, ({ percentages }) => percentages.length)
    const [[width], ...unusual] = [...byLength].sort((a, b) => b[1].length - a[1].length || b[0] - a[0])
    for (const [length, group] of unusual) {
      const message = `it has ${countOf(length, 'sample')}, and the other files have ${width}`
      for (const { path } of group) issues.push({ file: join(file.path, path), message })
    }
    if (issues.length > 0) throw new InputError(issues)
    if (width === 0) throw file.error('its files are empty')

    const values = new Float64Array(traces.length * width)
    traces.forEach(({ percentages }, vm) => values.set(percentages, vm * width))
    const columns = { name: entries.map(({ path }) => posix.basename(path)), utilisation: { width, values } }
    return { kind: 'utilisation', table: { rowCount: traces.length, columns }, skipped: [] }
  },
} satisfies FileFormat
