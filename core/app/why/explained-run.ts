// A replayed run, and the questions that it answers.
import { indices } from '../../api'
import { InputError } from '../../base/errors'
import { countOf } from '../../base/format'
import { rowNames } from '../../data/table'
import { isIndex } from '../../models/judging'
import type { Timeline } from '../../models/views'
import { type Explainer, EXPLAINERS } from '../../models/why/explainer'
import type {
  Causes,
  Decision,
  DecisionView,
  RunFault,
  RunOverview,
  TaskExplanation,
} from '../../models/why/explanation'
import { itemList } from '../../models/why/trace'
import { Waits } from '../../models/why/waits'
import { capitalised, inSeconds, ItemNamer } from '../../models/why/wording'
import type { Executor } from '../../runtime/executor'
import { chainSummary, sharesOf } from './causes'
import { timelineOf } from './charted'
import { answerLocation, culpritOf, excerptOf } from './fault'
import { basisNoteOf } from './notes'
import { tableOf } from './options'
import { type Replay, runTraced } from './replay'
import { Sights } from './sights'
import type { Subject } from './subject'

const VIEWED_LINES = 200

const lastLines = (log: string[]): string[] =>
  log.length > VIEWED_LINES
    ? [`… ${countOf(log.length - VIEWED_LINES, 'earlier line')}`, ...log.slice(-VIEWED_LINES)]
    : log

export class ExplainedRun {
  readonly subject: Subject
  readonly replay: Replay
  readonly explainer: Explainer | undefined
  readonly timeline: Timeline
  readonly #pool: Executor
  readonly #names: ItemNamer
  readonly #nameChoice: (choice: number) => string
  readonly #choiceTexts: Record<string, readonly string[]>
  readonly #sights: Sights
  #waits: Waits | undefined
  #overview: Promise<RunOverview> | undefined

