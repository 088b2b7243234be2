import { rmSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { ArchiveWriter } from '../../../core/archive/writer'
import type { Workbench } from '../../../core/app/workbench'
import { ProcessPool } from '../../../core/runtime/pool'
import { runExperiment } from '../../../core/app/runner'
import { type ExperimentInput, parseExperiment } from '../../../core/experiment/spec'
import type { BenchCase } from '../harness'

const SWEEP_RUNS = 100_000
const gocj = (tasks: number) => ({
  model: 'mapping',
  workloads: [{ generator: 'gocj', params: { tasks } }],
  fleets: [{ preset: 'ralba-50' }],
})

async function archived(workbench: Workbench, spec: ExperimentInput, jobs: number) {
  const plan = await workbench.plan(parseExperiment(spec), '.')
  const archive = await ArchiveWriter.open(join(workbench.workspace.root, 'sweep.schedlab'), plan)
  const save = archive.save.bind(archive)
  let savingMs = 0
  archive.save = () => {
    const startMs = performance.now()
    save()
    savingMs += performance.now() - startMs
  }
  const executor = new ProcessPool(jobs)
  const tenths: { ms: number; heapMb: number }[] = []
  const startMs = performance.now()
  const startUse = performance.eventLoopUtilization()
  await runExperiment(archive, {
    executor,
    onProgress: ({ done, total }) =>
      done % (total / 10) === 0 &&
      tenths.push({ ms: performance.now(), heapMb: process.memoryUsage().heapUsed / 2 ** 20 }),
  })
  const totalMs = performance.now() - startMs
  const busyMs = performance.eventLoopUtilization(startUse).active
  executor.close()
  archive.close()
  rmSync(archive.path)
  return { totalMs, busyMs, savingMs, tenths }
}

const runsPerCore = ({ totalMs }: { totalMs: number }) => SWEEP_RUNS / (totalMs / 1000) / availableParallelism()

const SWEEP = { ...gocj(100), schedulers: [{ id: 'mct' }], repetitions: SWEEP_RUNS }

async function middleOfThreeSweeps(workbench: Workbench) {
  const sweeps = []
  while (sweeps.length < 3) sweeps.push(await archived(workbench, SWEEP, availableParallelism()))
  return sweeps.sort((a, b) => a.totalMs - b.totalMs)[1]
}

let sweep: ReturnType<typeof archived> | undefined
const sweepOnce = (workbench: Workbench) => (sweep ??= middleOfThreeSweeps(workbench))

export default [
  {
    name: 'sweep of 100,000 archived runs, a new workload in each: runs per core',
    unit: '/s',
    atLeast: 6000,
    measure: async (workbench) => runsPerCore(await sweepOnce(workbench)),
  },
  {
    name: 'sweep: the most runs that its one archiving process could take',
    unit: '/s',
    atLeast: 50_000,
    async measure(workbench) {
      // It gets a core of its own, as on a machine where it is the limit. Otherwise waiting for one would count as work.
      const { busyMs } = await archived(workbench, SWEEP, Math.max(1, availableParallelism() - 1))
      return SWEEP_RUNS / (busyMs / 1000)
    },
  },
  {
    name: 'sweep of 100,000 archived runs on one workload: runs per core',
    unit: '/s',
    atLeast: 3000,
    async measure(workbench) {
      const rows = Array.from({ length: 100 }, (_, task) => ({ length: 15_000 + ((task * 7919) % 120) * 1000 }))
      const spec = { ...gocj(100), workloads: [{ rows }], schedulers: [{ id: 'mct' }], repetitions: SWEEP_RUNS }
      return runsPerCore(await archived(workbench, spec, availableParallelism()))
    },
  },
  {
    name: 'sweep: time spent saving',
    unit: '%',
    atMost: 10,
    measure: (workbench) => sweepOnce(workbench).then(({ savingMs, totalMs }) => (100 * savingMs) / totalMs),
  },
  {
    name: 'sweep: last tenth against the first',
    unit: '×',
    atMost: 1,
    measure: (workbench) =>
      sweepOnce(workbench).then(({ tenths }) => (tenths[10].ms - tenths[9].ms) / (tenths[1].ms - tenths[0].ms)),
  },
  {
    name: 'sweep: heap in the second half against the first',
    unit: '×',
    atMost: 1.5,
    async measure(workbench) {
      const heaps = (await sweepOnce(workbench)).tenths.map(({ heapMb }) => heapMb)
      return Math.max(...heaps.slice(6)) / Math.max(...heaps.slice(1, 6))
    },
  },
  {
    name: 'two workers against one, on long runs',
    unit: '×',
    atLeast: 1.8,
    async measure(workbench) {
      const spec = { ...gocj(500), schedulers: [{ id: 'ga', params: { evaluations: 400_000 } }], repetitions: 8 }
      return (await archived(workbench, spec, 1)).totalMs / (await archived(workbench, spec, 2)).totalMs
    },
  },
] satisfies BenchCase[]
