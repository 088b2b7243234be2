import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { dashboard, outlineResults } from '../../../core/app/results'
import type { Workbench } from '../../../core/app/workbench'
import type { ExperimentInput } from '../../../core/experiment/spec'
import { type BenchCase, tenRivals } from '../harness'

const PEAK_AT_EXIT = `data:text/javascript,import { writeSync } from 'node:fs'; process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)))`

const newWorkloads = (repetitions: number): ExperimentInput => ({
  model: 'mapping',
  workloads: [{ generator: 'gocj', params: { tasks: 100 } }],
  fleets: [{ preset: 'ralba-16' }],
  schedulers: [{ id: 'mct' }],
  repetitions,
})

/** The whole process. Its memory is without that of its workers. */
function schedlab({ workspace }: Workbench, ...args: string[]) {
  const startMs = performance.now()
  const command = ['--import', PEAK_AT_EXIT, 'dist/cli.js', ...args, '--workspace', workspace.root]
  const { status, output } = spawnSync(process.execPath, command, { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] })
  if (status !== 0) throw new Error(String(output[2]))
  return { seconds: (performance.now() - startMs) / 1000, peakMb: Number(String(output[3])) / 1024 }
}

function swept(workbench: Workbench, spec: ExperimentInput, name: string, ...options: string[]) {
  const [file, path] = ['json', 'schedlab'].map((ending) => join(workbench.workspace.root, `${name}.${ending}`))
  writeFileSync(file, JSON.stringify(spec))
  return { path, ...schedlab(workbench, 'run', file, '--out', path, ...options) }
}

function mergeSeconds(workbench: Workbench, spec: ExperimentInput) {
  const shards = [1, 2].map((index) => swept(workbench, spec, `part${index}`, '--shard', `${index}/2`).path)
  return schedlab(workbench, 'merge', ...shards, '--out', join(workbench.workspace.root, 'merged.schedlab')).seconds
}

async function dashboardSeconds(workbench: Workbench, runs: number) {
  const { path } = swept(workbench, tenRivals(runs), 'large')
  await workbench.warmUp()
  const startMs = performance.now()
  await outlineResults(workbench, path)
  await dashboard(workbench, path, { tab: 'overview', theme: 'light' })
  return (performance.now() - startMs) / 1000
}

export default [
  {
    name: 'merge 100,000 runs of ten rivals, whole process',
    unit: 's',
    atMost: 3,
    measure: async (workbench) => mergeSeconds(workbench, tenRivals(100_000)),
  },
  {
    name: 'merge 100,000 runs with a new workload in each, whole process',
    unit: 's',
    atMost: 3,
    isSlow: true,
    measure: async (workbench) => mergeSeconds(workbench, newWorkloads(100_000)),
  },
  {
    name: 'dashboard of 100,000 runs, without drawing',
    unit: 's',
    atMost: 1,
    measure: (workbench) => dashboardSeconds(workbench, 100_000),
  },
  {
    name: 'dashboard of 1,000,000 runs, without drawing',
    unit: 's',
    atMost: 5,
    isSlow: true,
    measure: (workbench) => dashboardSeconds(workbench, 1_000_000),
  },
  {
    name: 'sweep, compare and export 1,000,000 runs with a new workload in each: peak memory',
    unit: 'MB',
    atMost: 2048,
    isSlow: true,
    async measure(workbench) {
      const { path, peakMb } = swept(workbench, newWorkloads(1_000_000), 'million')
      const compared = schedlab(workbench, 'compare', path)
      const exported = ['csv', 'xlsx', 'md'].map(
        (format) => schedlab(workbench, 'export', path, '--table', 'runs', '--out', `${path}.${format}`).peakMb,
      )
      return Math.max(peakMb, compared.peakMb, ...exported)
    },
  },
] satisfies BenchCase[]
