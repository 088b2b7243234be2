import type { ParamValues } from '../api/params'
import type { Plan } from '../experiment/plan'
import { correctionsSince } from './causes'
import type { ArchiveReader } from './reader'

/** Identities leave defaults out, so they do not show that a release has changed one. */
function changedDefault(stored: Plan, plan: Plan): string | undefined {
  const scenarios = new Map(plan.scenarios.map((one) => [one.identity, one]))
  for (const { identity, settings, workload, isCalibrated } of stored.scenarios) {
    const now = scenarios.get(identity)
    const pairs: [ParamValues, ParamValues | undefined][] = [
      [settings, isCalibrated ? undefined : now?.settings],
      [workload.params, workload.generator ? now?.workload.params : undefined],
    ]
    for (const [before, after] of pairs) {
      const name = Object.keys(before).find((key) => after && `${before[key]}` !== `${after[key]}`)
      if (name) return `it ran with ${name}=${before[name]}, and the default has changed since`
    }
  }
  return undefined
}

/** Why the plan's runs do not belong with those of the archive, if they do not. */
export function reasonNotToExtend(archive: ArchiveReader, plan: Plan): string | undefined {
  const { meta } = archive
  const { spec } = meta
  if (spec.model !== plan.spec.model) return `its model is ${spec.model}`
  if (spec.seed !== plan.spec.seed) return `its seed is ${spec.seed}`
  const identities = new Set([...plan.scenarios, ...plan.schedulers].map(({ identity }) => identity))
  const stored = archive.plan
  const lost = [...stored.scenarios, ...stored.schedulers].find(({ identity }) => !identities.has(identity))
  const trainingOf = ({ training }: Plan): string =>
    JSON.stringify(training, ['workloads', 'schedulers', 'repetitions', 'identity'])
  if (lost && trainingOf(stored) !== trainingOf(plan)) return 'its training stage differs'
  if (lost) return `its "${'variant' in lost ? lost.variant : lost.label}" is missing here or has changed`
  if (spec.repetitions > plan.spec.repetitions) return `it has ${spec.repetitions} repetitions`
  const corrections = correctionsSince(meta, stored).map(({ text }) => ` (${text})`)
  if (corrections.length > 0)
    return `its results are of revision ${meta.modelRevision} of the model${corrections.join('')}`
  const [edited] = archive.editedCases()
  return edited ? `its "${edited.label}" was edited` : changedDefault(stored, plan)
}
