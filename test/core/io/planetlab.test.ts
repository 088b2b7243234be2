import { readFileSync } from 'node:fs'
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

test('an archive of several days, or one that is cut short, is refused', async () => {
  await expect(read(pack({ 'monday/a': '1', 'tuesday/a': '2' }))).rejects.toThrow(/2 folders/)
  const cut = readFileSync(pack({ a: '1\n'.repeat(900) }, false)).subarray(0, 1024)
  await expect(read(join(scratch({ 'cut.tar': cut }), 'cut.tar'))).rejects.toThrow(/broken tar archive/)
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
