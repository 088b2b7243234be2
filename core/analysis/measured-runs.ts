// An archive's runs as every question about them sees them.
import type { ArchiveReader, Run } from '../archive/reader'
import { getOrAdd, groupBy } from '../base/arrays'
import { studyMetrics } from '../experiment/emphasis'
import { buildInstance } from '../experiment/instance'
import { objectiveSpecs } from '../experiment/objectives'
import { type Bounds, type DerivedMetric, type MetricSpec, type Model } from '../models/model'
import { hypervolumeRefusal, indicatorSpecs, withIndicators } from './front-metrics'
import { isSearch, objectiveOf } from './searches'
import { capitalised } from './words'

export interface MeasuredRuns {
  model: Model
  runs: Run[]
  byScenario: Map<string, Run[]>
  objectives: MetricSpec[] | undefined
  /** The model's, the searches' objective if that is none of them, and the indicators of fronts. */
  metrics: readonly MetricSpec[]
  /** Those for which some run has a value. */
  valuedKeys: ReadonlySet<string>
  /** The experiment's `metric`, or with several objectives the hypervolume, or IGD+ where fronts are too large for that. Otherwise the objective that all searches share, or else the study's usual metric. */
  objective: MetricSpec
}

/** A result can pass its bound by rounding, but not by this share of it. */
const BOUND_TOLERANCE = 1e-9

/** By `problemHash`, the keys of the bounds that a valid run beats. Those are no bounds, so no run on the problem keeps them. */
export function beatenBounds<One extends Pick<Run, 'bounds' | 'problemHash'>>(
  { metrics }: Model,
  runs: One[],
  valueOf: (run: One, key: string) => number | null,
): Map<string | null, Set<string>> {
  const signs = new Map(metrics.map(({ key, better }) => [key, { lower: 1, higher: -1, neither: 0 }[better]]))
  const beaten = new Map<string | null, Set<string>>()
  for (const run of runs) {
    const { bounds } = run
    for (const key in bounds) {
      const excess = (signs.get(key) ?? 0) * (bounds[key] - (valueOf(run, key) ?? NaN))
      if (excess > BOUND_TOLERANCE * Math.abs(bounds[key]))
        getOrAdd(beaten, run.problemHash, () => new Set())
          .add(key)
          .add(`optimal${capitalised(key)}`)
    }
  }
  return beaten
}

export const boundsWithout = (keys: Set<string>, bounds: Bounds): Bounds =>
  Object.fromEntries(Object.entries(bounds).filter(([key]) => !keys.has(key)))

export function withoutBeatenBounds(model: Model, runs: Run[]): Run[] {
  const beaten = beatenBounds(model, runs, (run, key) => run.metric(key))
  if (beaten.size === 0) return runs
  return runs.map((run) => {
    const keys = beaten.get(run.problemHash)
    return keys ? run.with({ bounds: boundsWithout(keys, run.bounds) }) : run
  })
}

/** Each problem's measurer is kept when new runs arrive, because making one means building the problem. */
const measurers = new WeakMap<ArchiveReader, Map<unknown, ReturnType<DerivedMetric['measurer']>>>()

function withDerived(archive: ArchiveReader, runs: Run[], { spec, measurer }: DerivedMetric): Run[] {
  const { model } = archive
  const known = getOrAdd(measurers, archive, () => new Map())
  return runs.map((one) => {
    if (one.status !== 'ok') return one
    const record = one.record()
    const hasParts = (spec.parts ?? []).every((key) => record.metrics[key] !== null)
    const measure = (): number =>
      getOrAdd(known, record.problemHash, () => {
        const { run, workload } = archive.storedRun(record.id)
        return measurer(buildInstance(model, run.scenario, run.seed, workload).problem)
      })(record.metrics)
    return one.with({ metrics: { [spec.key]: hasParts ? measure() : null } })
  })
}

function measure(archive: ArchiveReader): MeasuredRuns {
  const { model, plan } = archive
  const [primary] = model.metrics
  const study = studyMetrics(plan, model)
  const searches = plan.schedulers.map(({ params }) => params).filter(isSearch)
  const derived = searches.map((params) => model.derivedMetric?.(params)).find(Boolean)
  const objectives = objectiveSpecs(plan)
  const indicators = indicatorSpecs(objectives)
  const added = [...(derived ? [derived.spec] : []), ...indicators]
  const metrics = [...study.metrics, ...added]
  const isShared = new Set(searches.map((params) => objectiveOf(params, primary.key))).size === 1
  const sound = withoutBeatenBounds(model, archive.allRuns())
  const runs = withIndicators(objectives, derived ? withDerived(archive, sound, derived) : sound)
  return {
    model: { ...model, tradeOff: study.tradeOff, comparativeScores: study.comparativeScores },
    runs,
    byScenario: groupBy(runs, (run) => run.scenario),
    objectives,
    metrics,
    valuedKeys: new Set([
      ...archive.valuedKeys,
      ...added.map(({ key }) => key).filter((key) => runs.some((run) => run.metric(key) !== null)),
    ]),
    objective:
      metrics.find(({ key }) => key === plan.spec.metric) ??
      indicators.at(hypervolumeRefusal(objectives, runs) ? 1 : 0) ??
      metrics.find(({ key }) => isShared && key !== primary.key && key === searches[0].objective) ??
      study.usual,
  }
}

const measured = new WeakMap<Run[], MeasuredRuns>()

/** Gives the same object until a run is added. */
export const measuredRuns = (archive: ArchiveReader): MeasuredRuns =>
  getOrAdd(measured, archive.allRuns(), () => measure(archive))
