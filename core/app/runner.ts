import { GENERATORS } from '../../datasets/catalogue'
import type { RunCounts } from '../archive/result-row'
import type { ArchiveWriter } from '../archive/writer'
import { InputError } from '../base/errors'
import { isAgent, needsPython } from '../experiment/agents'
import { cellCount } from '../data/dataset'
import type { RunResult } from '../runtime/protocol'
import { findModel } from '../models/registry'
import { runChain } from './chain'
import { measureStoredRuns, noteFaults } from './own-metrics'
import { sweepInWorkers } from './sweep'
import { MAX_CELLS } from './sweep/messages'
import { tune, type TuningProgress } from './tune'
import type { Executor } from '../runtime/executor'
import { InFlight } from '../runtime/in-flight'
import { buildInstance, generateWorkload, type Instance } from '../experiment/instance'
import { Measurer } from '../experiment/measurer'
import { type PlannedRun, runCount, type SchedulerCase } from '../experiment/plan'
import { requestFor } from '../experiment/request'
import { withSolverBounds } from '../experiment/solver-bounds'
import { type Shard, shardSize, unitsOfShard } from '../experiment/shard'
import { calibrated } from '../experiment/training'
import { type Lineage, unitsOf } from '../experiment/units'

export interface Progress {
  total: number
  /** Includes the runs that the archive held at the start. */
  done: number
  resumed: number
  failed: number
  /** Present while schedulers are being tuned. */
  tuning?: TuningProgress
}

export interface RunOptions {
  executor: Executor
  /** This machine's processes, if `executor` is a queue. Own metrics are measured there. */
  pool?: Executor
  /** Plays the runs of the agent of this identity. */
  agent?: { identity: string; executor: Executor }
  signal?: AbortSignal
  /** Carries out only this part of the experiment. */
  shard?: Shard
  onProgress?(progress: Progress, run?: PlannedRun, result?: RunResult): void
}

const isPackedByWorker = ({ scenario }: PlannedRun, { workload }: Instance): boolean =>
  !scenario.workload.dataset && cellCount(workload) <= MAX_CELLS

/**
 * Carries out the runs that the archive lacks, and saves it as they finish. Cancelled runs are left for next time.
 * With a training stage, `archive.plan` is first replaced by the calibrated one, and then by the tuned one.
 */
export async function runExperiment(
  archive: ArchiveWriter,
  { executor, pool = executor, agent, signal, shard, onProgress }: RunOptions,
): Promise<Progress> {
  const ready = await calibrated(GENERATORS, archive.plan, executor, signal)
  if (ready && ready !== archive.plan) archive.adopt(ready)
  archive.markAsShard(shard)
  let finished = archive.finishedRunIds()
  const progress = {
    total: shard ? shardSize(archive.plan, shard) : runCount(archive.plan),
    done: finished.size,
    resumed: finished.size,
    failed: 0,
  }
  const onTrial = (tuning: TuningProgress): void => onProgress?.({ ...progress, tuning })
  if (!ready || !(await tune(archive, { executor, signal, shard, onProgress: onTrial }))) return progress
  const { plan } = archive
  const model = findModel(plan.spec.model)
  const inFlight = new InFlight()
  const stop = new AbortController()
  const stopped = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal
  const halt = (error: unknown): void => stop.abort(error)
  const measurer = new Measurer(plan, pool, stopped)
  let catchUp: Progress | undefined
  await measureStoredRuns(archive, {
    executor,
    measurer,
    signal,
    onProgress(done, total) {
      catchUp = { done, total, resumed: 0, failed: 0 }
      onProgress?.(catchUp)
    },
  })

  const instanceOf = (run: PlannedRun): Instance => {
    const workload = archive.storedWorkload(run) ?? generateWorkload(GENERATORS, model, run.scenario.workload, run.seed)
    return buildInstance(model, run.scenario, run.seed, workload)
  }
  const store = async (run: PlannedRun, instance: Instance, judged: RunResult, lineage?: Lineage): Promise<void> => {
    const result = await measurer.complete(instance, await withSolverBounds(model, instance, judged))
    noteFaults(archive, run.id, result.faults)
    archive.addRun(run, instance.workload, result, lineage)
    progress.done++
    if (result.status !== 'ok') progress.failed++
    onProgress?.(progress, run, result)
  }
  const carryOut = async (run: PlannedRun, instance: Instance, isFirstOnIt: boolean): Promise<void> => {
    const request = requestFor(plan, run, instance, archive.needsOutcomes)
    if (isFirstOnIt && isPackedByWorker(run, instance)) request.toPack = instance.workload
    const result = await (agent && isAgent(run.scheduler) ? agent.executor : executor).execute(request, stopped)
    if (result.status !== 'cancelled') await store(run, instance, result)
  }

  const onStored = ({ storedRuns, failedRuns }: RunCounts): void => {
    for (let count = 0; count < storedRuns; count++) {
      progress.done++
      if (count < failedRuns) progress.failed++
      onProgress?.(progress)
    }
  }

  onProgress?.(progress)
  let latest: { run: PlannedRun; instance: Instance } | undefined
  let unplayed: SchedulerCase | undefined
  let units: Iterable<PlannedRun[]> = shard ? unitsOfShard(plan, shard) : unitsOf(plan)
  try {
    const runsLeft = progress.total - progress.done
    await sweepInWorkers(archive, { executor, signal: stopped, shard, runsLeft, halt, onStored })
    if (progress.done > progress.resumed) {
      if (progress.done === progress.total || stopped.aborted) units = []
      else finished = archive.finishedRunIds()
    }
    for (const unit of units) {
      if (unit.every(({ id }) => finished.has(id))) continue
      const [run] = unit
      if (isAgent(run.scheduler) && run.scheduler.identity !== agent?.identity) {
        unplayed = run.scheduler
        continue
      }
      if (inFlight.isFull) await inFlight.untilRoom()
      if (stopped.aborted) break
      if (latest?.run.scenario !== run.scenario || (latest.instance.dependsOnSeed && latest.run.seed !== run.seed)) {
        latest = { run, instance: instanceOf(run) }
      }
      const work = run.scheduler.plugin.manifest.learns
        ? runChain(archive, unit, { executor, signal: stopped, finishedIds: finished, instanceOf, store })
        : carryOut(run, latest.instance, latest.run === run)
      inFlight.add(work.catch(halt), cellCount(latest.instance.workload))
    }
  } catch (error) {
    halt(error)
  }
  await inFlight.untilEmpty()
  archive.save()
  stop.signal.throwIfAborted()
  if (unplayed && !agent && !stopped.aborted)
    throw new InputError(`the other runs are done, but ${needsPython(unplayed)}`)
  return catchUp && catchUp.done < catchUp.total ? catchUp : progress
}
