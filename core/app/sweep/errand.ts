// The part of a sweep that runs in a worker: from the positions of runs in the plan to their rows in the archive.
import { GENERATORS } from '../../../datasets/catalogue'
import { frontText, resultRow } from '../../archive/result-row'
import { BatchBuilder } from '../../archive/row-batch'
import { encode } from '../../base/codec'
import { cellCount } from '../../data/dataset'
import { generateInstance, type Instance } from '../../experiment/instance'
import { type PlannedRun, runAt } from '../../experiment/plan'
import { findModel } from '../../models/registry'
import { hitLimit, type RunRequest, type RunResult, type WorkerCalls } from '../../runtime/protocol'
import { soundBounds } from '../../runtime/sound-bounds'
import { MAX_CELLS, type Stretch, type StretchAnswer, type SweepSetup } from './messages'

/** A stretch starts no further group of runs after this long. */
const SLICE_MS = 50
/** Runs are prepared, carried out and packed in groups that stay in the processor's cache. */
const GROUP_RUNS = 64

interface Prepared {
  run: PlannedRun
  instance: Instance
}

export default function startSweep(
  { plan: { spec, schedulers }, requests, schedulerIds, columns }: SweepSetup,
  execute: WorkerCalls['run'],
): (stretch: Stretch) => StretchAnswer {
  const model = findModel(spec.model)
  let latest: Prepared | undefined

  function instanceOf(run: PlannedRun): Instance {
    const isSame =
      latest?.run.scenario.identity === run.scenario.identity &&
      (!latest.instance.dependsOnSeed || latest.run.seed === run.seed)
    return isSame && latest ? latest.instance : generateInstance(GENERATORS, model, run.scenario, run.seed)
  }

  return ({ positions, scenarios, links, keepOutcome }) => {
    const endMs = performance.now() + SLICE_MS
    const plan = { spec, schedulers, scenarios, warnings: [] }
    const batch = new BatchBuilder()
    let packed: { instance: Instance; blob: number } | undefined

    /** Empty if the next run's workload is too large. */
    function nextGroup(): Prepared[] {
      const group: Prepared[] = []
      let cells = 0
      for (const position of positions.slice(batch.rows.length, batch.rows.length + GROUP_RUNS)) {
        const isRival = latest?.run.position === position - 1 && position % schedulers.length > 0
        const run = runAt(plan, position, isRival ? latest?.run : undefined)
        const instance = instanceOf(run)
        if (group.at(-1)?.instance !== instance) cells += cellCount(instance.workload)
        latest = { run, instance }
        if (cells > MAX_CELLS) break
        group.push(latest)
      }
      return group
    }

    const requestOf = ({ run, instance }: Prepared): RunRequest => ({
      ...requests[run.position % schedulers.length],
      problem: instance.problem,
      seed: run.seed,
      keepOutcome,
    })

    function addRow({ run, instance }: Prepared, result: RunResult): void {
      const { notes, location, outcome } = result
      const { scenarioId, workloadBlob } = links[run.scenario.identity]
      if (packed?.instance !== instance)
        packed = { instance, blob: workloadBlob ?? batch.addBlob(encode(instance.workload)) }
      if (result.status === 'ok') result.bounds = soundBounds(model.metrics, result.bounds, result.metrics)
      const row = resultRow(model, run, result, {
        scenarioId,
        schedulerId: schedulerIds[run.position % schedulers.length],
        workloadBlob: packed.blob,
        outcomeBlob: outcome ? batch.addBlob(outcome) : null,
        notesBlob: notes || location ? batch.addBlob(encode({ notes, location })) : null,
      })
      if (spec.objectives) row.push(frontText(result.front, Object.keys(result.metrics)))
      batch.rows.push(row)
    }

    /** False if it met a run that does not suit. */
    function sweep(): boolean {
      do {
        const group = nextGroup()
        if (group.length === 0) return false
        for (const [at, result] of execute(group.map(requestOf)).entries()) {
          if (hitLimit(result.status)) return false
          addRow(group[at], result)
        }
      } while (batch.rows.length < positions.length && performance.now() < endMs)
      return true
    }

    const canGoOn = sweep()
    return { batch: batch.build(columns), canGoOn }
  }
}
