import { expect, test } from 'vitest'
import { schedulerStyles } from '../../../core/common/colours'

const names = Array.from({ length: 30 }, (_, index) => `scheduler-${index}`)

test('sixteen schedulers get sixteen colours, and thirty get thirty styles', () => {
  const styleOf = schedulerStyles(names)
  expect(new Set(names.slice(0, 16).map((name) => styleOf(name).colour)).size).toBe(16)
  expect(new Set(names.map((name) => JSON.stringify(styleOf(name)))).size).toBe(30)
})

test('any five schedulers get blue, amber, red, grey and violet, and never two greys or two reds', () => {
  for (let first = 0; first < 25; first++) {
    const five = names.slice(first, first + 5)
    expect(new Set(five.map(schedulerStyles(five)).map(({ colour }) => colour))).toEqual(
      new Set(['#3f90da', '#ffa90e', '#bd1f01', '#94a4a2', '#832db6']),
    )
  }
})

test('adding a rival changes no colour', () => {
  const few = names.slice(0, 4)
  expect(few.map(schedulerStyles(names))).toEqual(few.map(schedulerStyles(few)))
})

test('a scheduler has the same colour in another experiment', () => {
  expect(schedulerStyles(['mct', 'ralba'])('ralba')).toEqual(schedulerStyles(['ralba'])('ralba'))
})
