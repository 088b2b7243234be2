import { type Plan, type PlannedRun, runAt, runCount, type Scenario } from './plan'

/** Where a learning scheduler's run stands in its chain. States are JSON. */
export interface Lineage {
  /** The run before it; absent for the first of the chain. */
  previousId?: string
  /** What it received; absent when nothing had been learned yet. */
  state?: string
  /** What it handed on. */
  nextState?: string
}

/** Equal for scenarios that differ only in their workload. Those share their training and their chains. */
export function conditionsOf({ fleet, settings }: Scenario): string {
  return JSON.stringify([fleet?.label, settings])
}

/**
 * The plan's runs in groups that do not depend on each other, so workers and shards can divide them freely. A unit is
 * one run, or a chain: all runs of a learning scheduler on one fleet under one choice of settings, in the plan's order.
 * Units come in the order of their first runs, and `startsAt` chooses among them by the positions of those.
 */
export function* unitsOf(plan: Plan, startsAt?: (position: number) => boolean): Generator<PlannedRun[]> {
  const { spec, scenarios, schedulers } = plan
  const conditions = scenarios.map(conditionsOf)
  const chainFrom = (first: number, scheduler: number): PlannedRun[] =>
    conditions.flatMap((own, scenario) =>
      Array.from({ length: own === conditions[first] ? spec.repetitions : 0 }, (_, repetition) =>
        runAt(plan, (scenario * spec.repetitions + repetition) * schedulers.length + scheduler),
      ),
    )
  for (let position = 0; position < runCount(plan); position++) {
    if (startsAt?.(position) === false) continue
    const scheduler = position % schedulers.length
    // A whole number in the first repetition only.
    const scenario = Math.floor(position / schedulers.length) / spec.repetitions
    if (!schedulers[scheduler].plugin.manifest.learns) yield [runAt(plan, position)]
    else if (conditions.indexOf(conditions[scenario]) === scenario) yield chainFrom(scenario, scheduler)
  }
}
