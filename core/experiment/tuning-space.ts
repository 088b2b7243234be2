// The values that tuning may give to a scheduler's parameters.
import { z } from 'zod'
import type { NumberParam, ParamSpec, ParamSpecs, TuningRange } from '../api/params'
import { InputError, type InputIssue } from '../base/errors'
import { formatNumber } from '../base/format'
import { LIMITS } from '../base/limits'
import { paramProblem, unknownParam } from '../base/params'
import { closedObject } from '../base/schema'
import { declaredRange, isNumeric, MIN_TUNING_RUNS, rangeOf, tunableNames } from '../base/tunable'
import { isPluginPath } from '../runtime/library'

const askedValues = z.union(
  [
    z.literal(true),
    z.array(z.union([z.number(), z.string(), z.boolean()])).min(1),
    closedObject({ min: z.number().optional(), max: z.number().optional(), log: z.boolean().optional() }),
  ],
  'must be true, a list of values, or a range such as { "min": 1, "max": 100, "log": true }',
)

export const tuneSchema = closedObject({
  runs: z
    .int()
    .min(MIN_TUNING_RUNS, `must be at least ${MIN_TUNING_RUNS}`)
    .max(LIMITS.runs)
    .describe('The most runs to spend'),
  params: z
    .union(
      [z.array(z.string()).min(1), z.record(z.string(), askedValues)],
      'must be a list of names, or by name true, a list of values, or a range with "min", "max" and "log"',
    )
    .optional()
    .describe(
      'The names to tune, or a range or list of values for each; by default all but budget, start and objective',
    ),
})

export type TuneSpec = z.output<typeof tuneSchema>
type AskedValues = z.output<typeof askedValues>

export type Choice = number | string | boolean
/** A range of numbers, or a list of values. */
export type Domain = Required<TuningRange> | Choice[]
export type Space = Record<string, Domain>

export const domainText = (domain: Domain): string =>
  Array.isArray(domain)
    ? domain.join(', ')
    : `${formatNumber(domain.min)} to ${formatNumber(domain.max)}${domain.log ? ', log scale' : ''}`

function refuseUnfit(spec: ParamSpec, values: Choice[]): void {
  const problem = values.map((value) => paramProblem(spec, value)).find(Boolean)
  if (problem) throw new InputError(problem)
}

function numberRange(spec: NumberParam, asked: TuningRange): Domain {
  const own = rangeOf(spec)
  let { min = own?.min ?? spec.min, max = own?.max ?? spec.max } = asked
  if (min === undefined || max === undefined) throw new InputError('it has no range; give it a "min" and a "max"')
  if (spec.type === 'integer') [min, max] = [Math.ceil(min), Math.floor(max)]
  const { log = own?.log === true && min > 0 } = asked
  refuseUnfit(spec, [min, max])
  if (min > max) throw new InputError(`the range from ${min} to ${max} is empty`)
  if (log && min <= 0) throw new InputError('a log scale needs a "min" above 0')
  return { min, max, log }
}

function domainOf(spec: ParamSpec, asked: AskedValues): Domain {
  if (!Array.isArray(asked)) {
    if (isNumeric(spec)) return numberRange(spec, asked === true ? {} : asked)
    if (asked !== true && Object.keys(asked).length > 0) throw new InputError('it is no number; list the values to try')
    if (spec.type === 'boolean') return [false, true]
    if (spec.type === 'choice') return [...spec.choices]
    throw new InputError('it has no choices of its own; list the values to try')
  }
  refuseUnfit(spec, asked)
  if (isNumeric(spec) && asked.length === 2) return numberRange(spec, { min: Number(asked[0]), max: Number(asked[1]) })
  if (spec.type === 'scheduler' && asked.some((one) => isPluginPath(`${one}`)))
    throw new InputError('list schedulers by their ids, not by their files')
  return asked
}

/** `given` holds the parameters that the experiment sets; those stay as they are unless `tune` names them. */
export function spaceOf(specs: ParamSpecs, given: object, { params }: TuneSpec, warn: (text: string) => void): Space {
  const names = Array.isArray(params) ? params : params ? Object.keys(params) : tunableNames(specs, given)
  const space: Space = {}
  const issues: InputIssue[] = []
  for (const name of names.toSorted()) {
    const asked = params && !Array.isArray(params) ? params[name] : true
    try {
      if (!Object.hasOwn(specs, name)) throw new InputError(unknownParam(specs, name))
      const spec = specs[name]
      const isOpen = asked === true && isNumeric(spec) && !declaredRange(spec)
      if (isOpen && !params && !rangeOf(spec)) {
        warn(`${name} has no range, so it is not tuned; "tune.params" can give one`)
        continue
      }
      space[name] = domainOf(spec, asked)
      if (isOpen)
        warn(`${name} has no range, so it is tuned from ${domainText(space[name])}; "tune.params" can give one`)
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      issues.push({ path: `tune.params.${name}`, message: error.message })
    }
  }
  if (issues.length > 0) throw new InputError(issues)
  return space
}
