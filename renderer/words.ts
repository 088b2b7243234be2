import { countOf, formatNumber } from '../core/base/format'
import type { MetricSpec } from '../core/models/model'

const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })
const signedPercent = new Intl.NumberFormat('en-US', {
  style: 'percent',
  maximumSignificantDigits: 3,
  signDisplay: 'exceptZero',
})

export const formatDate = (isoDate: string): string => dateAndTime.format(new Date(isoDate))

/** `3 of 10 runs`, or `10 runs` when the part is the whole. */
export function partOf(part: number, whole: number, noun: string): string {
  return `${part < whole ? `${formatNumber(part)} of ` : ''}${countOf(whole, noun)}`
}

const ENDINGS: Record<string, string> = {
  invalid: 'broke a rule',
  error: 'met an error',
  timeout: 'ran out of time',
  'out-of-memory': 'ran out of memory',
  cancelled: 'was cancelled',
}

/** Completes "This run …" for a status other than `ok`. */
export const endingOf = (status: string): string => ENDINGS[status] ?? status

export interface Change {
  /** `+2.5%` */
  text: string
  /** The class that colours it. */
  tone: 'good' | 'bad' | 'muted'
}

/** Undefined if either value is missing, or the first is 0. */
export function changeOf(
  before: number | null | undefined,
  after: number | null | undefined,
  better: MetricSpec['better'],
): Change | undefined {
  if (!before || typeof after !== 'number') return undefined
  // Sums in another order differ in their last digits, which is no change.
  const share = Number(((after - before) / Math.abs(before)).toFixed(9))
  const text = signedPercent.format(share)
  if (share === 0 || better === 'neither') return { text, tone: 'muted' }
  return { text, tone: share > 0 === (better === 'higher') ? 'good' : 'bad' }
}

/** Whether each word of the search occurs in one of the texts, in any case. */
export function hasWords(texts: (string | undefined)[], search: string): boolean {
  const text = texts.join(' ').toLowerCase()
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word))
}

/** For a select whose choices are their own labels. */
export const optionsOf = (values: readonly string[]): { label: string; value: string }[] =>
  values.map((value) => ({ label: value, value }))
