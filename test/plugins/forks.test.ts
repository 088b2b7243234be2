import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { PluginSource } from '../../core/runtime/protocol'
import { newPluginSource } from '../../core/studio/scaffold'
import { scratch } from '../support/files'
import { runOn, workbench } from '../support/workbench'
import { problemOf } from './mapping/problems'

const problem = problemOf({ lengths: [9, 2, 7, 4, 4, 11], mips: [1, 2] })
const hashOf = async (scheduler: string) => (await runOn('mapping', problem, scheduler)).hash

test.each([
  ['mapping', 'min-min'],
  ['mapping', 'execution-min-min'],
  ['mapping', 'max-min'],
  ['mapping', 'rasa'],
  ['mapping', 'sufferage'],
  ['batch', 'min-min'],
  ['batch', 'max-min'],
])('a fork of %s %s holds the plain loop, and declares what the built-in does', async (model, fork) => {
  const { entry, files } = await newPluginSource(workbench.library, { id: 'mine', model, fork })
  expect(Object.keys(files).filter((path) => path !== 'parts/citations.ts')).toEqual(['mine.ts'])
  expect(files[entry]).toContain('while (unplaced.length > 0)')
  const { manifest } = await workbench.library.load(entry, (path) => files[path])
  const builtIn = await workbench.library.byId(model, fork)
  expect(manifest).toEqual({ ...builtIn.manifest, id: 'mine', name: 'Mine', aliases: [] })
})

test.each(['min-min', 'max-min', 'dls', 'etf'])('a fork of workflows %s holds the plain loop', async (fork) => {
  const { entry, files } = await newPluginSource(workbench.library, { id: 'mine', model: 'workflows', fork })
  expect(files[entry]).toContain('new ReadyList(problem)')
  const { manifest } = await workbench.library.load(entry, (path) => files[path])
  const builtIn = await workbench.library.byId('workflows', fork)
  expect(manifest).toEqual({ ...builtIn.manifest, id: 'mine', name: 'Mine' })
})

test("an edit to Min-Min's rule counts, even in a copy that keeps the built-in's id", async () => {
  const { entry, files } = await workbench.library.sourceToFork('mapping', 'min-min')
  const copy = (text: string) => join(scratch({ ...files, [entry]: text }), entry)
  const latestFirst = files[entry].replace('finish: Infinity', 'finish: 0').replace('< next.finish', '> next.finish')
  const [minMin, maxMin] = [await hashOf('min-min'), await hashOf('max-min')]
  expect(minMin).not.toBe(maxMin)
  expect([await hashOf(copy(files[entry])), await hashOf(copy(latestFirst))]).toEqual([minMin, maxMin])
})

test('no fork inherits the promise takesFirst, which an edit to its rule would break', async () => {
  for (const { manifest } of await workbench.library.catalogue('mapping')) {
    const { entry, files } = await workbench.library.sourceToFork('mapping', manifest.id)
    expect(files[entry], manifest.id).not.toContain('takesFirst')
  }
})

test('the plain forms are not schedulers of their own', async () => {
  const ids = (await workbench.library.catalogue('mapping')).map(({ manifest }) => manifest.id)
  expect(ids.filter((id) => id === 'min-min')).toHaveLength(1)
  await expect(workbench.library.byId('mapping', 'min-min.fork')).rejects.toThrow('unknown')
})

test("no built-in imports another, whose copy in a fork's folder would be listed a second time", async () => {
  const holdsTwo = ({ files }: PluginSource) =>
    Object.values(files).filter((text) => /^export default/m.test(text)).length > 1
  const sources = (await workbench.library.catalogue()).map(({ source }) => source)
  expect(sources.filter(holdsTwo).map(({ entry }) => entry)).toEqual([])
})
