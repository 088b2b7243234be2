// Reads from a valid run's timeline what kept each item from starting, and which of them decided when the run ended.
import { sortedIndices } from '../../api'
import { sum } from '../../base/arrays'
import { countOf } from '../../base/format'
import { groupByKey } from '../workflows/graph'
import type { Timeline } from '../views'
import type { Explainer, Readiness } from './explainer'
import type { Stretch } from './explanation'
import { secondsWithRoom } from './room'
import { capitalised, inSeconds, type ItemNamer, withNoun } from './wording'

/** Checkers let times be off by this share. */
const TOLERANCE = 1e-9

const isBefore = (seconds: number, limit: number): boolean => seconds < limit - TOLERANCE * Math.max(1, Math.abs(limit))

/** What stood in an item's way up to some moment, and since when. Without a bar, nothing did. */
interface Obstacle {
  fromSeconds: number
  bar?: number
}

export interface WaitRules extends Pick<Explainer, 'laneNoun' | 'waitKinds' | 'blocksAcrossLanes' | 'takesAnyLanes'> {
  originSeconds: number
  readinessOf(item: number): Readiness
  placeOf?(item: number): string
}

export class Waits {
  readonly #timeline: Timeline
  readonly #rules: WaitRules
  readonly #names: ItemNamer
  /** By kind, the words for a bar in which a machine cannot work. */
  readonly #waitWords: (string | undefined)[]
  /** The bars that can be in an item's way, by their ends. */
  readonly #byEnd: Int32Array
  /** The bars by item, from -1 on. */
  readonly #byItem: { first: Int32Array; items: Int32Array }

