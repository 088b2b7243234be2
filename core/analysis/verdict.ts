import { groupBy, max } from '../base/arrays'
import { countOf } from '../base/format'
import { isOverruled } from './caveats'
import { type Comparison, percentDifference } from './comparison'
import type { Duel } from './duels'
import type { NameOf } from './looks'
import { SEARCH_TERMS } from './searches'
import { type Grounds, neededSamples, observationsOf, type Warning, warningsOf } from './warnings'
import { inSentence, joined, meanOf, named, pClause, pLimitClause, roughly } from './words'

/** What a comparison comes to. */
export interface Verdict {
  /** What the data supports, and no more. Whatever qualifies it follows as further sentences. */
  sentence: string
  warnings: Warning[]
}

/** How the reference stands to a rival, in the order of the sentence. */
const RELATIONS = [
  'significantly better than',
  'better than',
  'level with',
  'not significantly different from',
  'worse than',
  'significantly worse than',
]

function relationOf({ outcome, test }: Duel): string {
  if (outcome === 'equal') return 'level with'
  if (outcome === 'unclear') return 'not significantly different from'
  return `${test === 'none' ? '' : 'significantly '}${outcome === 'worse' ? 'better' : 'worse'} than`
}

function relations(duels: Duel[], rivalCount: number, nameOf: NameOf): string {
  const groups = groupBy(duels, relationOf)
  const clauses = RELATIONS.flatMap((relation) => {
    const group = groups.get(relation)
    if (!group) return []
    const names =
      group.length === rivalCount && group.length > 2
        ? `${relation.startsWith('not') ? 'any of the' : 'all'} ${group.length} others`
        : named(group.map(({ variant }) => nameOf(variant)))
    const highestP = max(group.map(({ adjustedP }) => adjustedP ?? 0))
    const strength = relation.startsWith('significantly')
      ? ` (${(group.length > 1 ? pLimitClause : pClause)(highestP)})`
      : ''
    return [`${relation} ${names}${strength}`]
  })
  return clauses.length > 1 ? `${clauses.slice(0, -1).join(', ')}, and ${clauses.at(-1)}` : clauses[0]
}

/** `has the lowest mean makespan, 2% below mct`, or the like. */
function lead({ comparison: { contenders, metric, isNormalised }, standings, nameOf }: Grounds): string {
  const doingLess = new Set(standings.filter(({ doesLess }) => doesLess).map(({ variant }) => variant))
  const [first, second] = contenders.filter(({ variant }) => !doingLess.has(variant))
  if (!second) return 'ranks first, because it leaves out the least work'
  const among = doingLess.size > 0 ? ' among those that do the most work' : ''
  const isShared = second.rank === 1
  if (isNormalised) return `${isShared ? 'shares first rank' : 'ranks first'} on ${inSentence(metric.label)}${among}`
  const [extreme, side] = metric.better === 'higher' ? ['highest', 'above'] : ['lowest', 'below']
  const what = first.values.length > 1 ? meanOf(metric.label) : inSentence(metric.label)
  const margin = percentDifference(first.summary.mean, second.summary.mean)
  return `${isShared ? 'shares' : 'has'} the ${extreme} ${what}${among}${margin ? `, ${roughly(Math.abs(margin))}% ${side} ${nameOf(second.variant)}` : ''}`
}

function scopeOf({ unit, instanceCount, observationCount, stillLearning }: Comparison, nameOf: NameOf): string {
  if (unit === 'seed') return `On this one ${instanceCount > 1 ? 'workload' : 'instance'}`
  const across = `Across ${countOf(instanceCount, 'instance')}`
  if (stillLearning.length > 0) return `${across}, with ${named(stillLearning.map(nameOf))} still learning`
  if (observationCount === instanceCount) return across
  return `${across}${observationCount > 1 ? `, in ${observationCount} families` : ''} that share their jobs`
}

