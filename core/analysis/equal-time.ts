import type { Run } from '../archive/reader'
import { groupBy, mean } from '../base/arrays'
import { InputError } from '../base/errors'
import { formatNumber } from '../base/format'
import { changedParams, resolveParams } from '../base/params'
import { isAgent } from '../experiment/agents'
import type { Plan, SchedulerCase } from '../experiment/plan'
import { nameVariants, schedulerIdentity } from '../experiment/schedulers'
import type { SchedulerSpec } from '../experiment/spec'
import { quantileOf } from './statistics/summary'

const MIN_SECONDS = 0.01

const takesSeconds = ({ params }: Pick<Run, 'params'>): boolean =>
  typeof params.evaluations === 'number' && typeof params.seconds === 'number'

/** The median of the mean times of the searches that count evaluations, if there are any. */
export function suggestedSeconds(runs: Run[]): number | undefined {
  const counted = runs.filter((run) => run.status === 'ok' && takesSeconds(run) && run.params.seconds === 0)
  const means = [...groupBy(counted, (run) => run.variant).values()].map((own) =>
    mean(own.map((run) => run.schedulerMs)),
  )
  if (means.length === 0) return undefined
  return Math.max(MIN_SECONDS, Number((quantileOf(means, 0.5) / 1000).toPrecision(2)))
}

/** A tuned scheduler keeps its winning parameters, and is not tuned again. */
function asTuned({ tuning, ...one }: SchedulerCase): SchedulerCase {
  if (!tuning) return one
  const fixed = { ...one, label: one.variant }
  return { ...fixed, identity: schedulerIdentity(fixed) }
}

function onTheClock(one: SchedulerCase, seconds: number): SchedulerCase {
  if (!takesSeconds(one)) return one
  const specs = one.plugin.manifest.params
  const params = resolveParams(specs, { ...one.params, evaluations: specs.evaluations.default, seconds })
  return { ...one, params, identity: schedulerIdentity({ ...one, params }) }
}

function specOf(
  { label, params, plugin: { manifest, source } }: SchedulerCase,
  original: SchedulerSpec[],
): SchedulerSpec {
  const isById = original
    .flatMap(({ id }) => id ?? [])
    .some((id) => id === manifest.id || manifest.aliases.includes(id))
  return {
    ...(isById ? { id: manifest.id } : { file: source.entry }),
    label,
    params: changedParams(manifest.params, params),
  }
}

/**
 * The same instances and seeds, with every search given `seconds` on the clock in place of its evaluations. The searches
 * must really run again: cutting a curve short would wrong any method that paces itself by its budget.
 */
export function equalTimePlan(plan: Plan, seconds: number): Plan {
  if (!plan.schedulers.some(takesSeconds))
    throw new InputError('no scheduler of this experiment has a search budget, so there is no time to equalise')
  if (seconds >= plan.spec.limits.seconds)
    throw new InputError(`a run of this experiment may take ${plan.spec.limits.seconds} s; choose a shorter time`)
  const timed = plan.schedulers.filter((one) => !isAgent(one)).map((one) => onTheClock(asTuned(one), seconds))
  const schedulers = nameVariants([...new Map(timed.map((one) => [one.identity, one])).values()])
  const name = `${plan.spec.name}, at ${formatNumber(seconds)} s each`
  return {
    ...plan,
    schedulers,
    spec: { ...plan.spec, name, schedulers: schedulers.map((one) => specOf(one, plan.spec.schedulers)) },
  }
}
