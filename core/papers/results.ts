// What claims, tables and figures ask of a paper's archives.
import { type RunViews, viewsOf } from '../analysis/run-views'
import { summarise } from '../analysis/statistics/summary'
import type { ArchiveReader, RunRecord } from '../archive/reader'
import { groupBy, mean } from '../base/arrays'
import { buildInstance, type Instance } from '../experiment/instance'
import type { RunChart } from '../models/views'

/** `margin` is half the width of a 95% interval. */
export interface Estimate {
  value: number
  margin?: number
}

/** These runs cannot answer the question. The message says why, in a sentence. */
export class Untestable extends Error {}

export interface Results {
  isQuick: boolean
  hasTraces: boolean
  /** The runs of a finished experiment, by its key. */
  of(experiment: string): RunSet
}

/** One value for each name. */
export function each<Value>(names: readonly string[], valueOf: (name: string) => Value): Record<string, Value> {
  return Object.fromEntries(names.map((name) => [name, valueOf(name)]))
}

export const percentAbove = (value: number, reference: number): number => 100 * (value / reference - 1)

/** Runs of one experiment. Schedulers go by their labels, and the runs of any two pair up in order. */
export class RunSet {
  constructor(
    readonly archive: ArchiveReader,
    readonly all: RunRecord[] = archive.allRuns().map((run) => run.record()),
  ) {}

  where(test: (run: RunRecord) => boolean): RunSet {
    return new RunSet(this.archive, this.all.filter(test))
  }

  /** The runs whose workload has these parameters. */
  at(params: Record<string, number>): RunSet {
    return this.where(({ workloadParams }) => Object.keys(params).every((key) => workloadParams[key] === params[key]))
  }

  /** One set for each distinct problem. */
  instances(): RunSet[] {
    return [...groupBy(this.all, (run) => run.problemHash).values()].map((runs) => new RunSet(this.archive, runs))
  }

  /** The schedulers' labels, in the experiment's order. */
  schedulers(): string[] {
    return [...new Set(this.all.map((run) => run.scheduler))]
  }

  runs(scheduler: string): RunRecord[] {
    const runs = this.all.filter((run) => run.scheduler === scheduler)
    if (runs.length === 0) throw new Untestable(`The experiment lacks the runs of ${scheduler} that this needs.`)
    const failed = runs.find(({ status }) => status !== 'ok')
    if (failed) throw new Untestable(`A run of ${scheduler} failed (${failed.status}: ${failed.reason}).`)
    return runs
  }

  values(scheduler: string, metric: string): number[] {
    return this.runs(scheduler).map(({ metrics }) => metrics[metric] ?? NaN)
  }

  timesMs(scheduler: string): number[] {
    return this.runs(scheduler).map(({ schedulerMs }) => schedulerMs)
  }

  mean(scheduler: string, metric: string): number {
    return mean(this.values(scheduler, metric))
  }

  /** How far one scheduler's mean lies above another's, in percent. */
  excess(scheduler: string, reference: string, metric: string): number {
    return percentAbove(this.mean(scheduler, metric), this.mean(reference, metric))
  }

  /** The excess with its interval, where each instance is one observation. */
  pairedExcess(scheduler: string, reference: string, metric: string): Estimate {
    const scale = 100 / this.mean(reference, metric)
    const { mean: value, interval } = summarise(
      this.instances().map((one) => scale * (one.mean(scheduler, metric) - one.mean(reference, metric))),
    )
    return interval ? { value, margin: interval[1] - value } : { value }
  }

  /** The instance of the scheduler's first run. `views` and `chart` show that run too. */
  instance(scheduler: string): Instance {
    const { run, workload } = this.archive.storedRun(this.runs(scheduler)[0].id)
    return buildInstance(this.archive.model, run.scenario, run.seed, workload)
  }

  views(scheduler: string): RunViews {
    const views = viewsOf(this.archive, this.runs(scheduler)[0].id)
    if (!views) throw new Untestable(`The archive does not hold the schedule of ${scheduler}.`)
    return views
  }

  /** The model's chart whose title starts so. */
  chart<Chart extends RunChart>(scheduler: string, title: string): Chart {
    const chart = this.views(scheduler)
      .charts()
      .find((one) => one.title.startsWith(title))
    if (!chart) throw new Error(`the model has no chart "${title}"`)
    return chart as Chart
  }
}
