import type { Budget, Context, MappingEvaluator, MappingObjective, MappingWalk, ParamValues } from '../../api'
import { type Problem, workLayout } from './problem'
import { Incumbent } from './search/incumbent'
import { mctAssignment, scorerFor } from './search/objectives'
import type { Scorer } from './search/scorer'
import { Walk } from './search/walk'

const MAKESPAN: MappingObjective = { objective: 'makespan' }
/** A swap reads four execution times, and a full evaluation reads one per task. */
const TIMES_READ_PER_DELTA = 4

class Evaluator implements MappingEvaluator {
  readonly #problem: Problem
  readonly #scorer: Scorer
  readonly #budget: Budget
  readonly #incumbent: Incumbent

  constructor(problem: Problem, objective: MappingObjective, { budget, progress }: Context<ParamValues>) {
    this.#problem = problem
    this.#scorer = scorerFor(problem, workLayout(problem), objective)
    this.#budget = budget
    this.#incumbent = new Incumbent(problem.taskCount, progress)
  }

  get deltaCost(): number {
    return Math.min(1, TIMES_READ_PER_DELTA / this.#problem.taskCount)
  }

  get bestValue(): number {
    return this.#incumbent.value
  }

  evaluate(assignment: ArrayLike<number>): number {
    this.#budget.spend(1)
    const value = this.#scorer.score(assignment)
    if (value < this.#incumbent.value) this.#incumbent.replace(value, assignment)
    return value
  }

  walk(assignment: ArrayLike<number>): MappingWalk {
    this.evaluate(assignment)
    return new Walk(assignment, this.#scorer, this.#incumbent, this.#budget, this.deltaCost)
  }

  best(): Int32Array {
    return this.bestValue < Infinity ? this.#incumbent.assignment.slice() : mctAssignment(this.#problem)
  }
}

// Plugins reach these classes through their instances, and the classes outlive a run.
for (const type of [Evaluator, Walk]) Object.freeze(Object.freeze(type).prototype)

export function createEvaluator(
  problem: Problem,
  context: Context<ParamValues>,
  objective = MAKESPAN,
): MappingEvaluator {
  return new Evaluator(problem, objective, context)
}

export function countedMakespan(problem: Problem, budget: Budget): (assignment: ArrayLike<number>) => number {
  const scorer = scorerFor(problem, workLayout(problem), MAKESPAN)
  return (assignment) => {
    budget.spend(1)
    return scorer.score(assignment)
  }
}
