import { version } from '../../package.json'
import type { Instance } from '../experiment/instance'
import { type Plan, pluginsOf } from '../experiment/plan'
import type { Correction, Model } from '../models/model'
import { firstDivergence } from '../models/divergence'
import { findModel } from '../models/registry'
import type { ArchiveMeta } from './reader'

/** One reason why two results differ. */
export interface Cause {
  kind: 'input' | 'plugin' | 'seed' | 'default' | 'revision' | 'runtime' | 'record'
  text: string
}

/** What produced a result, apart from its inputs and plugin. */
export type Provenance = Pick<ArchiveMeta, 'modelRevision' | 'versions'>

export function currentProvenance(model: Model): Provenance {
  const { node, v8, electron } = process.versions
  return { modelRevision: model.corrections.length, versions: { schedlab: version, node, v8, electron } }
}

type Revision = Pick<Provenance, 'modelRevision'>
type Cases = Pick<Plan, 'scenarios' | 'schedulers'>

function isTouchedBy({ touches }: Correction, { scenarios, schedulers }: Cases): boolean {
  return schedulers.some(({ params, plugin, helpers }) => {
    const source = JSON.stringify(pluginsOf({ plugin, helpers }).map((one) => one.source))
    return scenarios.some(({ settings }) => touches({ id: plugin.manifest.id, settings, params, source }))
  })
}

/** What was corrected between two revisions; with `cases`, only what can change their runs. */
export function revisionCauses(model: Model, one: Revision, other: Revision, cases?: Cases): Cause[] {
  const [from, to] = [one.modelRevision, other.modelRevision].sort((a, b) => a - b)
  const texts = model.corrections
    .slice(from, to)
    .flatMap((correction, at) =>
      !cases || isTouchedBy(correction, cases) ? [`revision ${from + at + 1} of the model: ${correction.text}`] : [],
    )
  if (from < to && to > model.corrections.length) texts.push(`revision ${to} of the model is newer than this Schedlab`)
  return texts.map((text) => ({ kind: 'revision', text }))
}

/** The corrections since a revision that can change the plan's runs. */
export function correctionsSince(revision: Revision, plan: Plan): Cause[] {
  const model = findModel(plan.spec.model)
  return revisionCauses(model, revision, currentProvenance(model), plan)
}

export function runtimeCauses(one: Provenance, other: Provenance): Cause[] {
  const changes = Object.keys({ ...one.versions, ...other.versions })
    .filter((name) => one.versions[name] !== other.versions[name])
    .map((name) => `${name} ${one.versions[name] ?? 'none'} → ${other.versions[name] ?? 'none'}`)
  return changes.length > 0 ? [{ kind: 'runtime', text: `the software differs: ${changes.join(', ')}` }] : []
}

export interface Schedule {
  name: string
  instance: Instance
  outcome: unknown
}

/** Undefined if they agree, or if one is not a schedule of its instance at all. */
export function firstDifferingDecision(model: Model, one: Schedule, other: Schedule): string | undefined {
  try {
    const [a, b] = [one, other].map(({ instance, outcome }) => model.timeline(instance.problem, outcome, instance))
    return firstDivergence([a, b], [one.name, other.name])?.description
  } catch {
    return undefined
  }
}
