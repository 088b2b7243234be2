// The terms on which a search runs. Two searches make a fair match only if all of these are the same.
import type { ParamValues } from '../api/params'
import type { Run } from '../archive/reader'
import { countOf, formatNumber } from '../base/format'

/** `10,000 evaluations` or `2 s`; undefined for a scheduler that has no search budget. */
export function budgetOf({ evaluations, seconds }: ParamValues): string | undefined {
  if (typeof seconds === 'number' && seconds > 0) return `${formatNumber(seconds)} s`
  return typeof evaluations === 'number' ? countOf(evaluations, 'evaluation') : undefined
}

export const isSearch = (params: ParamValues): boolean => budgetOf(params) !== undefined

const startOf = ({ start = 'none' }: ParamValues): string =>
  start === 'none' || start === 'random' ? 'no heuristic' : String(start)

/** A search that names no objective minimises the model's first metric. Weights count by their proportions. */
export function objectiveOf(params: ParamValues, primaryKey: string): string {
  if (params.objective !== 'weighted') return String(params.objective ?? primaryKey)
  const weights = Object.entries(params).filter(([name, value]) => name.endsWith('Weight') && Number(value) > 0)
  const total = weights.reduce((sum, [, value]) => sum + Number(value), 0)
  const terms = weights.map(([name, value]) => `${formatNumber(Number(value) / total)} × ${name.replace('Weight', '')}`)
  return terms.sort().join(' + ')
}

/** In an experiment with objectives, a search aims at all of them if it names none itself or returns several plans. */
const seeksFront = (runs: Run[]): boolean =>
  runs.some(({ front, params }) => front && (front.length > 1 || params.objective === undefined))

type Term = (runs: Run[], primaryKey: string) => string | undefined

const budgetTerm: Term = ([{ params }]) => budgetOf(params)
const startTerm: Term = ([{ params }]) => startOf(params)
const objectiveTerm: Term = (runs, primaryKey) =>
  seeksFront(runs) ? undefined : objectiveOf(runs[0].params, primaryKey)

/** `valueOf` takes one search's runs, and gives undefined where the term does not apply to it. */
export const SEARCH_TERMS = [
  { kind: 'unequal-budgets', complaint: 'search budgets are unequal', valueOf: budgetTerm },
  { kind: 'unequal-starts', complaint: 'the searches have different starts', valueOf: startTerm },
  { kind: 'unequal-objectives', complaint: 'the searches have different objectives', valueOf: objectiveTerm },
] as const
