import { linkSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { create } from 'tar'
import { expect, test } from 'vitest'
import { sum } from '../../../core/base/arrays'
import { optionalSeries, tableOf } from '../../../core/data/table'
import { openSource } from '../../../core/io'
import type { Trace } from '../../../core/io/format'
import { dataFile, hasData, scratch } from '../../support/files'

const read = async (path: string) => ((await openSource(path)).content as Trace).table

function pack(files: Record<string, string>, gzip = true) {
  const file = join(scratch(), 'day.tgz')
  create({ file, cwd: scratch(files), gzip, sync: true }, Object.keys(files))
  return file
}

const FILES = { b: '1\n2\n', a_1: '\uFEFF3\r\n4\r\n\r\n', Z: ' 5\n6.5', '.DS_Store': 'x', '._b': 'x' }
const TABLE = tableOf([
  { name: 'Z', utilisation: [5, 6.5] },
  { name: 'a_1', utilisation: [3, 4] },
  { name: 'b', utilisation: [1, 2] },
])

test('a folder and its archive give the VMs in byte order of their names, without hidden files', async () => {
  const inFolder = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`./day/${name}`, text]))
  for (const path of [scratch(FILES), pack(FILES), pack(inFolder), pack(inFolder, false)])
    expect(await read(path)).toEqual(TABLE)
})

test.each([
  [{ a: '1\n2', b: '1\n101' }, /b, line 2: a sample must be a percentage from 0 to 100, not "101"/],
  [{ a: '1', b: '1\n2', c: '3\n4' }, /a: it has 1 sample, and the other files have 2/],
  [{ 'monday/a': '1' }, /holds no files; choose one day's folder/],
  [{ a: '' }, /its files are empty/],
])('a bad folder is refused with its cause: %j', async (files, message) => {
  await expect(read(scratch(files))).rejects.toThrow(message)
})

test('an archive of several days is refused', async () => {
  await expect(read(pack({ 'monday/a': '1', 'tuesday/a': '2' }))).rejects.toThrow(/2 folders/)
})

// Each file takes a header and a block, of 512 bytes each.
test.each([300, 513, 1024, 1100, 1536, 2048])('an archive that is cut at byte %i is refused', async (length) => {
  const cut = readFileSync(pack({ a: '1', b: '2' }, false)).subarray(0, length)
  await expect(read(join(scratch({ 'cut.tar': cut }), 'cut.tar'))).rejects.toThrow(
    /broken tar archive: it is cut short/,
  )
})

function packLinks(name: string, text: string, linkCount: number) {
  const [cwd, file] = [scratch({ [name]: text }), join(scratch(), 'day.tar')]
  const links = Array.from({ length: linkCount }, (_, at) => `link ${at}`)
  for (const link of links) linkSync(join(cwd, name), join(cwd, link))
  create({ file, cwd, sync: true }, [name, ...links])
  return file
}

test('a hard link is a VM of its own, and counts towards the limit', async () => {
  for (const name of ['a', 'a'.repeat(150)])
    expect(await read(packLinks(name, '7', 1))).toEqual(await read(scratch({ [name]: '7', 'link 0': '7' })))
  await expect(read(packLinks('a', '7\n'.repeat(2 ** 21), 100))).rejects.toThrow(/exceed the limit of 400 MB/)
})

test('a file that was appended again replaces its earlier self', async () => {
  const [first, appended] = [pack({ a: '1', b: '2' }, false), pack({ a: '3' }, false)].map((file) => readFileSync(file))
  const archive = join(scratch({ 'day.tar': Buffer.concat([first.subarray(0, 2048), appended]) }), 'day.tar')
  expect(await read(archive)).toEqual(await read(scratch({ a: '3', b: '2' })))
})

test('files stay apart whose names differ only in a letter of Latin-1', async () => {
  const archive = readFileSync(pack({ zzy: '1', zzz: '2' }, false))
  // These names have the same sums of bytes as those that they replace, so the checksums hold.
  archive.write('äDE', 0, 'latin1')
  archive.write('åDE', 1024, 'latin1')
  expect((await read(join(scratch({ 'day.tar': archive }), 'day.tar'))).rowCount).toBe(2)
})

test('long and foreign names are read whole, and a damaged header is refused', async () => {
  const names = ['größe', 'x'.repeat(150), 'y']
  const archive = pack(Object.fromEntries(names.map((name) => [`${'d'.repeat(120)}/${name}`, '1'])), false)
  expect((await read(archive)).columns.name).toEqual(names)
  const damaged = readFileSync(pack({ a: '1', b: '2' }, false)).fill('c', 1024, 1025)
  await expect(read(join(scratch({ 'a.tar': damaged }), 'a.tar'))).rejects.toThrow(/header at byte 1024 is damaged/)
})

test.skipIf(!hasData).each([
  ['20110303', 1052, 3730979],
  ['20110322', 1516, 4044554],
])('the real day %s has %i VMs whose samples add up to %i', async (day, vmCount, total) => {
  const table = await read(dataFile(`planetlab/${day}.tar.gz`))
  const { width, values } = optionalSeries(table, 'utilisation')!
  expect([table.rowCount, width, sum(values)]).toEqual([vmCount, 288, total])
})
