import type { ParamSpec, ParamSpecs, ParamValue, ParamValues, StringParam } from '../api/params'
import { InputError, type InputIssue } from './errors'
import { unknownName } from './suggest'

/** A model's setting that takes the path of a file, a number, or one of a few words. */
export interface FileParam extends StringParam {
  readonly insteadOfFile: readonly string[]
}

export const isFileParam = (spec: ParamSpec): spec is FileParam => 'insteadOfFile' in spec

/** Why a number does not belong in this column or parameter, if it does not. */
export function numberProblem(
  spec: { type: string; positive?: boolean; min?: number; max?: number },
  value: number,
): string | undefined {
  if (!Number.isFinite(value)) return 'must be a finite number'
  if (spec.type === 'integer' && !Number.isInteger(value)) return 'must be a whole number'
  if (spec.positive && value <= 0) return 'must be above 0'
  if (spec.min !== undefined && value < spec.min) return `must be at least ${spec.min}`
  if (spec.max !== undefined && value > spec.max) return `must be at most ${spec.max}`
  return undefined
}

/** Why `value` does not suit `spec`, if it does not. */
export function paramProblem(spec: ParamSpec, value: unknown): string | undefined {
  const complain = (rule: string | false | undefined): string | undefined =>
    rule ? `${rule}, not ${JSON.stringify(value)}` : undefined
  switch (spec.type) {
    case 'number':
    case 'integer':
      return complain(Number.isFinite(value) ? numberProblem(spec, value as number) : 'must be a number')
    case 'boolean':
      return complain(typeof value !== 'boolean' && 'must be true or false')
    case 'choice':
      return spec.choices.includes(value as string) ? undefined : unknownName('value', String(value), spec.choices)
    case 'schedulers':
      return complain(
        !(Array.isArray(value) && value.every((item) => typeof item === 'string')) && 'must be a list of scheduler ids',
      )
    default:
      if (isFileParam(spec))
        return complain(typeof value !== 'string' && !Number.isFinite(value) && 'must be a path or a number')
      return complain(typeof value !== 'string' && 'must be text')
  }
}

export function unknownParam(specs: ParamSpecs, name: string): string {
  const names = Object.keys(specs)
  return names.length > 0 ? unknownName('name', name, names) : `unknown name "${name}"; it takes no parameters`
}

/** Checks `given` and fills in the defaults. Throws every problem at once. */
export function resolveParams<Specs extends ParamSpecs>(
  specs: Specs,
  given: Readonly<Record<string, unknown>> = {},
): ParamValues<Specs> {
  const issues: InputIssue[] = []
  for (const [name, value] of Object.entries(given)) {
    const message = Object.hasOwn(specs, name) ? paramProblem(specs[name], value) : unknownParam(specs, name)
    if (message) issues.push({ path: name, message })
  }
  if (issues.length > 0) throw new InputError(issues)
  const entries = Object.entries(specs).map(([name, spec]) => [name, given[name] ?? spec.default])
  return Object.fromEntries(entries) as ParamValues<Specs>
}

/**
 * The values that differ from their defaults. Identities and seeds are built from these, so that a later release
 * can add a parameter without changing any result.
 */
export function changedParams(specs: ParamSpecs, values: ParamValues): ParamValues {
  const changed = Object.entries(values).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(specs[name]?.default),
  )
  return Object.fromEntries(changed)
}

/** The parameters of a search whose `objective` may also be one of the user's own metrics. */
export function withObjectives(specs: ParamSpecs, keys: readonly string[]): ParamSpecs {
  const { objective } = specs
  if (objective?.type !== 'choice' || keys.length === 0) return specs
  return { ...specs, objective: { ...objective, choices: [...new Set([...objective.choices, ...keys])] } }
}

/** Reads a value as typed after `name=`. Text that does not fit is passed on, for `resolveParams` to explain. */
export function parseParam(spec: ParamSpec | undefined, text: string): ParamValue {
  const word = text.trim()
  switch (spec?.type) {
    case 'number':
    case 'integer':
      return word === '' || Number.isNaN(Number(word)) ? text : Number(word)
    case 'boolean':
      return /^(true|yes|on|1)$/i.test(word) || (/^(false|no|off|0)$/i.test(word) ? false : text)
    case 'schedulers':
      return word.split(',').map((id) => id.trim())
    default:
      return text
  }
}

/** `name (a=1, b=2)`, or only `name` when there are no values. */
export function labelWithParams(name: string, values: ParamValues): string {
  const pairs = Object.entries(values).map(([key, value]) => `${key}=${[value].flat().join('+')}`)
  return pairs.length > 0 ? `${name} (${pairs.join(', ')})` : name
}
