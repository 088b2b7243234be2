// Hypervolume, IGD+ and epsilon as metrics. No run has them alone: they depend on the runs that it is compared with.
import type { Run } from '../archive/reader'
import { groupBy } from '../base/arrays'
import { whyNoHypervolume } from '../experiment/hypervolume'
import { frontIndicators, type Indicators } from '../experiment/indicators'
import type { FrontPoint } from '../models/front'
import { metric } from '../models/metric'
import type { MetricSpec } from '../models/model'
import { inSentence, joined } from './words'

type FrontRun = Run & { front: FrontPoint[] }

export const hasFront = (run: Run): run is FrontRun => run.front !== undefined

/** Hypervolume comes first. */
export function indicatorSpecs(objectives: readonly MetricSpec[] | undefined): MetricSpec[] {
  if (!objectives) return []
  const shared = { parts: objectives.map(({ key }) => key) }
  const scale = `The reference front is the best of all ranked runs on the instance, scaled to span 0 to 1 in ${joined(objectives.map(({ label }) => inSentence(label)))}.`
  return [
    metric('hypervolume', 'Hypervolume', '', `The volume that the run's front dominates, up to 1.1. ${scale}`, {
      ...shared,
      better: 'higher',
    }),
    metric(
      'igd-plus',
      'IGD+',
      '',
      `How far the run's front falls short of a reference point, on average. ${scale}`,
      shared,
    ),
    metric(
      'epsilon',
      'Epsilon',
      '',
      `How far the run's front must shift to match every reference point. ${scale}`,
      shared,
    ),
  ]
}

/** Why none of these runs gets a hypervolume: one front is too large, and a ranking without it would mislead. */
export function hypervolumeRefusal(objectives: readonly MetricSpec[] | undefined, runs: Run[]): string | undefined {
  if (!objectives) return undefined
  const mostPoints = runs.reduce((most, { front }) => Math.max(most, front?.length ?? 0), 0)
  return whyNoHypervolume(objectives.length, mostPoints)
}

const UNRANKED = { hypervolume: null, 'igd-plus': null, epsilon: null }

/** A sentence, if any of `shown` is measured on the first point alone, where a front may hold far better values. */
export function firstPointRemarks(
  { objectives, runs }: { objectives: readonly MetricSpec[] | undefined; runs: Run[] },
  shown: readonly MetricSpec[],
): string[] {
  if (!objectives || !runs.some(({ front = [] }) => front.length > 1)) return []
  const labels = shown
    .filter(({ key }) => key !== objectives[0].key && !Object.hasOwn(UNRANKED, key))
    .map(({ label }) => inSentence(label))
  const point = `each front's best schedule in ${inSentence(objectives[0].label)}`
  return labels.length > 0 ? [`For ${joined(labels)}, only ${point} counts`] : []
}

/** By the first front of an instance, so that new runs on other instances cost it nothing. */
const latest = new WeakMap<FrontPoint[], { ids: string; values: Indicators[] }>()

function indicatorsOn(objectives: readonly MetricSpec[], rivals: FrontRun[], withVolume: boolean): Indicators[] {
  const ids = [withVolume, ...rivals.map(({ id }) => id)].join()
  const known = latest.get(rivals[0].front)
  if (known?.ids === ids) return known.values
  const values = frontIndicators(
    objectives,
    rivals.map(({ front }) => front),
    withVolume,
  )
  latest.set(rivals[0].front, { ids, values })
  return values
}

/** The runs with their indicators. A scheduler with a failed run among them has none, and shifts no other's. */
export function withIndicators(objectives: readonly MetricSpec[] | undefined, runs: Run[]): Run[] {
  if (!objectives) return runs
  const failed = new Set(runs.filter(({ status }) => status !== 'ok').map(({ variant }) => variant))
  const ranked = runs.filter(hasFront).filter(({ variant }) => !failed.has(variant))
  const withVolume = !hypervolumeRefusal(objectives, runs)
  const values = new Map<Run, Indicators>()
  for (const rivals of groupBy(ranked, ({ problem }) => problem).values())
    indicatorsOn(objectives, rivals, withVolume).forEach((own, at) => values.set(rivals[at], own))
  return runs.map((run) => (run.status === 'ok' ? run.with({ metrics: { ...(values.get(run) ?? UNRANKED) } }) : run))
}
