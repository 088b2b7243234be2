// Run once by the build, so that the bytecode that it keeps covers runs of tasks, of a log and of a day of VMs. See quick-start.ts.
import { writeFileSync } from 'node:fs'
import { serialize } from 'node:v8'
import { solveOne, type SolveRequest } from '../core/app/solve'
import { withWorkbench } from '../core/app/workbench'
import { DEFAULT_RUN_LIMITS } from '../core/base/limits'
import { WORKER_IMAGE, WORKER_SOURCE } from '../core/runtime/worker-process'

const REQUESTS: SolveRequest[] = [
  { model: 'mapping', workload: 'tasks.csv', fleet: 'vms.csv', scheduler: 'min-min' },
  { model: 'leases', workload: 'jobs.swf', scheduler: 'easy' },
  { model: 'placement', workload: 'day', fleet: 'thas-50', scheduler: 'thr-mmt' },
]

/** An errand. `worker/scripts.ts` describes `boot`. */
const GIVE_BYTECODE = `module.exports = () => () =>
  Object.fromEntries(Object.entries(boot.scripts).map(([name, script]) => [name, script.createCachedData()]))`

void withWorkbench({ workspace: '.', jobs: 1 }, async (workbench) => {
  for (const request of REQUESTS) await solveOne(workbench, request)
  const bytecode = await workbench.pool.delegate({ source: GIVE_BYTECODE, setup: null }, null, DEFAULT_RUN_LIMITS)
  if (bytecode) writeFileSync(WORKER_IMAGE, serialize({ source: WORKER_SOURCE, bytecode }))
})
