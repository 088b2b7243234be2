import * as fs from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { sha256 } from '../../../core/base/codec'
import { FORMATS } from '../../../core/io'
import { DiskCache } from '../../../core/io/disk-cache'
import { parsedOnce, traceIdentity } from '../../../core/io/parsed-traces'
import { SourceFile } from '../../../core/io/source-file'
import { scratch } from '../../support/files'

const [A, B, C] = ['a', 'b', 'c'].map((text) => sha256(text))
const isWindows = process.platform === 'win32'

describe('a disk cache', () => {
  function cacheWith(value: unknown, limitBytes = 10_000) {
    const folder = join(scratch(), 'cache')
    const cache = new DiskCache(folder, limitBytes)
    cache.set(A, value)
    return { cache, folder, entry: join(folder, A) }
  }

  test('gives back what JSON would change', () => {
    const value = { numbers: [Infinity, NaN, -0], column: Float64Array.of(1, 2, 3).subarray(1), absent: undefined }
    expect(cacheWith(value).cache.get(A)).toStrictEqual(value)
  })

  test('misses an entry with any byte changed, cut short, or under another key', () => {
    const { cache, folder, entry } = cacheWith({ column: Float64Array.of(1, 2) })
    const bytes = fs.readFileSync(entry)
    for (const at of bytes.keys()) {
      for (const damaged of [bytes.map((byte, place) => (place === at ? byte ^ 1 : byte)), bytes.subarray(0, at)]) {
        fs.writeFileSync(entry, damaged)
        expect(cache.get(A)).toBeUndefined()
      }
    }
    fs.writeFileSync(join(folder, B), bytes, { mode: 0o600 })
    expect(cache.get(B)).toBeUndefined()
  })

  test('keeps to its size by dropping the entry that was used longest ago, and no other file', () => {
    const { cache, folder } = cacheWith(new Uint8Array(4000))
    cache.set(B, new Uint8Array(4000))
    fs.writeFileSync(join(folder, 'notes.txt'), '')
    for (const [at, name] of ['notes.txt', A, B].entries()) fs.utimesSync(join(folder, name), at, at)
    cache.get(A)
    cache.set(C, new Uint8Array(4000))
    cache.set(B, new Uint8Array(10_000))
    expect(fs.readdirSync(folder).sort()).toEqual([A, C, 'notes.txt'].sort())
  })

  test.skipIf(isWindows)('is closed to other users, and leaves a folder alone that is open to them', () => {
    const { cache, folder, entry } = cacheWith('secret')
    expect([folder, entry].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o700, 0o600])
    fs.chmodSync(folder, 0o755)
    cache.set(B, 'secret')
    expect([cache.get(A), fs.readdirSync(folder)]).toEqual([undefined, [A]])
  })

  test('is only a miss where it cannot be written', () => {
    const cache = new DiskCache(join(scratch({ file: '' }), 'file/cache'), 10_000)
    cache.set(A, 1)
    expect(cache.get(A)).toBeUndefined()
  })
})

describe('a parsed trace', () => {
  afterEach(() => vi.unstubAllEnvs())

  const swf = (runTime: number) =>
    Array.from(
      { length: 3000 },
      (_, at) => `${at + 1} ${at} 0 ${at && runTime} 4${' -1'.repeat(6)} ${at % 7}${' -1'.repeat(6)}\n`,
    ).join('')

  function readerOf(files: Record<string, string>, name: string, id: string) {
    const [folder, cache] = [scratch(files), scratch()]
    vi.stubEnv('SCHEDLAB_CACHE', cache)
    const [path, format] = [join(folder, name), FORMATS.find((one) => one.id === id)!]
    const parse = vi.fn(async () => ({ format: { id, name }, content: await format.read(await SourceFile.open(path)) }))
    const read = async (asked?: string) => (await parsedOnce(path, asked, parse, () => true)).content as any
    return { folder, path, cache, parse, read }
  }

  test('comes back whole without being parsed, unless another format is chosen', async () => {
    const { parse, read } = readerOf({ 'a.swf': swf(50) }, 'a.swf', 'swf')
    const [first, second] = [await read(), await read()]
    expect(second).toStrictEqual(first)
    expect(new Set(second.table.columns.user).size).toBe(7)
    expect([second.skipped.length, traceIdentity(second)]).toEqual([1, traceIdentity({ ...first })])
    expect(parse).toHaveBeenCalledTimes(1)
    await read('swf')
    expect(parse).toHaveBeenCalledTimes(2)
  })

  test('keeps every bit of its numbers, in whatever width they are stored', async () => {
    const { path } = readerOf({ 'a.swf': swf(50) }, 'a.swf', 'swf')
    const columns = [0, -0, 255, 256, -1, 2 ** 31, 0.5, NaN].map((value) => Float64Array.of(1, value))
    const series = { width: 2, values: Float64Array.of(1, 2, 3), starts: Int32Array.of(0, 2, 3) }
    const content = { kind: 'jobs', table: { rowCount: 2, columns: { ...columns, series } }, skipped: [] }
    const parse = vi.fn(async () => structuredClone({ format: { id: 'swf', name: 'SWF' }, content }) as any)
    await parsedOnce(path, undefined, parse, () => true)
    expect((await parsedOnce(path, undefined, parse, () => true)).content).toEqual(content)
    expect(parse).toHaveBeenCalledTimes(1)
  })

  test('follows an edit that keeps the size and the time', async () => {
    const { path, read } = readerOf({ 'a.swf': swf(50) }, 'a.swf', 'swf')
    for (const runTime of [50, 60]) {
      fs.writeFileSync(path, swf(runTime))
      fs.utimesSync(path, 1, 1)
      expect((await read()).table.columns.runTime[0]).toBe(runTime)
    }
  })

  test('follows the contents and the names of the files in a folder', async () => {
    const { folder, read } = readerOf({ a: '10\n'.repeat(20_000), b: '20\n'.repeat(20_000) }, '.', 'planetlab')
    await read()
    fs.writeFileSync(join(folder, 'a'), '30\n'.repeat(20_000))
    expect((await read()).table.columns.utilisation.values[0]).toBe(30)
    fs.renameSync(join(folder, 'b'), join(folder, 'c'))
    expect((await read()).table.columns.name).toEqual(['a', 'c'])
  })

  test('is not kept if its file changed while it was read, or if the cache is off', async () => {
    const { path, cache, parse, read } = readerOf({ 'a.swf': swf(50) }, 'a.swf', 'swf')
    const parseNow = parse.getMockImplementation()!
    parse.mockImplementationOnce(() => (fs.writeFileSync(path, swf(60)), parseNow()))
    await read()
    expect(fs.readdirSync(cache)).toEqual([])
    vi.stubEnv('SCHEDLAB_CACHE', 'off')
    await read()
    await read()
    expect(parse).toHaveBeenCalledTimes(3)
  })
})
