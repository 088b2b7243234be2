// Turns a sight and the plugin's own scores into the table of a decision.
import { formatNumber } from '../../base/format'
import type { DecisionView, Reading } from '../../models/why/explanation'
import { capitalised } from '../../models/why/wording'
import type { ScoredSight } from './sights'

/** Sums of the same numbers in another order differ by this share. */
const ROUNDING = 1e-9

type Table = Pick<DecisionView, 'facts' | 'columns' | 'options' | 'rankedBy' | 'comparison'>

/** JSON has no other way to say that a number is missing or infinite. */
const reading = (value: Reading | undefined): Reading =>
  typeof value === 'string' || Number.isFinite(value) ? (value as Reading) : null

function compared({ columns, options }: Table, column: number): string | undefined {
  const { label, unit } = columns[column]
  const open = options.filter(({ obstacle, values }) => !obstacle && typeof values[column] === 'number')
  const chosen = open.find(({ isChosen }) => isChosen)
  if (!chosen) return undefined
  const others = open.filter((option) => option !== chosen)
  if (others.length === 0) return 'There was no other choice.'
  const valueOf = ({ values }: (typeof open)[number]): number => values[column] as number
  const shown = (value: number): string => `${formatNumber(value)}${unit ? ` ${unit}` : ''}`
  const slack = ROUNDING * Math.abs(valueOf(chosen))
  const rival = others.reduce((best, option) => (valueOf(option) < valueOf(best) ? option : best))
  const lead = valueOf(rival) - valueOf(chosen)
  const start = `By "${label}", ${chosen.label} (${shown(valueOf(chosen))})`
  if (Math.abs(lead) <= slack) return `${start} tied for the best with ${rival.label}.`
  if (lead > 0)
    return `${start} was the best of ${formatNumber(open.length)} choices; next came ${rival.label} (${shown(valueOf(rival))}).`
  const rank = 1 + others.filter((option) => valueOf(option) < valueOf(chosen) - slack).length
  return `${start} ranked ${rank} of ${formatNumber(open.length)}; the best was ${rival.label} (${shown(valueOf(rival))}).`
}

export function tableOf(
  { sight, scores = [] }: ScoredSight,
  chosen: number,
  nameChoice: (choice: number) => string,
  choiceTexts: Record<string, readonly string[]>,
): Table {
  const lists = scores.flatMap(([label, values]) => (Array.isArray(values) ? { label, values } : []))
  const numbers = scores.flatMap(([label, value]) => (Array.isArray(value) ? [] : { label, value, isOwn: true }))
  const texts = sight.options.length > 0 ? Object.entries(choiceTexts) : []
  const table = {
    facts: [...sight.facts, ...numbers].map((fact) => ({ ...fact, value: reading(fact.value) })),
    columns: [
      ...sight.columns,
      ...texts.map(([label]) => ({ label })),
      ...lists.map(({ label }) => ({ label, isOwn: true })),
    ],
    options: sight.options.map(({ choice, values, obstacle, slot }) => {
      const own = lists.map((list) => (obstacle && slot === undefined ? null : list.values[slot ?? choice]))
      return {
        choice,
        label: nameChoice(choice),
        isChosen: choice === chosen,
        values: [...values, ...texts.map(([, cells]) => cells[choice] || null), ...own].map(reading),
        obstacle,
      }
    }),
  }
  const comparison = sight.rankedBy === undefined ? undefined : compared(table, sight.rankedBy)
  return {
    ...table,
    options: table.options.map((option) => ({ ...option, label: capitalised(option.label) })),
    rankedBy: sight.rankedBy,
    comparison,
  }
}
