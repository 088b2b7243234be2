import { describeIssue } from '../base/errors'
import type { RunLimits } from '../base/limits'
import { namesOf } from '../models/machine-names'
import type { Metrics, ProblemInputs } from '../models/model'
import type { Executor } from '../runtime/executor'
import { hitLimit, type Program, type RunResult } from '../runtime/protocol'
import { compiledMetric, modelOf } from './own-metrics'
import type { Plan } from './plan'

/** A metric is one pass over a schedule, so one that takes this long has lost its way. */
const MAX_SECONDS = 30

export type MetricFault = Pick<RunResult, 'status' | 'reason' | 'location'>

export interface Measures {
  /** For each schedule of the run, the own metrics that gave a value. */
  values: Metrics[]
  /** By key, why a metric gave none. */
  faults: Record<string, MetricFault>
  /** What the metrics wrote to the console. It is not stored. */
  metricLog: string[]
}

/** `fairness.ts, line 7: TypeError: …` */
export const describeFault = ({ reason = '', location }: MetricFault): string =>
  describeIssue({ ...location, message: reason })

interface Job {
  key: string
  program: Program
  stop: AbortController
  signal: AbortSignal
  /** Set once it has hit a limit. It is then not tried again, since every run would wait as long. */
  lastFault?: MetricFault
}

/**
 * Computes a plan's own metrics from checked schedules. Each is a request of its own, after the run, so that a metric
 * which fails in any way costs nothing but its value.
 */
export class Measurer {
  readonly #plan: Pick<Plan, 'spec' | 'metrics'>
  readonly #pool: Executor
  readonly #limits: RunLimits
  readonly #jobs: Job[]

  /** `pool` must be this machine's. */
  constructor(plan: Pick<Plan, 'spec' | 'metrics'>, pool: Executor, signal?: AbortSignal) {
    const { limits } = plan.spec
    this.#plan = plan
    this.#pool = pool
    this.#limits = { ...limits, seconds: Math.min(limits.seconds, MAX_SECONDS) }
    this.#jobs = (plan.metrics ?? []).map((metric) => {
      const stop = new AbortController()
      const program = { plugin: compiledMetric(metric), params: {}, helpers: {} }
      const either = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal
      return { key: metric.manifest.key, program, stop, signal: either }
    })
  }

  /** `outcome` is valid, and as `encode` gives it. */
  async measure(
    instance: ProblemInputs & { problem: unknown },
    outcome: Uint8Array,
    keys?: readonly string[],
  ): Promise<Measures> {
    const model = modelOf(this.#plan)
    const request = { model: model.id, problem: instance.problem, seed: 0, limits: this.#limits, keepOutcome: false }
    const names = namesOf(model, instance)
    const measures: Measures = { values: [], faults: {}, metricLog: [] }
    for (const job of this.#jobs.filter(({ key }) => keys?.includes(key) ?? true)) {
      const result = await this.#pool.execute(
        { ...request, program: job.program, names, toMeasure: outcome },
        job.signal,
      )
      if (hitLimit(result.status)) {
        job.lastFault ??= result
        job.stop.abort()
      }
      measures.metricLog.push(...(result.notes?.log ?? []))
      if (!result.values) measures.faults[job.key] = job.lastFault ?? result
      result.values?.forEach((value, at) => ((measures.values[at] ??= {})[job.key] = value))
    }
    return measures
  }

  /** The result with its own metrics: all, or those of `keys`. Each is null unless it gave a value. */
  async complete<Result extends Pick<RunResult, 'status' | 'metrics' | 'front' | 'outcome'>>(
    instance: ProblemInputs & { problem: unknown },
    result: Result,
    keys?: readonly string[],
  ): Promise<Result & Partial<Omit<Measures, 'values'>>> {
    if (this.#jobs.length === 0 || result.status !== 'ok' || !result.outcome) return result
    // Objectives were measured with the run.
    const isOpen = (key: string): boolean => !(key in result.metrics && this.#plan.spec.objectives?.includes(key))
    const open = this.#jobs.map(({ key }) => key).filter(isOpen)
    const { values, ...remarks } = await this.measure(instance, result.outcome, keys?.filter(isOpen) ?? open)
    const blanks = Object.fromEntries(open.map((key) => [key, null]))
    const withOwn = (metrics: Metrics, at: number): Metrics => ({ ...metrics, ...blanks, ...values[at] })
    const front = result.front?.map(({ metrics }, at) => ({ metrics: withOwn(metrics, at) }))
    return { ...result, metrics: withOwn(result.metrics, 0), ...(front && { front }), ...remarks }
  }
}
