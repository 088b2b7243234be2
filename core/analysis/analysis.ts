import type { ArchiveReader, Run } from '../archive/reader'
import { distinct, getOrAdd } from '../base/arrays'
import { InputError } from '../base/errors'
import { countOf, formatNumber } from '../base/format'
import { unknownName } from '../base/suggest'
import type { StyleOf } from '../display/colours'
import type { Plan } from '../experiment/plan'
import type { MetricSpec, Model } from '../models/model'
import { type Caveat, caveatsOf } from './caveats'
import { compare, type Comparison } from './comparison'
import { firstPointRemarks, hypervolumeRefusal, withIndicators } from './front-metrics'
import { type LeftOut, leftOutOf } from './left-out'
import { brokenPromises } from './promises'
import { looksOf, type NameOf } from './looks'
import { type MeasuredRuns, measuredRuns } from './measured-runs'
import { withoutPartialMetrics } from './partial-metrics'
import { comparableRuns, rankSchedulers, type Standing, typicalRun } from './ranking'
import { axisWithin, type ScenarioAxis, type Slice, sliceOf, type Where } from './slice'
import { unequalTuning } from './tuning/fairness'
import { type Verdict, verdictOf } from './verdict'

/** What the user wants to know. By default: the searches' objective or the model's first metric, over all scenarios. */
export interface Question {
  metric?: string
  /** The other metric of the trade-off chart. */
  against?: string
  /** The metrics that the tables `paper` and `metrics` set side by side. The first is the default `metric`. */
  metrics?: string[]
  /** What the table `metrics` shows; means by default. */
  average?: 'mean' | 'median'
  /** A scenario's label, or its number from 1. */
  scenario?: string
  where?: Where
  /** An axis, each of whose values gets a comparison of its own. */
  groupBy?: string
  /** Shows schedulers under their ids instead of their names. */
  ids?: boolean
  /** What the others are compared with; the leader by default. */
  baseline?: string
}

function find<Item>(noun: string, name: string, items: readonly Item[], nameOf: (item: Item) => string): Item {
  const item = items.find((one) => nameOf(one) === name)
  if (item === undefined) throw new InputError(unknownName(noun, name, items.map(nameOf)))
  return item
}

/** An archive's runs under one question: what verdicts, tables and charts are made from. */
export class Analysis {
  readonly model: Model
  readonly plan: Plan
  readonly allRuns: Run[]
  readonly metrics: readonly MetricSpec[]
  readonly metric: MetricSpec
  /** The experiment's, if its runs have fronts. */
  readonly objectives: MetricSpec[] | undefined
  readonly against: MetricSpec | undefined
  /** The metrics that were asked for side by side, if any. */
  readonly askedMetrics: MetricSpec[]
  readonly slice: Slice
  /** The axis of the groups, with the values that it has in view. */
  readonly groupAxis: ScenarioAxis | undefined
  /** The scenario's label, when only one scenario is in view. */
  readonly scenario: string | undefined
  readonly baseline: string | undefined
  /** The runs of the scenarios in view. */
  readonly storedRuns: Run[]
  /** The same, without the metrics that only some of them were measured by. */
  readonly runs: Run[]
  readonly #whyUnmeasured: string | undefined
  readonly #measured: MeasuredRuns
  readonly #leaderElsewhere: string | undefined
  readonly #known = new Map<string, unknown>()

