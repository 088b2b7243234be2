import { join } from 'node:path'
import { Analysis } from '../../../core/analysis/analysis'
import { overviewFigures } from '../../../core/analysis/charts'
import { tablesOf } from '../../../core/analysis/tables'
import { verdictOf } from '../../../core/analysis/verdict'
import { ArchiveReader } from '../../../core/archive/reader'
import { ArchiveWriter } from '../../../core/archive/writer'
import type { Lab } from '../../../core/experiment/lab'
import { runExperiment } from '../../../core/experiment/runner'
import { parseExperiment } from '../../../core/experiment/spec'
import type { BenchCase } from '../harness'

/** Ten schedulers on 10,000 instances. */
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
  await runExperiment(archive, { executor: lab.pool })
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
