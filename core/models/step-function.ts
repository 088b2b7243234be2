import { sortedIndices } from '../api'
import type { Axis, SeriesChart } from './views'

export const MAX_STEPS = 2000
/** A function with more steps is averaged over this many spans. Finer ones would draw as a solid band. */
const SPANS = 240
/** Adding and subtracting fractions leaves up to this share of the largest change behind. */
const DUST = 1e-9

export interface Steps {
  x: number[]
  y: number[]
}

/** Equal spans, each with the mean of its steps, which keeps the area under them. */
function meansOverSpans({ x, y }: Steps): Steps {
  const [from, to] = [x[0], x[x.length - 1]]
  const edges = Array.from({ length: SPANS + 1 }, (_, span) => from + (to - from) * (span / SPANS))
  let step = 0
  const means = edges.slice(1).map((end, span) => {
    let time = edges[span]
    let area = 0
    for (; x[step + 1] < end; time = x[++step]) area += y[step] * (x[step + 1] - time)
    return (area + y[step] * (end - time)) / (end - edges[span])
  })
  return { x: edges, y: [...means, y[y.length - 1]] }
}

/** A quantity that is 0 at first and changes at given times, for a `step` chart. */
export class StepFunction {
  readonly #times: number[] = []
  readonly #changes: number[] = []

  change(time: number, by: number): void {
    this.#times.push(time)
    this.#changes.push(by)
  }

  /** Raises it by `amount` for a while. */
  add(from: number, to: number, amount: number): void {
    this.change(from, amount)
    this.change(to, -amount)
  }

  /** Each value holds until the next time. Changes that are at most `resolution` apart count as simultaneous. */
  points(from: number, to: number, resolution = 0): Steps {
    const order = sortedIndices(this.#times)
    const dust = DUST * this.#changes.reduce((largest, by) => Math.max(largest, Math.abs(by)), 0)
    const steps: Steps = { x: [], y: [] }
    let level = 0
    for (let rank = 0, time = from; rank < order.length || steps.x.length === 0; time = this.#times[order[rank]]) {
      while (this.#times[order[rank]] <= time + resolution) level += this.#changes[order[rank++]]
      if (level < dust) level = 0
      if (Math.abs(level - steps.y[steps.y.length - 1]) <= dust) continue
      steps.x.push(time)
      steps.y.push(level)
    }
    if (steps.x[steps.x.length - 1] + resolution < to) {
      steps.x.push(to)
      steps.y.push(level)
    }
    return steps.x.length > MAX_STEPS ? meansOverSpans(steps) : steps
  }
}

/** Named functions from one time to another, in seconds. */
export function stepChart(
  title: string,
  y: Axis,
  functions: Record<string, StepFunction>,
  [from, to]: readonly [number, number],
): SeriesChart {
  const series = Object.entries(functions).map(([name, steps]) => ({ name, ...steps.points(from, to) }))
  return { type: 'step', title, x: { label: 'Time', unit: 's' }, y, series }
}