function finding(grounds: Grounds): string {
  const { comparison, caveats, nameOf } = grounds
  const { metric, contenders, duels, reference, observationCount: count, testCount, isBaselineChosen } = comparison
  const label = inSentence(metric.label)
  if (contenders.length === 0) return `No scheduler has a full set of results for ${label}, so there is no verdict`
  if (contenders.length === 1)
    return `Only ${nameOf(contenders[0].variant)} has a full set of results for ${label}, so there is nothing to compare`
  if (metric.better === 'neither') return `Neither more nor less is better for ${label}, so it names no winner`
  if (reference === undefined) return `Too much of the work is left out to name a winner on ${label}`
  const scope = scopeOf(comparison, nameOf)
  if (caveats.size === 0 && duels.every(({ outcome }) => outcome === 'equal')) {
    return `${scope}, ${contenders.length > 3 ? `all ${contenders.length} schedulers` : joined(contenders.map(({ variant }) => nameOf(variant)))} are level on ${label}`
  }
  const fair = duels.filter((duel) => !isOverruled(duel, caveats.get(duel.variant)))
  const standing = fair.length > 0 && relations(fair, duels.length, nameOf)
  const opening = `${scope}, ${nameOf(contenders[0].variant)} ${lead(grounds)}`
  const untested = 'with no randomness there is nothing to test, and other workloads may differ'
  if (isBaselineChosen && standing)
    return `${scope}, on ${label}, ${nameOf(reference)} is ${standing}${testCount === 0 ? `; ${untested}` : ''}`
  if (testCount === 0) return `${opening}; ${untested}`
  if (count < neededSamples(testCount) && duels.every(({ outcome }) => outcome === 'unclear' || outcome === 'equal')) {
    return `${opening}, but ${observationsOf(comparison)} ${count === 1 ? 'is' : 'are'} too few to rule out chance`
  }
  if (!standing) return opening
  return `${opening}${fair.some(({ outcome }) => outcome === 'worse') ? '; it is' : ', but is'} ${standing}`
}

/**
 * A sentence for each kind of caveat and each side that it favours, with the figures of the closest rival. It speaks of
 * a lead only where the test has found one.
 */
function qualifications({ comparison: { reference = '', duels }, caveats, nameOf }: Grounds): string[] {
  const worded = duels.flatMap(({ variant, outcome }) => {
    const caveat = caveats.get(variant)
    return caveat && caveat.kind !== 'less-work' ? { ...caveat, variant, isLead: outcome !== 'unclear' } : []
  })
  const groups = groupBy(worded, ({ kind, leader, isLead }) => `${kind} ${leader === reference} ${isLead}`)
  return [...groups.values()].map((group) => {
    const [{ kind, leader, reasons, isLead, variant: closest }] = group
    const sides = [nameOf(reference), named(group.map(({ variant }) => nameOf(variant)))]
    const [ahead, behind] = leader === reference ? sides : sides.toReversed()
    const figures = `${joined(reasons)}${group.length > 1 ? `; these figures are for ${nameOf(closest)}` : ''}`
    if (isLead)
      return `The lead of ${ahead} over ${behind} ${kind === 'trade-off' ? 'is a trade-off, bought with' : 'rests on an unfair comparison:'} ${figures}`
    if (kind === 'unfair-search') return `The comparison of ${ahead} with ${behind} is unfair: ${figures}`
    return `Compared with ${behind}, ${ahead} ${leader !== reference && group.length > 1 ? 'have' : 'has'} ${figures}`
  })
}

/** `remarks` are further sentences, without their full stops. */
export function verdictOf(grounds: Grounds, remarks: string[] = []): Verdict {
  const warnings = warningsOf(grounds)
  const qualified = qualifications(grounds)
  const unsaid = SEARCH_TERMS.filter(
    ({ kind, complaint }) => warnings.some((one) => one.kind === kind) && !qualified.join().includes(complaint),
  )
  const { text } = grounds.slice
  const found = text ? `For ${text}, ${inSentence(finding(grounds))}` : finding(grounds)
  const first = [found, ...unsaid.map(({ complaint }) => complaint)].join('; ')
  return { sentence: `${[first, ...qualified, ...remarks].join('. ')}.`, warnings }
}
