// Which runs are not independent of each other.
import { indices } from '../../api/sort'
import type { Run } from '../../archive/reader'
import { getOrAdd, groupBy } from '../../base/arrays'
import { Numbering } from '../../base/numbering'
import type { InputCase, Plan, Scenario } from '../../experiment/plan'
import { conditionsOf } from '../../experiment/units'

/** Some or all runs of an experiment, with the plan that says where their jobs come from. */
export interface Results {
  plan: Pick<Plan, 'scenarios'>
  runs: Run[]
}

/** The numbers below `count`, in sets that are joined whenever they are found to have something in common. */
class Partition {
  readonly #parents: Int32Array

  constructor(count: number) {
    this.#parents = indices(count)
  }

  find(member: number): number {
    const parents = this.#parents
    while (parents[member] !== member) {
      parents[member] = parents[parents[member]]
      member = parents[member]
    }
    return member
  }

  join(a: number, b: number): void {
    this.#parents[this.find(a)] = this.find(b)
  }
}

const scenariosByLabel = new WeakMap<Scenario[], Map<string, Scenario>>()

/** Charts compare each scenario apart, so a look-up must not cost a pass through the plan. */
const byLabel = ({ scenarios }: Results['plan']): Map<string, Scenario> =>
  getOrAdd(scenariosByLabel, scenarios, () => new Map(scenarios.map((one) => [one.label, one])))

/** Pairs of workloads that cover some of the same records of a source: enough of them to link all that do. */
function* overlapping(workloads: Iterable<InputCase>): Generator<[InputCase, InputCase]> {
  const firstOf = ({ excerpt }: InputCase): number => excerpt?.firstRecord ?? -1
  for (const ofSource of groupBy(workloads, ({ source, identity }) => source ?? identity).values()) {
    ofSource.sort((a, b) => firstOf(a) - firstOf(b))
    let reach = -Infinity
    for (const [at, workload] of ofSource.entries()) {
      if (firstOf(workload) <= reach) yield [workload, ofSource[at - 1]]
      reach = Math.max(reach, workload.excerpt?.lastRecord ?? Infinity)
    }
  }
}

/** The chains whose scheduler went on learning: their runs did not all receive the same state. */
function learningChains({ plan, runs }: Results): Run[][] {
  const learners = new Set(runs.filter(({ stateHash }) => stateHash).map(({ variant }) => variant))
  if (learners.size === 0) return []
  const conditions = new Map<string, string>()
  const chains = groupBy(
    runs.filter(({ variant }) => learners.has(variant)),
    ({ scenario, variant }) =>
      getOrAdd(conditions, scenario, () => conditionsOf(byLabel(plan).get(scenario) as Scenario)) + variant,
  )
  return [...chains.values()].filter((chain) => new Set(chain.flatMap(({ stateHash }) => stateHash ?? [])).size > 1)
}

interface Dependence {
  /** Equal for problems that share jobs or a learning chain, directly or through others. */
  familyOf(problem: number): number
  /** The variants that went on learning from run to run. */
  stillLearning: string[]
}

/**
 * `problems` holds the number of each run's problem, below `problemCount`. Jobs that are drawn anew in each repetition
 * are told by their seed, and all others by the records of the source that they come from.
 */
export function dependenceOf(results: Results, problems: ArrayLike<number>, problemCount: number): Dependence {
  const scenarios = byLabel(results.plan)
  const fixed = new Set<InputCase>()
  const jobsOf = ({ scenario, seed }: Run): string | number => {
    const { workload } = scenarios.get(scenario) as Scenario
    if (workload.generator && !workload.source) return seed
    fixed.add(workload)
    return workload.identity
  }
  const partition = new Partition(problemCount)
  const jobSets = new Numbering()
  const problemByJobs = new Int32Array(results.runs.length).fill(-1)
  results.runs.forEach((run, at, runs) => {
    if (at > 0 && run.seed === runs[at - 1].seed && run.scenario === runs[at - 1].scenario) return
    const jobs = jobSets.numberOf(jobsOf(run))
    if (problemByJobs[jobs] < 0) problemByJobs[jobs] = problems[at]
    else partition.join(problems[at], problemByJobs[jobs])
  })
  const join = (a: string | number, b: string | number): void =>
    partition.join(problemByJobs[jobSets.numberOf(a)], problemByJobs[jobSets.numberOf(b)])
  for (const [a, b] of overlapping(fixed)) join(a.identity, b.identity)
  const chains = learningChains(results)
  for (const chain of chains) for (const run of chain) join(jobsOf(run), jobsOf(chain[0]))
  return {
    familyOf: (problem) => partition.find(problem),
    stillLearning: [...new Set(chains.map(([{ variant }]) => variant))],
  }
}
