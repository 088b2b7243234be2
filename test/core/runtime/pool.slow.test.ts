import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ArchiveWriter } from '../../../core/archive/writer'
import { runExperiment } from '../../../core/app/runner'
import { parseExperiment } from '../../../core/experiment/spec'
import { ProcessPool } from '../../../core/runtime/pool'
import { scratch } from '../../support/files'
import { workbench, pluginFile, runAll } from '../../support/workbench'

const base = {
  model: 'mapping',
  workloads: [{ generator: 'gocj', params: { tasks: 5 } }],
  fleets: [{ preset: 'ralba-16' }],
}
const outcomes = (runs) => runs.map(({ id, status, hash }) => [id, status, hash])

test.each([
  ['timeout', 'for (;;);'],
  ['out-of-memory', 'for (const heap = []; ; ) heap.push(new Array(1e6).fill(0.5))'],
])('a rare %s in a batch of quick runs fails only its own run', async (status, fault) => {
  const schedulers = (action) => [
    { file: pluginFile(`schedule(_, { random }) { if (random() < 0.02) { ${action} } return [0, 0, 0, 0, 0] }`) },
  ]
  const limits = { seconds: status === 'timeout' ? 1 : 60, memoryMb: 128 }
  const faulty = await runAll({ ...base, schedulers: schedulers(fault), repetitions: 100, limits })
  const throwing = await runAll({ ...base, schedulers: schedulers('throw 1'), repetitions: 100 })
  expect(throwing.map((run) => run.status)).toContain('error')
  expect(faulty.map((run) => run.status)).toEqual(throwing.map((run) => (run.status === 'ok' ? 'ok' : status)))
})

test('a cancelled experiment keeps its finished runs, and resumes to the same results', async () => {
  const spec = { ...base, schedulers: [{ id: 'rs' }], repetitions: 2000 }
  const out = join(scratch(), 'cancelled.schedlab')
  const archive = await ArchiveWriter.open(out, await workbench.plan(parseExperiment(spec), '.'))
  const controller = new AbortController()
  const onProgress = ({ done }) => done === 10 && controller.abort()
  const { done } = await runExperiment(archive, { executor: workbench.pool, signal: controller.signal, onProgress })
  expect(archive.allRuns().map(({ status }) => status)).toEqual(Array(done).fill('ok'))
  expect(done).toBeLessThan(2000)
  archive.close()
  expect(outcomes(await runAll(spec, { out }))).toEqual(outcomes(await runAll(spec)))
})

test('more than ten workers under one signal draw no warning of a leak', async () => {
  const [pool, warned] = [new ProcessPool(11), vi.spyOn(process, 'emitWarning')]
  onTestFinished(() => pool.close())
  const spec = parseExperiment({ ...base, schedulers: [{ id: 'rr' }], repetitions: 11 })
  const archive = await ArchiveWriter.open(join(scratch(), 'wide.schedlab'), await workbench.plan(spec, '.'))
  onTestFinished(() => archive.close())
  expect(await runExperiment(archive, { executor: pool })).toMatchObject({ done: 11, failed: 0 })
  expect(warned).not.toHaveBeenCalled()
})
