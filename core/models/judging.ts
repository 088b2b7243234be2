// What the judges of all models have in common.
import type { Violation } from './model'

export const isIndex = (value: number, count: number): boolean => value >>> 0 === value && value < count

/** 0 where there is no whole, as in an empty problem. */
export const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0)

export const invalidIf = (reason: string | undefined): Violation | undefined =>
  reason === undefined ? undefined : { status: 'invalid', reason }

/** Runs on one instance get the same problem object, so what is costly to compute from it is computed once. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>()
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key))
    return known.get(key) as Value
  }
}

/** For a replay that checking and measuring both need. */
export function oncePerRun<Problem extends object, Outcome extends object, Value>(
  compute: (problem: Problem, outcome: Outcome) => Value,
): (problem: Problem, outcome: Outcome) => Value {
  const forProblem = oncePer((problem: Problem) => oncePer((outcome: Outcome) => compute(problem, outcome)))
  return (problem, outcome) => forProblem(problem)(outcome)
}
