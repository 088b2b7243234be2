import {
  type LeaseRequest,
  type LeaseSite,
  type LeasesShape,
  type LeaseStart,
  NodeSet,
  type ParamValues,
} from '../../api'
import type { Quantity } from '../why/explanation'
import { itemList, type OwnScores, type Sight, type SightOption } from '../why/trace'
import { numberOrNaN, type Tracer, type Watcher, withMember } from '../why/tracer'
import { LISTED_REQUESTS, START_NOTHING } from './choices'
import drive from './engine'
import type { Outcome, Problem } from './problem'

const COLUMNS: Quantity[] = [
  { label: 'Place in the queue' },
  { label: 'Nodes' },
  { label: 'Has waited', unit: 's' },
  { label: 'Expected run time', unit: 's' },
  { label: 'Would end at', unit: 's' },
]

/** The starts of one answer. Each sees the nodes and the queue that those before it have left. */
class Round {
  readonly #site: LeaseSite
  readonly #tracer: Tracer
  readonly #startedVms = new Map<LeaseRequest, number>()
  #idle: NodeSet

  constructor(site: LeaseSite, tracer: Tracer) {
    this.#site = site
    this.#tracer = tracer
    this.#idle = site.idle
  }

  /** Gives the starts to carry out. Those that the engine will refuse pass unchanged. */
  review(answer: readonly LeaseStart[]): LeaseStart[] {
    const starts: LeaseStart[] = []
    let isChanged = false
    for (const [at, given] of answer.entries()) {
      if (!this.#site.queue.has(given?.request) || !(given.nodes instanceof NodeSet))
        return [...starts, ...answer.slice(at)]
      if (isChanged && !this.#isPossible(given)) continue
      const { change = given.request.lease } = this.#tracer
      isChanged ||= change !== given.request.lease
      const start = change === given.request.lease ? given : this.#instead(change, answer.slice(at + 1))
      const isLegal = !start || this.#isPossible(start)
      this.#note(given.request, start, isLegal)
      if (start) starts.push(start)
      if (!isLegal) break
    }
    return starts
  }

  #waitingVms(request: LeaseRequest): number {
    return request.width - (this.#startedVms.get(request) ?? 0)
  }

  #isPossible({ request, nodes }: LeaseStart): boolean {
    return nodes.size <= this.#waitingVms(request) && nodes.minus(this.#idle).size === 0
  }

  /** It takes the nodes that the answer's later starts do not want, as far as there are any. */
  #instead(lease: number, later: readonly LeaseStart[]): LeaseStart | undefined {
    const request = [...this.#site.queue].find((one) => one.lease === lease && this.#waitingVms(one) > 0)
    if (!request) return undefined
    const width = this.#waitingVms(request)
    const spare = later.reduce(
      (nodes, start) => (start.request === request ? nodes : nodes.minus(start.nodes)),
      this.#idle,
    )
    const preferred = spare.lowest(Math.min(width, spare.size))
    return { request, nodes: preferred.union(this.#idle.minus(spare).lowest(width - preferred.size)) }
  }

  #note(own: LeaseRequest, start: LeaseStart | undefined, isLegal: boolean): void {
    const { now } = this.#site
    const { request = own, nodes = NodeSet.EMPTY } = start ?? {}
    const step = {
      seconds: now,
      item: request.lease,
      choice: start ? request.lease : START_NOTHING,
      lane: -1,
      startSeconds: now,
      endSeconds: now + request.runSeconds,
    }
    const noted = this.#tracer.decide(step, () => this.#sight(request), isLegal)
    if (noted.sight) noted.scores = this.#scores(noted.sight)
    if (!isLegal) return
    const ranges: number[] = (noted.ranges = [])
    nodes.eachRange((first, count) => ranges.push(first, count))
    this.#idle = this.#idle.minus(nodes)
    this.#startedVms.set(request, (this.#startedVms.get(request) ?? 0) + nodes.size)
  }

  #sight(own: LeaseRequest): Sight {
    const { now, queue, running, reservations, nodeCount } = this.#site
    const waiting = [...queue].filter((request) => this.#waitingVms(request) > 0)
    const listed = new Set<number>()
    const options = waiting.flatMap((request, place): SightOption[] => {
      // A fragmented lease may wait in several parts.
      if (request !== own && (place >= LISTED_REQUESTS || request.lease === own.lease || listed.has(request.lease)))
        return []
      listed.add(request.lease)
      const { lease, submit, runSeconds } = request
      const fits = request === own || this.#waitingVms(request) <= this.#idle.size
      const values = [place + 1, this.#waitingVms(request), now - submit, runSeconds, fits ? now + runSeconds : null]
      return [{ choice: lease, slot: listed.size - 1, values, obstacle: fits ? undefined : 'too few nodes are idle' }]
    })
    return {
      facts: [
        { label: 'Nodes in all', value: nodeCount },
        { label: 'Idle nodes', value: this.#idle.size },
        { label: 'Next expected end', unit: 's', value: running.length > 0 ? running.get(0).expectedEnd : null },
        ...(reservations.length > 0 ? [{ label: 'Reservations booked', value: reservations.length }] : []),
      ],
      columns: COLUMNS,
      options: [...options, { choice: START_NOTHING, values: COLUMNS.map(() => null) }],
      waiting: itemList(waiting.map(({ lease }) => lease)),
    }
  }

  /** The options are leases, so a number about each lease becomes a column. */
  #scores({ options }: Sight): OwnScores {
    const byOption = options.map(({ choice }) => new Map(this.#tracer.scores.get(choice)))
    const names = new Set(byOption.flatMap((scores) => [...scores.keys()]))
    return [...names].map((name) => [name, byOption.map((scores) => numberOrNaN(scores.get(name)))])
  }
}

export default {
  drive(problem, player, tracer) {
    const scheduler = player.scheduler as LeasesShape<ParamValues>
    tracer.kind = 'policy'
    tracer.scoresAll = true
    tracer.answerers = [scheduler.decide]
    if (typeof scheduler.decide !== 'function') return drive(problem, player)
    const decide: typeof scheduler.decide = (site, context) => {
      tracer.scores.clear()
      const answer = scheduler.decide(site, context)
      return Array.isArray(answer) && answer.length > 0 ? new Round(site, tracer).review(answer) : answer
    }
    return drive(problem, withMember(player, 'decide', decide))
  },
} satisfies Watcher<Problem, Outcome, LeasesShape<ParamValues>>
