import { readFileSync } from 'node:fs'
import type { Workbench } from '../../../core/app/workbench'
import { max, mean, min } from '../../../core/base/arrays'
import { type BenchCase, bestSeconds, dataFile, solveRepeatedly } from '../harness'

const GOLDEN: { files: { file: string }[] } = JSON.parse(
  readFileSync('test/fixtures/reference/workflows-golden.json', 'utf8'),
)
const MONTAGE = 'wfformat/1.5/montage-chameleon-dss-15d-001.json.gz'
const WIDE = { generator: 'montage', params: { tasks: 32_000 } }

const experiment = (file: string, id: string) => ({
  model: 'workflows',
  workloads: [{ file: dataFile(`workflows/${file}`) }],
  schedulers: [{ id }],
})

type Figures = { percents: number[]; seconds: number[] }
const measured = new Map<string, Figures>()

/** For each real file on plain-8: how far the makespan lies below HEFT's, and how long the run took. */
async function againstHeft(workbench: Workbench, id: string): Promise<Figures> {
  const figures = measured.get(id) ?? { percents: [], seconds: [] }
  measured.set(id, figures)
  for (const { file } of GOLDEN.files.slice(figures.percents.length)) {
    const [heft] = await solveRepeatedly(workbench, experiment(file, 'heft'), 1)
    const [run] = await solveRepeatedly(workbench, experiment(file, id), 1)
    figures.percents.push(100 * (1 - run.metrics.makespan! / heft.metrics.makespan!))
    figures.seconds.push(run.elapsedMs / 1000)
  }
  return figures
}

const meanGain = (id: string, atLeast?: number): BenchCase => ({
  name: `workflows: ${id} below HEFT, mean of 19 real files`,
  unit: '%',
  atLeast,
  needsData: true,
  isSlow: atLeast === undefined,
  measure: async (workbench) => mean((await againstHeft(workbench, id)).percents),
})

const onMontage = (id: string, more = {}): BenchCase => ({
  name: `workflows: ${id} on the Montage of 2,122 tasks`,
  unit: 's',
  needsData: true,
  isSlow: true,
  measure: (workbench) => bestSeconds(workbench, { ...experiment(MONTAGE, id), ...more }, 1),
})

export default [
  meanGain('path-search', 3),
  {
    name: 'workflows: path-search over HEFT, worst of 19 real files',
    unit: 'times',
    atMost: 1,
    needsData: true,
    measure: async (workbench) => 1 - min((await againstHeft(workbench, 'path-search')).percents) / 100,
  },
  {
    name: 'workflows: path-search, longest run of 19 real files',
    unit: 's',
    atMost: 1,
    needsData: true,
    measure: async (workbench) => max((await againstHeft(workbench, 'path-search')).seconds),
  },
  ...['best-list', 'ga', 'pso'].map((id) => meanGain(id)),
  ...['lookahead', 'dls', 'min-min'].map((id) => onMontage(id)),
  ...['min-min', 'max-min', 'dls', 'etf'].map((id): BenchCase => ({
    name: `workflows: ${id} on a Montage of 32,000 tasks`,
    unit: 's',
    measure: (workbench) => bestSeconds(workbench, { model: 'workflows', workloads: [WIDE], schedulers: [{ id }] }, 1),
  })),
  onMontage('ic-pcp', { fleets: [{ preset: 'rented-4' }], settings: { provisioning: 'rented', deadlineFactor: 3 } }),
] satisfies BenchCase[]