  /** `firstItems` are those whose sights the replay has noted. */
  constructor(subject: Subject, replay: Replay, pool: Executor, firstItems: number[]) {
    const { model, inputs, request } = subject
    const explainer = EXPLAINERS.get(model.id)
    this.subject = subject
    this.replay = replay
    this.explainer = explainer
    this.timeline = timelineOf(subject, replay, explainer)
    const { itemNoun, laneNoun, laneNames, laneCount } = this.timeline
    this.#pool = pool
    this.#names = new ItemNamer(itemNoun, rowNames(inputs.workload))
    this.#nameChoice =
      explainer && replay.basis !== 'timeline'
        ? explainer.choiceNamer(request.problem, inputs)
        : (lane): string => laneNames?.[lane] ?? `${laneNoun} ${lane}`
    this.#choiceTexts = explainer?.choiceTexts?.(inputs) ?? {}
    this.#sights = new Sights(subject, replay, pool, {
      explainer,
      firstItems,
      optionCount: explainer?.maxOptions ?? laneCount,
    })
  }

  get decisionCount(): number {
    return this.replay.steps.item.length
  }

  overview(): Promise<RunOverview> {
    const { model, scheduler, inputs } = this.subject
    const { status, basis } = this.replay
    return (this.#overview ??= this.#fault().then((fault) => ({
      ...{ model: model.id, scheduler, status, itemNoun: this.#names.noun, itemCount: inputs.workload.rowCount },
      ...{ decisionCount: this.decisionCount, basis, basisNote: basisNoteOf(this.subject, this.replay), fault },
    })))
  }

  /** With `choice`, the same decision taken otherwise. */
  decision(index: number, choice?: number): Decision {
    const { steps, basis } = this.replay
    if (!isIndex(index, this.decisionCount))
      throw new InputError(
        `there is no decision ${index}: the run has ${countOf(this.decisionCount, 'decision')}, counted from 0`,
      )
    const [item, taken] = [steps.item[index], choice ?? steps.choice[index]]
    const name = this.#nameChoice(taken)
    const predicate = (basis !== 'timeline' && this.explainer?.predicate?.(item, taken, name)) || `goes to ${name}`
    return {
      index,
      seconds: steps.seconds[index],
      item,
      choice: taken,
      text: `${capitalised(this.#names.one(item))} ${predicate}`,
    }
  }

  /** The lines since the decision before. Those that come later than all decisions go with the last. */
  logAt(index: number): string[] {
    const { log, trace, basis } = this.replay
    if (!trace || basis === 'plan') return index === 0 ? log : []
    const { logEnd } = trace.steps
    return log.slice(logEnd[index - 1] ?? 0, index === this.decisionCount - 1 ? undefined : logEnd[index])
  }

  async view(index: number): Promise<DecisionView> {
    const decision = this.decision(index)
    const seen = await this.#sights.at(index)
    const { steps, basis } = this.replay
    const isPlan = basis === 'builder' || basis === 'plan'
    const running = isPlan || this.explainer?.story ? [] : this.#runningAt(decision)
    return {
      ...decision,
      ...tableOf(seen, decision.choice, this.#nameChoice, this.#choiceTexts),
      waiting: seen.sight.waiting ?? itemList(isPlan ? steps.item.subarray(index) : this.#waitingAt(decision, running)),
      running: itemList(running),
      log: lastLines(this.logAt(index)),
    }
  }

  async task(item: number): Promise<TaskExplanation> {
    const story = this.story(item)
    const last = story.decisions.at(-1)
    return { ...story, decision: last && (await this.view(last.index)) }
  }

  story(item: number): Omit<TaskExplanation, 'decision'> {
    const { steps, status, outcome } = this.replay
    const { problem } = this.subject.request
    const decisions = Array.from(
      indices(this.decisionCount).filter((at) => steps.item[at] === item),
      (at) => this.decision(at),
    )
    const told = { item, decisions }
    const untimed = { ...told, readySeconds: null, startSeconds: null, finishSeconds: null, waits: [] }
    const name = capitalised(this.#names.one(item))
    if (status !== 'ok') return { ...untimed, summary: `${name} has no times, because the run has no valid schedule.` }
    const story = this.explainer?.story?.(problem, outcome, item, this.#nameChoice)
    if (story) return { ...untimed, summary: `${name} ${story}.` }
    const waits = this.#waitsOfRun()
    const runs = waits.runsOf(item)
    if (runs.length === 0) return { ...untimed, summary: `${name} never ran.` }
    const { startSeconds: starts, endSeconds: ends } = this.timeline
    const lastRun = runs[runs.length - 1]
    const [ready, finishSeconds] = [
      waits.readinessOf(item),
      runs.reduce((latest, bar) => Math.max(latest, ends[bar]), 0),
    ]
    const cause = ready.parent === undefined ? '' : `, when the data of ${this.#names.one(ready.parent)} was there`
    const lastTime = starts[lastRun] > starts[runs[0]] ? ' for the last time' : ''
    return {
      ...told,
      summary:
        `${name} was ready at ${inSeconds(ready.seconds)}${cause}. It started${lastTime} at ${inSeconds(starts[lastRun])} ` +
        `on ${waits.placeOf(lastRun)}, and finished at ${inSeconds(finishSeconds)}.`,
      ...{ readySeconds: ready.seconds, startSeconds: starts[runs[0]], finishSeconds, waits: waits.of(item) },
    }
  }

  causes(): Causes {
    const { model, request } = this.subject
    const { status, outcome } = this.replay
    if (status !== 'ok') return { chain: [] }
    const chain = this.explainer?.story ? [] : this.#waitsOfRun().chain()
    const parts = this.explainer?.parts?.(request.problem, outcome)
    const metric = model.metrics.find(({ key }) => key === parts?.metric)
    const [noun, nameOf] =
      parts?.of === 'lane'
        ? [this.timeline.laneNoun, this.#nameChoice]
        : [this.#names.noun, (item: number): string => this.#names.one(item)]
    return {
      chain,
      chainSummary: chainSummary(chain, this.#names.noun),
      shares: parts && metric && sharesOf(parts, metric, noun, nameOf),
    }
  }

  #waitsOfRun(): Waits {
    if (this.#waits) return this.#waits
    const { explainer, timeline } = this
    const [{ problem }, { outcome }] = [this.subject.request, this.replay]
    const originSeconds = explainer?.originSeconds?.(problem, outcome) ?? 0
    const readinessOf =
      explainer?.readiness?.(problem, outcome) ?? ((): { seconds: number } => ({ seconds: originSeconds }))
    const place = explainer?.placeOf
    const placeOf = place && ((item: number): string => place(problem, outcome, item, this.#nameChoice))
    const rules = { laneNoun: timeline.laneNoun, ...explainer, originSeconds, readinessOf, placeOf }
    return (this.#waits = new Waits(timeline, this.subject.inputs.workload.rowCount, rules, this.#names))
  }

  /** For a decision without a sight. A finished schedule still shows which items were ready, and started later. */
  #waitingAt({ index, item, seconds }: Decision, running: number[]): number[] {
    const { basis, steps } = this.replay
    if (basis !== 'timeline' || this.replay.status !== 'ok' || this.explainer?.story) return [item]
    const [waits, later] = [this.#waitsOfRun(), new Set(steps.item.subarray(index))]
    for (const one of running) later.delete(one)
    return [...later].filter((one) => waits.readinessOf(one).seconds <= seconds)
  }

  /** The items that had started before that moment, and had not ended. */
  #runningAt({ seconds }: Decision): number[] {
    const { item, startSeconds, endSeconds, kinds, kind } = this.timeline
    const isWait = kinds.map((name) => this.explainer?.waitKinds?.[name] !== undefined)
    const running = new Set<number>()
    for (let bar = 0; bar < item.length; bar++)
      if (startSeconds[bar] < seconds && seconds < endSeconds[bar] && item[bar] >= 0 && !isWait[kind[bar]])
        running.add(item[bar])
    return [...running]
  }

  async #fault(): Promise<RunFault | undefined> {
    const { status, reason = '', trace, basis } = this.replay
    if (status === 'ok') return undefined
    const { plugin } = this.subject.request.program
    const culprit = culpritOf(this.replay, this.#names.noun)
    const locatedTurn = culprit !== undefined && basis === 'builder' ? trace?.steps.turn[culprit] : undefined
    const located =
      locatedTurn === undefined ? undefined : await runTraced(this.subject, this.#pool, { items: [], locatedTurn })
    const location =
      this.replay.location ??
      located?.trace?.location ??
      answerLocation(plugin, trace?.answerers ?? [], status === 'invalid' || status === 'stalled')
    const count = this.decisionCount
    const summary =
      culprit === undefined
        ? `The run failed ${count === 0 ? 'before its first decision' : `after ${countOf(count, 'decision')}`}.`
        : `Decision ${culprit} broke the rule: ${this.decision(culprit).text}.`
    return {
      reason,
      summary,
      decision: culprit ?? (count > 0 ? count - 1 : null),
      source: location && excerptOf(plugin, location),
    }
  }
}
