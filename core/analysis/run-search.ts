// Finds and orders runs, for the list in the window and for the export of that list.
import { sortedIndices } from '../api/sort'
import type { Run } from '../archive/reader'
import { passing } from '../base/arrays'
import { InputError } from '../base/errors'
import { unknownName } from '../base/suggest'
import type { Analysis } from './analysis'

export const SEARCH_COLUMNS = ['scheduler', 'scenario', 'repetition', 'status'] as const
export const RUN_ORDERS = ['plan', 'best', 'worst'] as const

export interface RunSearch {
  /** Words that must all occur in a run's id, scheduler, scenario or status; `failed` finds any but `ok`. */
  search?: string
  /** Limits the search to one column. */
  searchIn?: (typeof SEARCH_COLUMNS)[number]
  order?: (typeof RUN_ORDERS)[number]
}

export function findRuns(analysis: Analysis, { search = '', searchIn, order = 'plan' }: RunSearch): Run[] {
  if (searchIn && !SEARCH_COLUMNS.includes(searchIn))
    throw new InputError(unknownName('column', searchIn, SEARCH_COLUMNS))
  if (!RUN_ORDERS.includes(order)) throw new InputError(unknownName('order', order, RUN_ORDERS))
  const { archive, storedRuns, metric, nameOf } = analysis
  const has: Record<NonNullable<RunSearch['searchIn']>, (run: Run, word: string) => boolean> = {
    scheduler: ({ variant }, word) => `${variant} ${nameOf(variant)}`.toLowerCase().includes(word),
    scenario: ({ scenario }, word) => scenario.toLowerCase().includes(word),
    repetition: ({ repetition }, word) => String(repetition) === word,
    status: ({ status }, word) => (status === 'ok' ? status : `${status} failed`).includes(word),
  }
  const words = search.toLowerCase().split(/\s+/).filter(Boolean)
  const named = new Map(words.map((word) => [word, archive.positionOf(word)]))
  const hasAnywhere = (run: Run, word: string): boolean =>
    run.position === named.get(word) || has.scheduler(run, word) || has.scenario(run, word) || has.status(run, word)
  const found = passing(storedRuns, (run) => words.every((word) => (searchIn ? has[searchIn] : hasAnywhere)(run, word)))
  if (order === 'plan') return found
  const costs = found.map((run) => {
    const value = run.metric(metric.key)
    return value === null ? Number.MAX_VALUE : metric.better === 'higher' ? -value : value
  })
  return Array.from(sortedIndices(costs, order === 'best' ? 'ascending' : 'descending'), (at) => found[at])
}
