import { expect, test } from 'vitest'
import { StepFunction } from '../../../core/models/step-function'

function stepsOf(spans: [number, number, number][]) {
  const steps = new StepFunction()
  for (const span of spans) steps.add(...span)
  return steps
}

test('only real changes become steps, and fractions leave nothing behind', () => {
  const steps = stepsOf([
    [1, 2, 0.1],
    [2, 4, 0.1],
    [3, 5, 0.2],
  ])
  expect(steps.points(0, 6)).toEqual({
    x: [0, 1, 3, 4, 5, 6],
    y: [0, 0.1, expect.closeTo(0.3), expect.closeTo(0.2), 0, 0],
  })
  expect(stepsOf([]).points(0, 0)).toEqual({ x: [0], y: [0] })
})

test('an overlap within the resolution does not show', () => {
  const steps = stepsOf([
    [0, 1.001, 4],
    [1, 2, 4],
  ])
  expect([steps.points(0, 2).y, steps.points(0, 2, 0.01).y]).toEqual([
    [4, 8, 4, 0],
    [4, 0],
  ])
})

test('a long history is drawn as means over equal spans', () => {
  const steps = stepsOf(Array.from({ length: 9600 }, (_, at) => [4 * at, 4 * at + 1, 8]))
  expect(steps.points(0, 38_400).y).toEqual([...new Array(240).fill(expect.closeTo(2, 9)), 0])
})
