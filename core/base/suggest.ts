import { closest, distance } from 'fastest-levenshtein'

const LISTED_NAMES = 12

/**
 * Says that `name` is not a known `noun`, with the likeliest meaning or else the choices. If `otherModels` have that
 * name, it is no misspelling.
 */
export function unknownName(noun: string, name: string, known: readonly string[], otherModels: string[] = []): string {
  const elsewhere = otherModels.length > 0 ? `, which is for the model ${otherModels.join(' or ')}` : ''
  const problem = `unknown ${noun} "${name}"${elsewhere}`
  if (known.length === 0) return `${problem}; there are none`
  const lowerCase = known.map((candidate) => candidate.toLowerCase())
  const nearest = closest(name.toLowerCase(), lowerCase)
  if (!elsewhere && distance(name.toLowerCase(), nearest) <= Math.max(2, name.length / 3)) {
    return `${problem}; did you mean "${known[lowerCase.indexOf(nearest)]}"?`
  }
  const more = known.length > LISTED_NAMES ? ` and ${known.length - LISTED_NAMES} more` : ''
  return `${problem}; choose from ${known.slice(0, LISTED_NAMES).join(', ')}${more}`
}
