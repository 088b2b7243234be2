import { copyFileSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { compare } from '../../../core/analysis/comparison'
import { mapFamilies } from '../../../core/analysis/evidence'
import { extend } from '../../../core/app/extend'
import { FORMAT_VERSION } from '../../../core/archive/migrations'
import { ArchiveReader } from '../../../core/archive/reader'
import { ArchiveWriter } from '../../../core/archive/writer'
import { labelOf, scenarioLabel } from '../../../core/experiment/axes'
import { buildInstance } from '../../../core/experiment/instance'
import { hashOf } from '../../../core/base/codec'
import { fixture, scratch } from '../../support/files'
import { workbench } from '../../support/workbench'
import { archiveOf, edited, STUDY, verified } from './support'

const FIXTURES = readdirSync(fixture('archives')).filter((name) => name.endsWith('.schedlab'))
const SWEEPS = fixture('archives/format-1-sweeps.schedlab')
const formatOf = (path: string) => readFileSync(path).readUInt32BE(60)

test('there is an archive of every format', () => {
  const formats = new Set(FIXTURES.map((name) => formatOf(fixture(`archives/${name}`))))
  expect([...formats]).toEqual(Array.from({ length: FORMAT_VERSION }, (_, at) => at + 1))
})

describe.each(FIXTURES)('%s', (name) => {
  const file = fixture(`archives/${name}`)

  test('replays, except where a revision of its model says why not', async () => {
    const { problems, runs } = await verified(file)
    const unexplained = runs.filter(({ verdict, causes }) => verdict !== 'identical' && causes[0]?.kind !== 'revision')
    expect([problems, unexplained]).toEqual([[], []])
    expect(runs.length).toBeGreaterThan(0)
  })

  test('has the axes that its labels were made from', async () => {
    const { scenarios, training } = (await ArchiveReader.read(file)).plan
    expect(scenarios.map(scenarioLabel)).toEqual(scenarios.map(({ label }) => label))
    for (const input of [...scenarios.map(({ workload }) => workload), ...(training?.workloads ?? [])]) {
      expect(labelOf(input)).toBe(input.label)
      expect(input.axes.length > 0).toBe(input.label !== input.name)
    }
  })

  test('is saved in the current format, with its runs and valid checksums', async () => {
    const copy = join(scratch(), name)
    copyFileSync(file, copy)
    await ArchiveWriter.annotate(copy, { notes: 'read' })
    const [before, after] = [await ArchiveReader.read(file), await ArchiveReader.read(copy)]
    expect([formatOf(copy), after.editedCases().size]).toEqual([FORMAT_VERSION, 0])
    expect(after.runs()).toEqual(before.runs())
    expect(after.plan).toEqual(before.plan)
  })
})

describe('from format 1', () => {
  test('names, values and units are recovered, even from a label that looks like a sweep', async () => {
    const { scenarios } = (await ArchiveReader.read(SWEEPS)).plan
    expect(scenarios[11]).toMatchObject({
      workload: { name: 'tail (n=10)', axes: [{ name: 'interArrival', value: 2, unit: 'min' }] },
      axes: [{ name: 'resumeCost', value: 30, unit: 's' }],
    })
  })

  test('a record has the settings that were stored, without those that the model has gained', async () => {
    const archive = await ArchiveReader.read(SWEEPS)
    expect(archive.allRuns().map((run) => run.record())).toEqual(archive.runs())
    expect(archive.runs()[0].settings).not.toEqual(archive.plan.scenarios[0].settings)
  })

  test('windows that overlap are one observation, and the others stay apart', async () => {
    const archive = await ArchiveReader.read(SWEEPS)
    const comparison = compare({ plan: archive.plan, runs: archive.allRuns() }, archive.model.metrics[0])
    // Jobs 1 to 26 in three windows, jobs 41 to 50, the tail in two conversions, and the generator; all in two settings.
    expect(mapFamilies(comparison.families, (family) => family.length)).toEqual([6, 2, 4, 2])
  })

  test('leases that stated no size keep the 360 nodes that they ran on', async () => {
    const archive = await ArchiveReader.read(SWEEPS)
    for (const { id, problemHash } of archive.runs()) {
      const { run, workload } = archive.storedRun(id)
      expect(workload.facts?.processors).toBe(360)
      expect(hashOf(buildInstance(archive.model, run.scenario, run.seed, workload).problem)).toBe(problemHash)
    }
  })

  test('a trained chain takes more repetitions, and keeps the runs that it has', async () => {
    const copy = join(scratch(), 'old.schedlab')
    copyFileSync(fixture('archives/format-1-online.schedlab'), copy)
    const before = (await ArchiveReader.read(copy)).runs()
    await extend(workbench, copy, { repetitions: 3 })
    const after = (await ArchiveReader.read(copy)).runs()
    // Settings that the model has gained since are written out at their defaults.
    expect([after.length, after.slice(0, 2)]).toMatchObject([3, before])
  })

  test('an edit made before the migration still shows', async () => {
    const archive = await ArchiveReader.read(
      await edited(SWEEPS, `UPDATE scenarios SET label = 'x' WHERE position = 3`),
    )
    expect([...archive.editedCases()]).toEqual([archive.plan.scenarios[3]])
  })
})

test('an archive is read and compared although its generator is gone', async () => {
  const sql = `UPDATE scenarios SET generator = 'retired' WHERE generator IS NOT NULL`
  const archive = await ArchiveReader.read(await edited(await archiveOf(STUDY), sql))
  const { plan, model } = archive
  expect(plan.scenarios[1].workload).toMatchObject({ generator: 'retired', axes: [{ name: 'tasks', value: 8 }] })
  expect(compare({ plan, runs: archive.allRuns() }, model.metrics[0]).observationCount).toBe(3)
})
