import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ArchiveWriter } from '../../../core/archive/writer'
import { resolveExperiment } from '../../../core/experiment/resolve'
import { runExperiment } from '../../../core/experiment/runner'
import { parseExperiment } from '../../../core/experiment/spec'
import { scratch } from '../../support/files'
import { lab, pluginFile, runAll } from '../../support/lab'

const experiment = (schedulers: object[], repetitions = 1) =>
  parseExperiment({
    model: 'mapping',
    workloads: [{ rows: [{ length: 100 }, { length: 100 }] }],
    fleets: [{ rows: [{ mips: 10 }, { mips: 10 }] }],
    schedulers,
    repetitions,
  })
const ALL_ON_FIRST_VM = `id: 'rr', schedule: () => [0, 0]`

/** An archive of a release whose `rr` put every task on the first VM. */
async function olderArchive() {
  const { source, manifest } = await lab.library.fromFile(pluginFile(ALL_ON_FIRST_VM))
  const options = { directory: '.', library: lab.library, storedBuiltIns: [{ source, manifest }] }
  const plan = await resolveExperiment(experiment([{ id: 'rr' }]), options)
  const archive = await ArchiveWriter.open(join(scratch(), 'older.schedlab'), plan)
  await runExperiment(archive, { executor: lab.pool })
  archive.close()
  return archive.path
}

test('an archive goes on with its own version of a built-in scheduler, and says so', async () => {
  const out = await olderArchive()
  const spec = experiment([{ id: ['rr', 'mct'] }], 2)
  expect((await lab.plan(spec, '.', out)).warnings).toEqual([expect.stringMatching(/^rr has been revised/)])
  expect((await runAll(spec, { out })).map(({ metrics }) => metrics.makespan)).toEqual([20, 10, 20, 10])
  expect((await runAll(spec)).map(({ metrics }) => metrics.makespan)).toEqual([10, 10, 10, 10])
})

test("a user's file does not pass for the built-in scheduler whose id it has", async () => {
  const out = join(scratch(), 'own.schedlab')
  await runAll(experiment([{ file: pluginFile(ALL_ON_FIRST_VM) }]), { out })
  await expect(runAll(experiment([{ id: 'rr' }]), { out })).rejects.toThrow(/"rr" is missing here or has changed/)
})
