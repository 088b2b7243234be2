import { max, min } from '../../base/arrays'
import type { ComparativeScore } from '../model'

/** Values that differ by less than this part of themselves differ only by rounding. */
const ROUNDING = 1e-12

function minMaxScaled(values: number[]): number[] {
  const least = min(values)
  const span = max(values) - least
  return values.map((value) => (span > ROUNDING * least ? (value - least) / span : 0))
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
    const [slowness, expense] = [valuesOf('makespan'), costs].map((values) => minMaxScaled(values.map(Number)))
    return valuesOf('arur').map((arur, index) => (Number(arur) + (1 - slowness[index]) + (1 - expense[index])) / 3)
  },
}