  constructor(timeline: Timeline, itemCount: number, rules: WaitRules, names: ItemNamer) {
    this.#timeline = timeline
    this.#rules = rules
    this.#names = names
    this.#waitWords = timeline.kinds.map((kind) => rules.waitKinds?.[kind])
    this.#byEnd = sortedIndices(timeline.endSeconds).filter((bar) => timeline.item[bar] >= 0 || this.#wordsFor(bar))
    this.#byItem = groupByKey(
      timeline.item.map((item) => item + 1),
      itemCount + 1,
    )
  }

  /** The bars in which the item runs, by start. */
  runsOf(item: number): number[] {
    const { first, items } = this.#byItem
    const { startSeconds } = this.#timeline
    return [...items.subarray(first[item + 1], first[item + 2])]
      .filter((bar) => !this.#wordsFor(bar))
      .sort((a, b) => startSeconds[a] - startSeconds[b])
  }

  /** From the end of its last parent, or else from when it was ready, until its last start. */
  of(item: number): Stretch[] {
    const runs = this.runsOf(item)
    if (runs.length === 0) return []
    const { startSeconds, item: items } = this.#timeline
    const ready = this.#rules.readinessOf(item)
    const own = this.#startingWith(runs.at(-1) as number)
    const stretches: Stretch[] = []
    const isOtherItem = (bar: number | undefined): boolean =>
      bar !== undefined && !this.#wordsFor(bar) && items[bar] !== item
    for (let seconds = startSeconds[own[0]]; isBefore(ready.seconds, seconds);) {
      const { fromSeconds, bar } = this.#obstacle(own, seconds, ready.seconds)
      const later = stretches.at(-1)
      const from = Math.max(fromSeconds, ready.seconds)
      if (later && bar !== undefined && isOtherItem(bar) && isOtherItem(later.bars[0])) {
        later.bars.push(bar)
        later.fromSeconds = from
      } else
        stretches.push({
          kind: 'wait',
          fromSeconds: from,
          toSeconds: seconds,
          item,
          bars: bar === undefined ? [] : [bar],
          text: '',
        })
      seconds = from
    }
    const waits = stretches.reverse().map((one) => this.#wait(item, one.fromSeconds, one.toSeconds, one.bars.reverse()))
    if (this.#rules.takesAnyLanes)
      this.#noteRoom(
        own,
        waits.filter(({ bars }) => isOtherItem(bars[0])),
      )
    const parentEnd = ready.parent === undefined ? Infinity : this.#timeline.endSeconds[this.#lastRun(ready.parent)]
    return isBefore(parentEnd, ready.seconds)
      ? [this.#transfer(item, ready, parentEnd, ready.seconds), ...waits]
      : waits
  }

  /** Goes back from the last finish, each time to whatever had to end before something could start. */
  chain(): Stretch[] {
    const { item: items, startSeconds, endSeconds } = this.#timeline
    const { originSeconds } = this.#rules
    const links: Stretch[] = []
    let bar = this.#lastBar()
    let seconds = bar === undefined ? originSeconds : endSeconds[bar]
    const add = (link: Stretch): void => {
      links.push(link)
      seconds = link.fromSeconds
    }
    while (bar !== undefined) {
      const item: number = items[bar]
      const own = item < 0 ? [bar] : this.#startingWith(bar)
      const ready: Readiness = item < 0 ? { seconds: originSeconds } : this.#rules.readinessOf(item)
      add(this.#run(own, Math.min(startSeconds[bar], seconds), seconds))
      bar = undefined
      while (bar === undefined && isBefore(ready.seconds, seconds)) {
        const obstacle = this.#obstacle(own, seconds, ready.seconds)
        const bars = obstacle.bar === undefined ? [] : [obstacle.bar]
        if (obstacle.bar !== undefined && !this.#wordsFor(obstacle.bar)) bar = obstacle.bar
        else add(this.#wait(item, Math.max(obstacle.fromSeconds, ready.seconds), seconds, bars))
      }
      if (bar === undefined && ready.parent !== undefined) {
        bar = this.#lastRun(ready.parent)
        if (isBefore(endSeconds[bar], seconds)) add(this.#transfer(item, ready, endSeconds[bar], seconds))
      } else if (bar === undefined && isBefore(originSeconds, seconds)) {
        const text = `${this.#subject(item)} was not ready until ${inSeconds(seconds)}`
        add({ kind: 'wait', fromSeconds: originSeconds, toSeconds: seconds, item, bars: [], text })
      }
    }
    return links.reverse()
  }

  readinessOf(item: number): Readiness {
    return this.#rules.readinessOf(item)
  }

  /** Where a bar's item runs. */
  placeOf(bar: number): string {
    const { item, lane, laneNames, laneNoun } = this.#timeline
    if (item[bar] >= 0 && this.#rules.placeOf) return this.#rules.placeOf(item[bar])
    const bars = item[bar] < 0 ? [bar] : this.#startingWith(bar)
    const others = this.#widthOf(bars) - 1
    if (!laneNames && bars.length === 1 && others > 0)
      return `${laneNoun}s ${lane[bar]} ${others === 1 ? 'and' : 'to'} ${lane[bar] + others}`
    const first = withNoun(this.#rules.laneNoun, laneNames?.[lane[bar]] ?? String(lane[bar]))
    return others > 0 ? `${first} and ${countOf(others, `other ${laneNoun}`)}` : first
  }

  #widthOf(bars: number[]): number {
    return sum(bars.map((bar) => this.#timeline.laneSpan?.[bar] ?? 1))
  }

  /** While there was room, it was the scheduler that held the item back, and not those that it ended up behind. */
  #noteRoom(own: number[], waits: Stretch[]): void {
    secondsWithRoom(this.#timeline, this.#widthOf(own), waits).forEach((seconds, at) => {
      if (!isBefore(0, seconds)) return
      const wait = waits[at]
      const when = isBefore(seconds, wait.toSeconds - wait.fromSeconds)
        ? `for ${inSeconds(seconds)} of that`
        : 'all that time'
      wait.text += `, though enough ${this.#rules.laneNoun}s were idle ${when}`
    })
  }

  #wordsFor(bar: number): string | undefined {
    return this.#waitWords[this.#timeline.kind[bar]]
  }

  #lastRun(item: number): number {
    return this.runsOf(item).at(-1) as number
  }

  /** Of bars that end last together, one in which an item runs. */
  #lastBar(): number | undefined {
    const last = this.#byEnd.at(-1) as number
    const { endSeconds } = this.#timeline
    return this.#byEnd.findLast((bar) => !this.#wordsFor(bar) && endSeconds[bar] === endSeconds[last]) ?? last
  }

  /** An item on lanes that are not adjacent has several bars. */
  #startingWith(bar: number): number[] {
    const { item, startSeconds } = this.#timeline
    return [
      bar,
      ...this.runsOf(item[bar]).filter((other) => other !== bar && startSeconds[other] === startSeconds[bar]),
    ]
  }

  #shareLanes(a: number, b: number): boolean {
    const { lane, laneSpan } = this.#timeline
    return lane[a] < lane[b] + (laneSpan?.[b] ?? 1) && lane[b] < lane[a] + (laneSpan?.[a] ?? 1)
  }

  /** What was in the way of the `own` bars just before `seconds`. It looks no further back than `readySeconds`. */
  #obstacle(own: number[], seconds: number, readySeconds: number): Obstacle {
    const { startSeconds, endSeconds, item } = this.#timeline
    const byEnd = this.#byEnd
    let [low, high] = [0, byEnd.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if (isBefore(seconds, endSeconds[byEnd[middle]])) high = middle
      else low = middle + 1
    }
    let elsewhere: Obstacle | undefined
    for (let at = low - 1; at >= 0 && endSeconds[byEnd[at]] > readySeconds; at--) {
      const bar = byEnd[at]
      const hasEnded = isBefore(endSeconds[bar], seconds)
      if (hasEnded && elsewhere) break
      if (startSeconds[bar] >= seconds) continue
      const found = hasEnded ? { fromSeconds: endSeconds[bar] } : { fromSeconds: startSeconds[bar], bar }
      if (item[bar] >= 0 && item[bar] === item[own[0]]) return found
      if (own.some((one) => this.#shareLanes(one, bar))) return found
      if (this.#rules.blocksAcrossLanes && !hasEnded) elsewhere ??= found
    }
    return elsewhere ?? { fromSeconds: readySeconds }
  }

  #subject(item: number): string {
    return item < 0 ? 'The run' : capitalised(this.#names.one(item))
  }

  #run(bars: number[], fromSeconds: number, toSeconds: number): Stretch {
    const { item: items, kinds, kind } = this.#timeline
    const item = items[bars[0]]
    const what = item < 0 ? `${kinds[kind[bars[0]]]} took` : `${this.#subject(item)} ran for`
    const text = `${what} ${inSeconds(toSeconds - fromSeconds)} on ${this.placeOf(bars[0])}`
    return { kind: 'run', fromSeconds, toSeconds, item, bars, text }
  }

  #wait(item: number, fromSeconds: number, toSeconds: number, bars: number[]): Stretch {
    const { item: items, kinds, kind } = this.#timeline
    const [subject, length] = [this.#subject(item), inSeconds(toSeconds - fromSeconds)]
    const stretch = (text: string): Stretch => ({ kind: 'wait', fromSeconds, toSeconds, item, bars, text })
    if (bars.length === 0) return stretch(`${subject} waited ${length} with nothing in its way that the chart shows`)
    const words = this.#wordsFor(bars[0])
    if (words) return stretch(`${subject} waited ${length} ${words}`)
    if (items[bars[0]] === item)
      return stretch(`${subject} ran for ${length} and was stopped (${kinds[kind[bars[0]]].toLowerCase()})`)
    return stretch(
      `${subject} waited ${length} behind ${this.#names.some([...new Set(bars.map((bar) => items[bar]))])}`,
    )
  }

  #transfer(item: number, { parent = -1 }: Readiness, fromSeconds: number, toSeconds: number): Stretch {
    const text = `${this.#subject(item)} waited ${inSeconds(toSeconds - fromSeconds)} for the data of ${this.#names.one(parent)}`
    return { kind: 'wait', fromSeconds, toSeconds, item, bars: [], text }
  }
}
