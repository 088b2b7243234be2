import { expect, test } from 'vitest'
import { changeOf, hasWords, partOf } from '../../renderer/words'

test('a part is named only while it is less than the whole', () => {
  expect([partOf(1200, 5000, 'run'), partOf(1, 1, 'run')]).toEqual(['1,200 of 5,000 runs', '1 run'])
})

test('a change is good or bad by the direction of its metric, below zero too', () => {
  expect(changeOf(200, 205, 'lower')).toEqual({ text: '+2.5%', tone: 'bad' })
  expect(changeOf(-200, -100, 'higher')).toEqual({ text: '+50%', tone: 'good' })
  expect(changeOf(200, 100, 'neither')).toEqual({ text: '-50%', tone: 'muted' })
})

test('rounding error is no change, and nothing is a share of zero', () => {
  expect(changeOf(0.3, 0.1 + 0.2, 'lower')).toEqual({ text: '0%', tone: 'muted' })
  expect([changeOf(0, 1, 'lower'), changeOf(1, null, 'lower')]).toEqual([undefined, undefined])
})

test('a search needs all of its words, in any order and case', () => {
  expect(['', 'gocj MIN', 'min hcsp'].map((search) => hasWords(['Min-Min', 'GoCJ'], search))).toEqual([
    true,
    true,
    false,
  ])
})
