import type { Figure, Theme } from '../analysis/charts/figure'
import type { ArchiveReader } from '../archive/reader'
import { type Plan, runCount, runsOf } from '../experiment/plan'
import type { ResultTable } from '../display/result-table'
import type { Finding } from '../display/findings'
import { attempt, findingOf } from './findings'
import type { Paper } from './paper'
import { type Results, RunSet, Untestable } from './results'
import { noticesOf, type Setup } from './setup'

export interface ExperimentState {
  key: string
  name: string
  archive: string
  plannedRuns: number
  storedRuns: number
  failedRuns: number
}

/** One paper as `schedlab reproduce --format json` prints it. */
export interface PaperReport {
  id: string
  title: string
  citation: string
  inputs: 'traces' | 'generators'
  quick: boolean
  notices: string[]
  claims: Finding[]
  tables: ResultTable[]
  assumptions: string[]
  experiments: ExperimentState[]
}

/** One of a paper's experiments: the runs that the paper asks for, and the archive that they went to. */
export interface PaperExperiment {
  key: string
  plan: Plan
  archive: ArchiveReader
}

/** Leaves out what the archive was extended by, which is no part of the paper. */
function ownRuns({ plan, archive }: PaperExperiment): RunSet {
  const stored = new Map(archive.allRuns().map((run) => [run.id, run.record()]))
  return new RunSet(
    archive,
    [...runsOf(plan)].flatMap(({ id }) => stored.get(id) ?? []),
  )
}

/** True if the archive was made from other sources or inputs than the paper has today. */
function isOutdated({ plan, archive }: PaperExperiment): boolean {
  const identitiesOf = ({ scenarios, schedulers }: Plan): string[] =>
    [...scenarios, ...schedulers].map(({ identity }) => identity)
  const stored = new Set(identitiesOf(archive.plan))
  return identitiesOf(plan).some((identity) => !stored.has(identity))
}

function stateOf({ key, plan, archive }: PaperExperiment, { all }: RunSet): ExperimentState {
  const failedRuns = all.filter(({ status }) => status !== 'ok').length
  return {
    key,
    name: plan.spec.name,
    archive: archive.path,
    plannedRuns: runCount(plan),
    storedRuns: all.length,
    failedRuns,
  }
}

function available<Item>(makers: (() => Item)[]): Item[] {
  return makers.map(attempt).filter((item): item is Item => !(item instanceof Untestable))
}

/** A paper read against the archives of its experiments. It runs no scheduler. */
export class Reproduction {
  readonly #results: Results
  readonly #states: ExperimentState[]

  constructor(
    readonly paper: Paper,
    readonly setup: Setup,
    experiments: PaperExperiment[],
  ) {
    const runs = experiments.map(ownRuns)
    this.#states = experiments.map((experiment, at) => stateOf(experiment, runs[at]))
    this.#results = {
      isQuick: setup.isQuick,
      hasTraces: paper.inputs !== undefined && setup.dataFolder !== undefined,
      of: (experiment) => {
        const at = this.#states.findIndex((one) => one.key === experiment && one.storedRuns === one.plannedRuns)
        if (at >= 0) return runs[at]
        throw new Untestable(
          experiments.some((one) => one.key === experiment && isOutdated(one))
            ? 'Its schedulers or inputs have changed since it ran. Reproduce it again; the earlier runs stay in History.'
            : 'Its experiment has not run to the end.',
        )
      },
    }
  }

  report(): PaperReport {
    const { paper, setup } = this
    return {
      id: paper.id,
      title: paper.title,
      citation: paper.citation,
      inputs: this.#results.hasTraces ? 'traces' : 'generators',
      quick: setup.isQuick,
      notices: noticesOf(paper, setup),
      claims: paper.claims.map((claim) => findingOf(claim, this.#results)),
      tables: this.tables(),
      assumptions: paper.assumptions,
      experiments: this.#states,
    }
  }

  tables(): ResultTable[] {
    return available(this.paper.tables.map((make) => () => make(this.#results)))
  }

  figures(theme: Theme): Figure[] {
    return available(this.paper.figures.map((make) => () => make(this.#results, theme)))
  }
}
