// The schedules of many stored runs, one after another, whether the archive holds them or they must be replayed.
import { availableParallelism } from 'node:os'
import { setImmediate } from 'node:timers/promises'
import type { ArchiveReader, Run, RunRecord } from '../archive/reader'
import { InputError } from '../base/errors'
import { rememberLast } from '../base/remember-last'
import { hashOfProblem } from '../runtime/run-hash'
import { buildInstance, type Instance } from '../experiment/instance'
import type { PlannedRun } from '../experiment/plan'
import type { Executor } from '../runtime/executor'
import { recomputeOutcome } from './recompute'
import { scheduleHash } from './verify/figures'

export type StoredSchedule = { record: RunRecord } & ({ instance: Instance; outcome: unknown } | { error: InputError })

/** Enough to keep every worker busy, and few enough to hold in memory. */
const RUNS_AHEAD = 2 * availableParallelism()

/**
 * Gives what `use` makes of each valid run's schedule, in order. A schedule that does not have the run's hash is never
 * handed on, only an error that says so. It ends early if `signal` aborts.
 */
export async function* mapSchedules<Value>(
  archive: ArchiveReader,
  runs: Run[],
  { executor, signal }: { executor: Executor; signal?: AbortSignal },
  use: (schedule: StoredSchedule) => Value | Promise<Value>,
): AsyncGenerator<Value> {
  const { model } = archive
  const problemHashOf = rememberLast(hashOfProblem)
  let latest: { run: PlannedRun; instance: Instance } | undefined
  async function scheduleOf(record: RunRecord): Promise<StoredSchedule> {
    try {
      const { run, workload, outcome } = archive.storedRun(record.id)
      if (latest?.run.scenario !== run.scenario || (latest.instance.dependsOnSeed && latest.run.seed !== run.seed)) {
        latest = { run, instance: buildInstance(model, run.scenario, run.seed, workload) }
      }
      const { instance } = latest
      if (outcome === undefined)
        return { record, instance, outcome: await recomputeOutcome(archive, record.id, executor, signal) }
      if (scheduleHash(model, problemHashOf(instance.problem), outcome) === record.hash)
        return { record, instance, outcome }
      throw new InputError(`the stored schedule of run ${record.id} does not have its hash; schedlab verify says why`)
    } catch (error) {
      if (error instanceof InputError) return { record, error }
      throw error
    }
  }
  const ahead: Promise<Value>[] = []
  for (let next = 0; next < runs.length || ahead.length > 0;) {
    while (next < runs.length && ahead.length < RUNS_AHEAD) {
      const value = scheduleOf(runs[next++].record()).then(use)
      // Its failure is met when its turn comes, unless an earlier one has ended the work.
      value.catch(() => undefined)
      ahead.push(value)
    }
    // Stored schedules need no waiting, and would keep Ctrl+C and the window's other requests out.
    const [value] = await Promise.all([ahead.shift() as Promise<Value>, setImmediate()])
    if (signal?.aborted) return
    yield value
  }
}
