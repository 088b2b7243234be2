import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { TestableClaim } from '../../../core/papers/paper'
import { findPaper, PAPERS } from '../../../datasets/papers'
import { overlookComparisons } from '../../../datasets/papers/thas/optimiser'
import { ROOT } from '../../support/files'

const testable = PAPERS.flatMap(({ id, claims }) =>
  claims.filter((claim) => 'rule' in claim).map((claim) => ({ paper: id, ...claim })),
)

const decide = ({ rule }: TestableClaim, ours: Record<string, number>, change = (value: number) => value) =>
  rule.decide(Object.fromEntries(Object.entries(ours).map(([name, value]) => [name, { value: change(value) }])))

test("every paper's own numbers reproduce its claims, and numbers turned around do not", () => {
  const withNumbers = testable.filter(({ rule }) => rule.published)
  expect(withNumbers.length).toBeGreaterThan(40)
  for (const claim of withNumbers) {
    const published = claim.rule.published!
    expect(decide(claim, published), claim.id).toBe('reproduces')
    expect(
      decide(claim, published, (value) => -value),
      claim.id,
    ).not.toBe('reproduces')
  }
})

test('no claim explains a verdict that its rule cannot give', () => {
  const explained = testable.filter(({ causes }) => causes?.['rank-only'])
  expect(explained.filter(({ rule }) => !rule.text.includes('in rank only')).map(({ id }) => id)).toEqual([])
})

test.each<[string, string, string[], number[][]]>([
  [
    'bayesian',
    'no-outliers',
    ['bayesian', 'ib'],
    [
      [0, 0],
      [2, 2],
      [3, 2],
    ],
  ],
  [
    'bayesian',
    'el-trails',
    ['el', 'iel', 'gd', 'igd'],
    [
      [6, 5, 3, 4],
      [6, 5, 1, 4],
      [6, 2, 3, 4],
    ],
  ],
  [
    'thas',
    'best-limit',
    ['340 K', '343 K', '360 K'],
    [
      [27, 26, 27],
      [50, 26, 27],
      [50, 43, 30],
    ],
  ],
  ['cspso', 'best-on-curie', ['Curie'], [[70], [60], [50]]],
  ['thas', 'thas-share', ['thas'], [[17.5], [28], [101]]],
])("%s's own rule for %s can come out each way", (paper, id, names, cases) => {
  const claim = findPaper(paper).claims.find((one) => one.id === id) as TestableClaim
  const verdicts = cases.map((values) => decide(claim, Object.fromEntries(names.map((name, at) => [name, values[at]]))))
  expect(verdicts).toEqual(['reproduces', 'rank-only', 'does-not'])
})

test("ids are unique among a paper's claims", () => {
  for (const { claims } of PAPERS) expect(new Set(claims.map(({ id }) => id)).size).toBe(claims.length)
})

test('the overlook search compares each level with all that survive', () => {
  expect(overlookComparisons([1, 2, 3, 4])).toBe(3)
  expect(overlookComparisons([4, 3, 2, 1])).toBe(3 + 2 + 1)
})

test('the manual has a row for every claim', () => {
  const page = readFileSync(join(ROOT, 'docs/reproductions.md'), 'utf8')
  expect(PAPERS.flatMap(({ claims }) => claims).filter(({ text }) => !page.includes(`| ${text} `))).toEqual([])
})
