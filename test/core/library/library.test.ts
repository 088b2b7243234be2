import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, expectTypeOf, test } from 'vitest'
import type { ExperimentInput } from '../../../core/experiment/spec'
import * as schedlab from '../../../core/library'
import { fixture, ROOT, scratch } from '../../support/files'

const workspace = scratch()
const [workload, fleet] = ['tasks', 'vms'].map((name) => fixture(`inputs/${name}-clean.csv`))
const STUDY = {
  model: 'mapping',
  workloads: [{ file: workload }],
  fleets: [{ file: fleet }],
  schedulers: [{ id: ['mct', 'rr'] }],
}
const MCT_SECONDS = 34.25025
let archive: string

beforeAll(async () => void ({ archive } = await schedlab.run(STUDY, { workspace, jobs: 1 })))

test('every command has a function', () => {
  const commands = readdirSync(join(ROOT, 'core/cli/commands')).map((file) => file.replace('.ts', ''))
  const names = commands.flatMap((name) => (name === 'plugin' ? ['newPlugin', 'checkPlugin', 'findLoss'] : name))
  expect(Object.keys(schedlab)).toEqual(expect.arrayContaining(names))
})

test('solve gives the schedule, and bad input rejects', async () => {
  const request = { workspace, model: 'mapping', workload, fleet, scheduler: 'mct' }
  const { metrics, schedule } = await schedlab.solve(request)
  expect(metrics.makespan).toBeCloseTo(MCT_SECONDS, 9)
  expect(schedule).toMatchObject({ assignment: [1, 1, 1, 0, 1] })
  await expect(schedlab.solve({ ...request, scheduler: 'mtc' })).rejects.toBeInstanceOf(schedlab.InputError)
})

test("the type of an experiment has the schema's keys", () => {
  expectTypeOf<schedlab.Experiment>().toExtend<ExperimentInput>()
  expectTypeOf<keyof schedlab.Experiment | '$schema'>().toEqualTypeOf<keyof ExperimentInput>()
  expectTypeOf<keyof schedlab.SchedulerEntry>().toEqualTypeOf<keyof ExperimentInput['schedulers'][number]>()
  expectTypeOf<keyof schedlab.Input | 'origin'>().toEqualTypeOf<keyof ExperimentInput['workloads'][number]>()
})

test('an archive is compared, exported, reported, extracted and verified', async () => {
  const folder = scratch()
  const { schedulers } = await schedlab.compare(archive, { workspace })
  expect(schedulers.map(({ variant }) => variant)).toEqual(['mct', 'rr'])
  expect(await schedlab.listExports(archive)).toContainEqual(expect.objectContaining({ id: 'runs' }))
  const table = await schedlab.export(archive, { table: 'runs', out: join(folder, 'runs.csv') })
  expect(readFileSync(table.file, 'utf8')).toContain(String(MCT_SECONDS))
  const page = await schedlab.report(archive, { out: join(folder, 'report.html') })
  expect(readFileSync(page.file, 'utf8')).toContain('<svg')
  expect((await schedlab.extract(archive, { out: join(folder, 'study') })).files).toContain(
    join(folder, 'study/plugins/mct/mct.ts'),
  )
  expect(await schedlab.verify(archive, { workspace, jobs: 1 })).toMatchObject({ ok: true })
})

test('running an archive, or exporting a schedule without its run, says what to do instead', async () => {
  await expect(schedlab.run(archive, { workspace })).rejects.toThrow('extend resumes it')
  const out = join(scratch(), 'gantt.svg')
  await expect(schedlab.export(archive, { chart: 'gantt', out })).rejects.toThrow('need a --run, as gantt does')
})

test('shards are merged, and the whole is extended', async () => {
  const out = join(scratch(), 'whole.schedlab')
  const shards = []
  for (const index of [1, 2])
    shards.push((await schedlab.run(STUDY, { workspace, jobs: 1, shard: { index, count: 2 } })).archive)
  expect((await schedlab.merge(shards, { out })).runs).toHaveLength(2)
  await schedlab.extend(out, { workspace, jobs: 1, schedulers: ['min-min'] })
  expect((await schedlab.read(out)).runs.map(({ scheduler }) => scheduler)).toEqual(['mct', 'rr', 'min-min'])
})

test('an extension that was stopped resumes with the same call', async () => {
  const { archive: out } = await schedlab.run(STUDY, { workspace, jobs: 1, out: join(scratch(), 'study.schedlab') })
  const options = { workspace, jobs: 1, schedulers: ['sa', 'min-min'] }
  expect((await schedlab.extend(out, { ...options, signal: AbortSignal.abort() })).runs).toHaveLength(2)
  const { runs } = await schedlab.extend(out, options)
  expect(runs.map(({ variant }) => variant)).toEqual(['mct', 'rr', 'sa', 'min-min'])
  await expect(schedlab.extend(out, options)).rejects.toThrow('it has "sa" already')
})

test('files and the catalogue are described', async () => {
  expect(await schedlab.inspect(workload)).toMatchObject({ format: 'csv', count: 5 })
  expect(await schedlab.list('fleets', { workspace, model: 'batch' })).toMatchObject([{ id: 'cspso' }])
})

test('a new plugin is made, checked and probed', async () => {
  const { file } = await schedlab.newPlugin('mine', { workspace, model: 'mapping', fork: 'rr' })
  expect(await schedlab.checkPlugin(file, { workspace, jobs: 1 })).toMatchObject({ passed: true })
  const { metric, loss } = await schedlab.findLoss(file, { workspace, jobs: 1, rival: 'mct', tries: 20 })
  expect(metric).toBe('makespan')
  expect(Object.keys(loss!)).toEqual(['percent', 'values', 'firstDifference', 'instance'])
  expect(loss!.values[0]).toBeGreaterThan(loss!.values[1])
  const { causes } = await schedlab.explain({ plugin: file, instance: loss!.instance }, { workspace })
  expect(causes!.chain.at(-1)!.toSeconds).toBe(loss!.values[0])
})
