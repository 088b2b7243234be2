import { join } from 'node:path'
import { Analysis } from '../../../core/analysis/analysis'
import { overviewFigures } from '../../../core/analysis/charts'
import { tablesOf } from '../../../core/analysis/tables'
import { verdictOf } from '../../../core/analysis/verdict'
import { sha256 } from '../../../core/archive/codec'
import { ArchiveReader } from '../../../core/archive/reader'
import { ArchiveWriter } from '../../../core/archive/writer'
import { createStream } from '../../../core/common/streams'
import { generateWorkload } from '../../../core/experiment/instance'
import type { Lab } from '../../../core/experiment/lab'
import { runsOf } from '../../../core/experiment/plan'
import { parseExperiment } from '../../../core/experiment/spec'
import { blankRun } from '../../../core/loader/protocol'
import type { BenchCase } from '../harness'

/** Ten schedulers on 10,000 instances. The results are random numbers, because only reading them is timed. */
async function writeLargeArchive(lab: Lab) {
  const spec = parseExperiment({
    model: 'mapping',
    workloads: [{ generator: 'gocj', params: { tasks: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100] } }],
    fleets: [{ preset: 'ralba-30' }],
    schedulers: [{ id: ['mct', 'met', 'olb', 'rr', 'rs', 'min-min', 'max-min', 'sufferage', 'ralba', 'rasa'] }],
    repetitions: 1000,
  })
  const plan = await lab.plan(spec, '.')
  const archive = await ArchiveWriter.open(join(lab.workspace.root, 'large.schedlab'), plan)
  const { model } = archive
  const workload = generateWorkload(model, plan.scenarios[0], 1)
  const { random } = createStream(1, 'workload')
  for (const run of runsOf(plan)) {
    archive.addRun(run, workload, {
      ...blankRun(),
      metrics: Object.fromEntries(model.metrics.map(({ key }) => [key, 100 + random()])),
      bounds: { makespan: 90 + (run.seed % 1000) / 999 },
      hash: sha256(run.id),
      problemHash: sha256(String(run.seed)),
      schedulerMs: random(),
    })
  }
  archive.save()
  archive.close()
  return archive.path
}

export default [
  {
    name: 'analysis: open the dashboard of 100,000 runs',
    unit: 's',
    atMost: 2,
    async measure(lab) {
      const path = await writeLargeArchive(lab)
      const startMs = performance.now()
      const archive = await ArchiveReader.read(path)
      const analysis = new Analysis(archive)
      structuredClone([
        verdictOf(analysis.comparison),
        tablesOf(analysis, ['ranking']),
        overviewFigures(analysis, 'light'),
      ])
      archive.close()
      return (performance.now() - startMs) / 1000
    },
  },
] satisfies BenchCase[]
