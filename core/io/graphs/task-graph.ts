// What the readers of workflows share: they name tasks and edges in any order, and get a checked graph.
import type { InputIssue } from '../../base/errors'
import { countOf } from '../../base/format'
import { LIMITS } from '../../base/limits'
import { Numbering } from '../../base/numbering'
import { plainNumber } from '../../base/numbers'
import { describeCycle, findCycle } from '../../data/cycles'
import type { Dataset } from '../../data/dataset'
import { FileIssues } from '../file-issues'
import type { Trace } from '../format'

/** Where something stands in its file: its line, or a search for it that only a mistake is worth. */
export type Place = number | (() => number | undefined)

export interface Task {
  id: string
  type?: string
  /** Seconds; undefined if the file does not say. */
  work?: number
  place: Place
}

export interface NamedEdge {
  parent: string
  child: string
  bytes?: number
  place: Place
}

/** Their ends are the numbers of tasks. */
interface Edges {
  parent: Float64Array
  child: Float64Array
  named: NamedEdge[]
}

/** For a format whose edges do not state their size. It gets the numbers of two tasks. */
type BytesOf = (parent: number, child: number) => number

/** A search for a line takes a pass over the file. */
const MAX_ISSUES = 20
/** Some programs write their language's decimal comma. Before three digits it may as well separate thousands. */
const DECIMAL_COMMA = /^(-?\d+),(?!\d{3}$)(?=\d)/

export const quotedId = (id: string): string => `"${id.slice(0, 80)}"`

export class TaskGraph {
  readonly tasks: Task[] = []
  readonly #named: NamedEdge[] = []
  readonly #numbers = new Map<string, number>()
  readonly #repairs = new Map<string, { count: number; outcome: string }>()
  readonly #issues: FileIssues
  #issueCount = 0

  constructor(file: string) {
    this.#issues = new FileIssues(file)
  }

  /** Notes a mistake. They are thrown together. */
  refuse(message: string, place?: Place): void {
    const issue: InputIssue = { message, line: typeof place === 'function' ? place() : place }
    this.#issues.add(issue)
    if (++this.#issueCount === MAX_ISSUES) this.#issues.throwIfAny()
  }

  /** Counts towards a warning such as "3 missing runtimes: taken as 1 s". */
  repair(noun: string, outcome: string): void {
    this.#repairs.set(noun, { count: (this.#repairs.get(noun)?.count ?? 0) + 1, outcome })
  }

  /** A runtime or a size. Undefined if the file has none, and 0 if it is negative. */
  amount(written: unknown, noun: string, place: Place): number | undefined {
    if (typeof written === 'number' && written > 0 && written < Infinity) return written
    const text = (typeof written === 'string' ? written : (JSON.stringify(written ?? undefined) ?? '')).trim()
    if (text === '') return undefined
    const value = plainNumber(text.replace(DECIMAL_COMMA, '$1.'))
    if (Number.isNaN(value)) this.refuse(`the ${noun} ${quotedId(text)} is not a plain number`, place)
    if (value < 0) this.repair(`negative ${noun}`, 'taken as 0')
    return value > 0 ? value : 0
  }

  numberOf(id: string): number | undefined {
    return this.#numbers.get(id)
  }

  addTask(task: Task): void {
    if (task.id === '') this.refuse('this task has no id', task.place)
    else if (this.#numbers.has(task.id)) this.refuse(`another task is named ${quotedId(task.id)}`, task.place)
    else this.#numbers.set(task.id, this.tasks.length)
    this.tasks.push(task)
  }

  addEdge(edge: NamedEdge): void {
    if (this.#named.push(edge) <= LIMITS.workloadRows) return
    this.refuse(`it has more than ${countOf(LIMITS.workloadRows, 'edge')}, which is the limit`)
    this.#issues.throwIfAny()
  }

  get hasEdges(): boolean {
    return this.#named.length > 0
  }

  /** Of repeated edges, the first counts. */
  #distinctEdges(): Edges {
    const pairs = new Numbering()
    const [parents, children] = [new Float64Array(this.#named.length), new Float64Array(this.#named.length)]
    const named: NamedEdge[] = []
    for (const edge of this.#named) {
      const parent = this.#numbers.get(edge.parent)
      const child = this.#numbers.get(edge.child)
      if (parent === undefined || child === undefined) {
        this.refuse(`there is no task ${quotedId(parent === undefined ? edge.parent : edge.child)}`, edge.place)
        continue
      }
      const at = pairs.numberOf(parent * this.tasks.length + child)
      parents[at] = parent
      children[at] = child
      if (at === named.length) named.push(edge)
      else if ((named[at].bytes ?? 0) !== (edge.bytes ?? 0))
        this.repair('repeated edge', 'the size that is given first counts')
    }
    return { parent: parents.slice(0, named.length), child: children.slice(0, named.length), named }
  }

  /** Throws all the mistakes. */
  toDataset(bytesOf?: BytesOf): Dataset {
    const { tasks } = this
    if (tasks.length === 0) this.refuse('it has no tasks')
    const { parent, child, named } = this.#distinctEdges()
    const cycle = findCycle(tasks.length, parent, child)
    if (cycle) this.refuse(describeCycle(cycle.map((edge) => tasks[parent[edge]].id)), named[cycle[0]].place)
    this.#issues.throwIfAny()
    for (const { work } of tasks) if (work === undefined) this.repair('missing runtime', 'taken as 1 s')
    const columns = {
      name: tasks.map(({ id }) => id),
      ...(tasks.some(({ type }) => type) && { type: tasks.map(({ type = '' }) => type) }),
      work: Float64Array.from(tasks.map(({ work = 1 }) => work)),
    }
    const bytes = parent.map((from, edge) => bytesOf?.(from, child[edge]) ?? named[edge].bytes ?? 0)
    return {
      rowCount: tasks.length,
      columns,
      linked: { edges: { rowCount: named.length, columns: { parent, child, bytes } } },
    }
  }

  get warnings(): string[] {
    return [...this.#repairs].map(([noun, { count, outcome }]) => `${countOf(count, noun)}: ${outcome}`)
  }

  toTrace(bytesOf?: BytesOf): Trace & { warnings: string[] } {
    return { kind: 'workflow', table: this.toDataset(bytesOf), skipped: [], warnings: this.warnings }
  }
}
