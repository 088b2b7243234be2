import { max, min } from '../../base/arrays'
import type { ComparativeScore } from '../model'

/** Values that differ by less than this part of themselves differ only by rounding. */
const ROUNDING = 1e-12

/** Gives a value's place between the least and the largest of `values`, from 0 to 1. */
function minMaxScale(values: number[]): (at: number) => number {
  const least = min(values)
  const span = max(values) - least
  return (at) => (span > ROUNDING * least ? (values[at] - least) / span : 0)
}

export const OI_FACTOR: ComparativeScore = {
  key: 'oiFactor',
  label: 'oi-factor',
  unit: '',
  better: 'higher',
  definition:
    "The RALBA thesis's overall improvement factor, from 0 to 1: the mean of ARUR and of how short the makespan and " +
    'how low the cost are among the compared schedulers. It changes with what is compared, and needs prices.',
  scores(valuesOf) {
    const costs = valuesOf('cost')
    if (costs.includes(null)) return undefined
    const makespan = minMaxScale(valuesOf('makespan') as number[])
    const cost = minMaxScale(costs as number[])
    return valuesOf('arur').map((arur, at) => (Number(arur) + (1 - makespan(at)) + (1 - cost(at))) / 3)
  },
}
