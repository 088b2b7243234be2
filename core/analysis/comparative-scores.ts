import type { Run } from '../archive/reader'
import { distinct } from '../base/arrays'
import type { ComparativeScore, Model } from '../models/model'

export interface ScoreColumn {
  spec: ComparativeScore
  /** By variant, the mean over the instances. A scheduler with a failed run has none, and shifts no other's. */
  means: Map<string, number>
}

/** Visits the runs of each repetition of each scenario, which stand together in the plan's order. */
function eachRound(runs: Run[], visit: (rivals: Run[]) => void): void {
  for (let first = 0, end = 1; first < runs.length; first = end++) {
    const { scenario, repetition } = runs[first]
    while (end < runs.length && runs[end].repetition === repetition && runs[end].scenario === scenario) end++
    visit(runs.slice(first, end))
  }
}

/** The model's scores that apply to these runs. Schedulers are compared instance by instance. */
export function comparativeScores({ comparativeScores: specs = [] }: Model, runs: Run[]): ScoreColumn[] {
  if (specs.length === 0) return []
  const failed = new Set(runs.filter((run) => run.status !== 'ok').map((run) => run.variant))
  const valid = failed.size === 0 ? runs : runs.filter((run) => !failed.has(run.variant))
  const rivalCount = distinct(valid, (run) => run.variant).size
  if (rivalCount < 2) return []
  return specs.flatMap((spec) => {
    const totals = new Float64Array(rivalCount)
    let scored: Run[] = []
    let count = 0
    eachRound(valid, (rivals) => {
      const scores = rivals.length === rivalCount && spec.scores((key) => rivals.map((run) => run.metric(key)))
      if (!scores) return
      for (let at = 0; at < rivalCount; at++) totals[at] += scores[at]
      scored = rivals
      count++
    })
    return count > 0 ? [{ spec, means: new Map(scored.map(({ variant }, at) => [variant, totals[at] / count])) }] : []
  })
}
