import { inflateSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { MAX_QUICK_BYTES, quickDeflate } from '../../../core/base/quick-deflate'
import { createStream } from '../../../core/base/streams'

const { random } = createStream(1, 'workload')
const noise = (length: number, values = 256) => Buffer.from(Array.from({ length }, () => Math.floor(random() * values)))
const lostIn = (inputs: Buffer[]) => inputs.filter((bytes) => !inflateSync(quickDeflate(bytes)).equals(bytes))

test('zlib unpacks what it packs, with matches of every length and distance', () => {
  const runs = Array.from({ length: 600 }, (_, length) => Buffer.alloc(length, length % 2 ? 0 : 255))
  const echoes = Array.from({ length: MAX_QUICK_BYTES - 6 }, (_, gap) => Buffer.alloc(gap + 7, noise(gap + 1)))
  const mixed = Array.from({ length: 256 }, (_, at) => noise(MAX_QUICK_BYTES - at, at + 1))
  expect(lostIn([...runs, ...echoes, ...mixed, Buffer.alloc(MAX_QUICK_BYTES, 255)])).toEqual([])
})

test('a hundred numbers of fifty sizes take less than half of their bytes', () => {
  const lengths = Float64Array.from(noise(100, 50), (size) => 15_000 + 2000 * size)
  expect(quickDeflate(new Uint8Array(lengths.buffer)).length).toBeLessThan(400)
})