  /** Without a baseline, `leaderElsewhere` takes the place of this question's own leader. */
  constructor(
    readonly archive: ArchiveReader,
    readonly question: Question = {},
    leaderElsewhere?: string,
  ) {
    const { metrics: asked = [], metric = asked.at(0), against, scenario, where, groupBy, baseline } = question
    const { model, runs, byScenario, metrics, objective, objectives } = (this.#measured = measuredRuns(archive))
    const { scenarios, schedulers } = (this.plan = archive.plan)
    const metricOf = (key: string): MetricSpec => find('metric', key, metrics, (one) => one.key)
    const labelOf = (name: string): string =>
      byScenario.has(name)
        ? name
        : (scenarios[Number(name) - 1] ?? find('scenario', name, scenarios, (one) => one.label)).label
    this.model = model
    this.allRuns = runs
    this.metrics = metrics
    this.objectives = objectives
    this.metric = metric === undefined ? objective : metricOf(metric)
    this.against = against === undefined ? undefined : metricOf(against)
    this.askedMetrics = [...new Set(asked)].map(metricOf)
    const { labels, text } = (this.slice = sliceOf(scenarios, where))
    this.scenario = scenario !== undefined ? labelOf(scenario) : labels.size === 1 ? [...labels][0] : undefined
    if (this.scenario !== undefined && !labels.has(this.scenario))
      throw new InputError(`${this.scenario} is not among the scenarios with ${text}`)
    if (groupBy !== undefined && scenario !== undefined)
      throw new InputError('one scenario cannot be grouped; choose several by their axes instead')
    this.groupAxis = groupBy === undefined ? undefined : axisWithin(scenarios, this.slice.scenarios, groupBy)
    const variantOf = (name: string): string =>
      (
        schedulers.find(({ variant }) => variant === name) ??
        schedulers.find(({ variant }) => looksOf(schedulers).nameOf(variant) === name) ??
        find('baseline', name, schedulers, (one) => one.variant)
      ).variant
    this.baseline = baseline && variantOf(baseline)
    if (this.scenario !== undefined) this.storedRuns = byScenario.get(this.scenario) ?? []
    else this.storedRuns = text ? runs.filter((run) => labels.has(run.scenario)) : runs
    // A scheduler that failed only out of view is ranked here, and so has its part in the reference fronts.
    if (this.storedRuns !== runs) this.storedRuns = withIndicators(objectives, this.storedRuns)
    const partial = withoutPartialMetrics(archive, this.storedRuns, this.metric)
    this.runs = partial.runs
    const refusal = this.metric.key === 'hypervolume' && hypervolumeRefusal(objectives, this.storedRuns)
    this.#whyUnmeasured = refusal ? `There is no verdict on hypervolume: ${refusal}.` : partial.sentence
    this.#leaderElsewhere = leaderElsewhere
  }

  #once<Value>(name: string, compute: () => Value): Value {
    return getOrAdd(this.#known, name, compute) as Value
  }

  get styleOf(): StyleOf {
    return looksOf(this.plan.schedulers).styleOf
  }

  /** What people read in place of a variant. */
  get nameOf(): NameOf {
    return this.question.ids ? (variant) => variant : looksOf(this.plan.schedulers).nameOf
  }

  /** The first metric, and those for which some run has a value. */
  get valuedMetrics(): MetricSpec[] {
    return this.metrics.filter(({ key }, at) => at === 0 || this.#measured.valuedKeys.has(key))
  }

  get #slicedLabels(): string[] {
    return [...this.#measured.byScenario.keys()].filter((label) => this.slice.labels.has(label))
  }

  /** The labels of the scenarios in view that have runs. */
  get scenarios(): string[] {
    return this.scenario === undefined ? this.#slicedLabels : this.runs.length ? [this.scenario] : []
  }

  get comparableRuns(): Run[] {
    return this.#once('comparableRuns', () => comparableRuns(this.runs, this.metric.key))
  }

  /** Of the scenarios in view, those that the ranking rests on. */
  get #covered(): Plan['scenarios'] {
    return this.#once('covered', () => {
      const labels = distinct(this.comparableRuns, (run) => run.scenario)
      return this.plan.scenarios.filter(({ label }) => labels.has(label))
    })
  }

  /** `3 of the 10 scenarios`, unless the ranking rests on all that are in view. */
  get #partialScope(): string | undefined {
    const [count, planned] = [this.#covered.length, this.slice.scenarios.length]
    return this.scenario === undefined && count < planned ? `${count} of the ${planned} scenarios` : undefined
  }

  /** What the ranking rests on: a scenario's label, `all scenarios` or `3 of the 10 scenarios with tasks=20`. */
  get scope(): string {
    const { text } = this.slice
    return this.scenario ?? `${this.#partialScope ?? 'all scenarios'}${text ? ` with ${text}` : ''}`
  }

  /** `100 nodes` or `32 to 100 nodes`, in a model whose labels do not give the size of the site. */
  get site(): string | undefined {
    const spec = this.metrics.find(({ siteNoun }) => siteNoun)
    if (!spec?.siteNoun) return undefined
    const sizes = [...new Set(this.runs.flatMap((run) => run.metric(spec.key) ?? []))].sort((a, b) => a - b)
    if (sizes.length === 0) return undefined
    return `${sizes.length > 1 ? `${formatNumber(sizes[0])} to ` : ''}${countOf(sizes[sizes.length - 1], spec.siteNoun)}`
  }

  get standings(): Standing[] {
    return this.#once('standings', () => {
      // Indicators can have values within a slice that they lack in the whole.
      const keys = (this.objectives ? this.metrics : this.valuedMetrics).map(({ key }) => key)
      return rankSchedulers(this.metrics, keys, this.comparableRuns, this.metric)
    })
  }

  get leftOut(): LeftOut {
    return this.#once('leftOut', () =>
      leftOutOf(this.archive, this.metrics, this.#covered, this.standings, this.nameOf),
    )
  }

  get hasWinner(): boolean {
    const mayBeTooMuch = !this.metric.leftOut && this.metrics.some(({ leftOut }) => leftOut?.isChosen)
    return this.metric.better !== 'neither' && !(mayBeTooMuch && this.leftOut.isTooMuch)
  }

  /** Whether the scheduler may be shown as the best at anything. */
  canWin(variant: string): boolean {
    const own = this.standings.find((one) => one.variant === variant)
    return this.hasWinner && own?.failures.length === 0 && !own.doesLess
  }

  /** The statistics, with the schedulers that do less of the work placed after the others. */
  get comparison(): Comparison {
    return this.#once('comparison', () => {
      const against = (leader: string | undefined): Comparison =>
        compare(this, this.metric, this.baseline ?? leader, this.baseline !== undefined)
      const plain = against(this.#leaderElsewhere)
      if (this.metric.better === 'neither') return plain
      if (!this.hasWinner) return { ...plain, reference: undefined, duels: [], testCount: 0, friedman: undefined }
      if (!this.metrics.some(({ leftOut }) => leftOut) || !this.standings.some(({ doesLess }) => doesLess)) return plain
      const undone = new Map(this.standings.map(({ variant, leftOut }) => [variant, leftOut]))
      const order = (...[a, b]: Comparison['contenders']): number =>
        Number(undone.get(a.variant)) - Number(undone.get(b.variant)) || a.rank - b.rank
      const contenders = plain.contenders
        .map((one, _, all) => ({ ...one, rank: 1 + all.filter((other) => order(other, one) < 0).length }))
        .sort((a, b) => a.rank - b.rank)
      const tested = against(this.#leaderElsewhere ?? contenders.at(0)?.variant)
      const duels = contenders.flatMap(({ variant }) => tested.duels.filter((duel) => duel.variant === variant))
      return { ...tested, contenders, duels, friedman: undefined }
    })
  }

  /** By rival, why its duel with the reference names no winner. */
  get caveats(): Map<string, Caveat> {
    return this.#once('caveats', () => caveatsOf(this.comparison, this.standings, this.metrics, this.nameOf))
  }

  get verdict(): Verdict {
    if (this.#whyUnmeasured) return { sentence: this.#whyUnmeasured, warnings: [] }
    const scope = this.#partialScope
    const unfinished = scope && this.runs.length > 0 ? [`This covers only ${scope}`] : []
    return verdictOf(this, [
      ...firstPointRemarks(this, [this.metric]),
      ...unequalTuning(this.plan, this.standings, this.nameOf),
      ...this.leftOut.remarks,
      ...brokenPromises(this.metrics, this.standings, this.nameOf),
      ...unfinished,
    ])
  }

  /** A typical run of the leader, or else a run that failed. */
  get featuredRun(): Run | undefined {
    const { contenders, failures } = this.comparison
    if (contenders.length === 0) return [...failures.values()].at(0)?.[0]
    return typicalRun(contenders[0].runs, this.metric.key)
  }

  /** Every scenario of the slice apart, whichever is in view, against this comparison's reference. */
  get byScenario(): Map<string, Analysis> {
    const { reference } = this.comparison
    return this.#once(
      'byScenario',
      () => new Map(this.#slicedLabels.map((label) => [label, this.within(label, reference)])),
    )
  }

  /** By the value of the axis, each group that has runs. Without `leaderElsewhere`, each has its own leader. */
  groups(leaderElsewhere?: string): Map<string, Analysis> {
    const { name = '', values = [] } = this.groupAxis ?? {}
    const groupOf = (value: string): Analysis =>
      this.asking({ where: { ...this.slice.where, [name]: [value] }, groupBy: undefined }, leaderElsewhere)
    return this.#once(
      `groups ${leaderElsewhere}`,
      () => new Map(values.map((value) => [value, groupOf(value)] as const).filter(([, { runs }]) => runs.length > 0)),
    )
  }

  /** The same question about one scenario. */
  within(scenario: string, leaderElsewhere?: string): Analysis {
    return this.asking({ scenario, groupBy: undefined }, leaderElsewhere)
  }

  /** The same question with some changes. */
  asking(changes: Question, leaderElsewhere?: string): Analysis {
    return new Analysis(this.archive, { ...this.question, ...changes }, leaderElsewhere)
  }

  /** Adds to the caption of a table or chart which slice it covers, unless it says so already. */
  withSlice<Item extends { caption?: string }>(item: Item): Item {
    const { text } = this.slice
    if (!text || item.caption?.includes(text)) return item
    return { ...item, caption: `${item.caption ?? ''} Only scenarios with ${text}.`.trim() }
  }
}
