import { WorkflowPlanBuilder, type WorkflowProblem, type WritableWorkflowPlan } from 'schedlab/api'

/**
 * Builds a plan on a fixed fleet by appending, for rules that compare all ready tasks at each step. It remembers when a
 * ready task's data reaches each core, so a start or a finish takes constant time.
 */
export class ReadyList {
  readonly #problem: WorkflowProblem
  readonly #builder: WorkflowPlanBuilder
  readonly #tasks: number[] = []
  readonly #parentsLeft: Int32Array
  readonly #freeAt: Float64Array
  /** By ready task: for each core, when the data is there and how long the task takes. */
  readonly #rows: number[][]

  constructor(problem: WorkflowProblem) {
    if (problem.isRented) throw new RangeError("a ReadyList is for a fixed fleet: declare needs: ['fixed-fleet']")
    this.#problem = problem
    this.#builder = new WorkflowPlanBuilder(problem)
    this.#freeAt = new Float64Array(problem.coreCount)
    this.#parentsLeft = new Int32Array(problem.taskCount).map((_, task) => problem.parents(task).length)
    this.#rows = Array.from(this.#parentsLeft, () => [])
    this.#parentsLeft.forEach((count, task) => count === 0 && this.#admit(task))
  }

  /** The tasks without a place whose parents all have one, in ascending order. It is live. */
  get tasks(): readonly number[] {
    return this.#tasks
  }

  /** Seconds that a ready task takes on `core`. */
  time(task: number, core: number): number {
    return this.#rows[task][2 * core + 1]
  }

  /** When a ready task would start after all that `core` has. */
  start(task: number, core: number): number {
    return Math.max(this.#rows[task][2 * core], this.#freeAt[core])
  }

  /** When a ready task would end after all that `core` has. */
  finish(task: number, core: number): number {
    return this.start(task, core) + this.time(task, core)
  }

  /** The core with the least `finish`; the lowest in a tie. */
  bestCore(task: number): number {
    let best = 0
    let bestFinish = Infinity
    for (let core = 0; core < this.#freeAt.length; core++) {
      const finish = this.finish(task, core)
      if (finish < bestFinish) {
        best = core
        bestFinish = finish
      }
    }
    return best
  }

  /** Puts a ready task after all that `core` has. Its children may become ready. */
  append(task: number, core: number): void {
    const at = this.#positionOf(task)
    if (this.#tasks[at] !== task) throw new RangeError(`task ${task} is not ready`)
    // A replay that asks "what if?" may put the task elsewhere.
    const taken = this.#builder.put(task, core, this.start(task, core))
    this.#freeAt[taken] = this.#builder.freeAt(taken)
    this.#tasks.splice(at, 1)
    this.#rows[task] = []
    for (const child of this.#problem.children(task)) if (--this.#parentsLeft[child] === 0) this.#admit(child)
  }

  /** The plan so far, as a copy. */
  plan(): WritableWorkflowPlan {
    return this.#builder.plan()
  }

  #admit(task: number): void {
    for (let core = 0; core < this.#freeAt.length; core++) {
      this.#rows[task].push(this.#builder.readyTime(task, core), this.#builder.time(task, core))
    }
    this.#tasks.splice(this.#positionOf(task), 0, task)
  }

  #positionOf(task: number): number {
    let [low, high] = [0, this.#tasks.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if (this.#tasks[middle] < task) low = middle + 1
      else high = middle
    }
    return low
  }
}
