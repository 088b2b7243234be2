import type { Run } from '../archive/reader'
import { getOrAdd, groupBy } from '../base/arrays'
import type { ComparativeScore, Model } from '../models/model'

export interface ScoreColumn {
  spec: ComparativeScore
  /** By variant, the mean over the instances. A scheduler with a failed run has none, and shifts no other's. */
  means: Map<string, number>
}

/** The model's scores that apply to these runs. Schedulers are compared instance by instance. */
export function comparativeScores({ comparativeScores: specs = [] }: Model, runs: Run[]): ScoreColumn[] {
  return specs.flatMap((spec) => {
    const [variants, failed] = [new Set<string>(), new Set<string>()]
    for (const { variant, status } of runs) (status === 'ok' ? variants : failed).add(variant)
    for (const variant of failed) variants.delete(variant)
    const valid = failed.size === 0 ? runs : runs.filter((run) => !failed.has(run.variant))
    if (variants.size < 2) return []
    const scored = new Map<string, { total: number; count: number }>()
    const nothing = (): { total: number; count: number } => ({ total: 0, count: 0 })
    for (const scenario of groupBy(valid, (run) => run.scenario).values()) {
      for (const rivals of groupBy(scenario, (run) => run.repetition).values()) {
        const scores =
          rivals.length === variants.size ? spec.scores((key) => rivals.map((run) => run.metric(key))) : undefined
        scores?.forEach((score, at) => {
          const own = getOrAdd(scored, rivals[at].variant, nothing)
          own.total += score
          own.count++
        })
      }
    }
    return scored.size > 0
      ? [{ spec, means: new Map([...scored].map(([variant, own]) => [variant, own.total / own.count])) }]
      : []
  })
}
