// Thousands of short runs. Sending each one's problem and result would cost more than the run, and all in one process.
// So the workers get only positions in the plan. They generate the workloads, and give back rows for the archive.
import { setImmediate } from 'node:timers/promises'
import type { RunCounts } from '../../archive/result-row'
import type { ArchiveWriter } from '../../archive/writer'
import { cellCount } from '../../data/dataset'
import { isAgent } from '../../experiment/agents'
import { type Plan, runCount, type Scenario } from '../../experiment/plan'
import { requestFor } from '../../experiment/request'
import { type Shard, shardIndexOf } from '../../experiment/shard'
import type { Executor } from '../../runtime/executor'
import { ProcessPool } from '../../runtime/pool'
import type { Stretch, StretchAnswer, SweepSetup } from './messages'

/** Fewer do not repay loading the generators and models into each worker. */
export const MIN_SWEEP_RUNS = 2000
const MAX_STRETCH_RUNS = 512
/** A scenario's tables travel with each stretch. Single runs send a problem only once, which suits larger ones. */
const MAX_SENT_CELLS = 10_000
/** A longer run is begun again in the ordinary way, which can tell why it is slow. */
const MAX_RUN_SECONDS = 1

export interface SweepOptions {
  executor: Executor
  signal: AbortSignal
  shard?: Shard
  runsLeft: number
  /** Gets what the archive throws, and must abort `signal`. */
  halt(error: unknown): void
  onStored(added: RunCounts): void
}

/** Chains, agents, own metrics and solvers all need this process between a run's start and its row. */
const needsThisProcess = ({ schedulers, metrics, scenarios }: Plan): boolean =>
  metrics !== undefined ||
  schedulers.some((one) => one.plugin.manifest.learns || isAgent(one)) ||
  scenarios.some(({ settings }) => settings.exact)

const isLarge = ({ workload, fleet }: Scenario): boolean =>
  [workload, fleet].some((input) => input?.dataset && cellCount(input.dataset) > MAX_SENT_CELLS)

/** An instance that has runs is left out, since its other runs must get the workload that is stored. */
function* openPositions(archive: ArchiveWriter, shard: Shard | undefined): Generator<number, undefined> {
  const { plan } = archive
  const isBegun = archive.begunInstances()
  const isLeftOut = plan.scenarios.map(isLarge)
  for (let position = 0; position < runCount(plan); position++) {
    const instance = Math.floor(position / plan.schedulers.length)
    if (isBegun[instance] || isLeftOut[Math.floor(instance / plan.spec.repetitions)]) continue
    if (!shard || shardIndexOf(position, shard.count) === shard.index) yield position
  }
}

function stretchOf(archive: ArchiveWriter, positions: number[]): Stretch {
  const { spec, scenarios, schedulers } = archive.plan
  const stretch: Stretch = { positions, scenarios: [], links: {}, keepOutcome: archive.hasRoomForOutcomes }
  for (const position of positions) {
    const at = Math.floor(position / schedulers.length / spec.repetitions)
    if (stretch.scenarios[at]) continue
    const scenario = (stretch.scenarios[at] = scenarios[at])
    const { dataset } = scenario.workload
    stretch.links[scenario.identity] = {
      scenarioId: archive.rowIdOf(scenario),
      workloadBlob: dataset && archive.blobIdOf(dataset),
    }
  }
  return stretch
}

/**
 * Stores those of the missing runs that suit this way. It stops at the first that hits a limit or ends its worker, and
 * leaves that and all the rest to the caller.
 */
export async function sweepInWorkers(archive: ArchiveWriter, options: SweepOptions): Promise<void> {
  const { executor: pool, signal, shard, runsLeft, halt, onStored } = options
  const { plan } = archive
  if (!(pool instanceof ProcessPool) || runsLeft < MIN_SWEEP_RUNS || needsThisProcess(plan)) return
  const { spec, schedulers } = plan
  const limits = { ...spec.limits, seconds: Math.min(spec.limits.seconds, MAX_RUN_SECONDS) }
  const setup: SweepSetup = {
    plan: { spec, schedulers },
    requests: schedulers.map((scheduler) => ({
      ...requestFor(plan, { scheduler, seed: 0 }, { problem: undefined }, false),
      limits,
    })),
    schedulerIds: schedulers.map((scheduler) => archive.rowIdOf(scheduler)),
    columns: archive.columns,
  }
  const errand = { source: (await import('./errand?bundle')).default, setup }
  const fresh = openPositions(archive, shard)
  const handedBack: number[] = []
  let stretchRuns = 1
  let goesOn = true

  function nextPositions(): number[] {
    const positions = handedBack.splice(0, stretchRuns)
    for (let next; positions.length < stretchRuns && (next = fresh.next().value) !== undefined;) positions.push(next)
    return positions
  }

  const carryOut = async (positions: number[]): Promise<void> => {
    const answer = await pool.delegate(errand, stretchOf(archive, positions), limits, signal)
    // The worker gets its next stretch first.
    await setImmediate()
    const { batch, canGoOn = false } = (answer ?? {}) as Partial<StretchAnswer>
    goesOn &&= canGoOn
    if (!batch?.rowCount) return
    handedBack.unshift(...positions.slice(batch.rowCount))
    stretchRuns = batch.rowCount < positions.length ? batch.rowCount : Math.min(MAX_STRETCH_RUNS, 2 * batch.rowCount)
    onStored(archive.addBatch(batch))
  }

  const underWay = new Set<Promise<unknown>>()
  for (;;) {
    // Each worker has one stretch in hand and one waiting.
    const positions = goesOn && !signal.aborted && underWay.size < 2 * pool.workerCount ? nextPositions() : []
    if (positions.length > 0) {
      const work: Promise<unknown> = carryOut(positions)
        .catch(halt)
        .finally(() => underWay.delete(work))
      underWay.add(work)
    } else if (underWay.size > 0) await Promise.race(underWay)
    else return
  }
}
