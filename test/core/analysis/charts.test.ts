import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { Analysis, type Question } from '../../../core/analysis/analysis'
import { allFigures, notesFigures, runChartFigure } from '../../../core/analysis/charts'
import { convergenceFigure, medianCurve } from '../../../core/analysis/charts/convergence'
import { cliques, criticalDifferenceFigure } from '../../../core/analysis/charts/critical-difference'
import { rankingFigure } from '../../../core/analysis/charts/ranking'
import { boxOf } from '../../../core/analysis/charts/spread'
import { paretoFront } from '../../../core/analysis/charts/trade-off'
import { drawSvg } from '../../../core/analysis/export/svg'
import { TABLES } from '../../../core/analysis/tables'
import type { RunSearch } from '../../../core/analysis/run-search'
import { wholeTable } from '../../../core/analysis/tables/long-table'
import { runsTable } from '../../../core/analysis/tables/raw'
import { runPage } from '../../../core/analysis/tables/run-page'
import { ArchiveReader } from '../../../core/archive/reader'
import { mean } from '../../../core/base/arrays'
import { scratch } from '../../support/files'
import { expectClose, runAll } from '../../support/workbench'
import { archiveOf, model, runsOf } from './runs'
import { SEARCH_STUDY } from './search-study'

const SMALL = 'gocj (tasks=20) on ralba-30'
let archive: ArchiveReader

beforeAll(async () => {
  const out = join(scratch(), 'study.schedlab')
  await runAll(SEARCH_STUDY, { out })
  archive = await ArchiveReader.read(out)
})

const figuresFor = (question: Question) => allFigures(new Analysis(archive, question), 'dark')
const meanMakespan = (variant: string, scenario = SMALL) =>
  mean(archive.runs('variant = ? AND scenario = ?', [variant, scenario]).map((run) => run.metrics.makespan!))

test.each([{}, { scenario: SMALL }])(
  'every figure for %j can be cloned and drawn, and leads to real runs',
  (question) => {
    const runIds = new Set(archive.allRuns().map(({ id }) => id))
    for (const figure of figuresFor(question)) {
      expect(drawSvg(structuredClone(figure)).svg, figure.id).not.toMatch(/NaN|undefined/)
      const linked = [...JSON.stringify(figure).matchAll(/"runId":"(\w+)"/g)].map(([, id]) => runIds.has(id))
      expect(new Set(linked), figure.id).toEqual(new Set([true]))
    }
  },
)

test('a scenario has every kind of chart', () => {
  expect(figuresFor({ scenario: SMALL }).map(({ id }) => id)).toEqual(
    expect.arrayContaining([
      'ranking',
      'box-plot',
      'critical-difference',
      'sweep-tasks',
      'sweep-evaluations',
      'convergence',
      'trade-off',
      'time-trade-off',
      'imbalance-by-vm',
    ]),
  )
})

test("a sweep plots each scenario's mean at its value, inside a band", () => {
  const { series } = figuresFor({}).find(({ id }) => id === 'sweep-tasks')!.option as any
  const [line, { edges }] = series.filter(({ name }) => name === 'Minimum completion time')
  expect(line.data.map(({ value }) => value[0])).toEqual([20, 40])
  expectClose(line.data[0].value[1], meanMakespan('mct'))
  expectClose((edges[0][1] + edges[0][2]) / 2, meanMakespan('mct'))
})

test('the axis of convergence leaves out the first guesses, and nothing after them', () => {
  const convergence = { x: [1, 5, 500], y: [90, 3, 2] }
  const stored = Object.assign(archiveOf(runsOf('search', [2], { evaluations: 1000 })), {
    storedNotes: () => ({ notes: { convergence } }),
  })
  const { option, caption } = convergenceFigure(new Analysis(stored), 'light') as any
  expect([option.yAxis.max, caption]).toEqual([3, expect.stringContaining('The first 1% of the evaluations')])
})

test('a heat map by quarters of an hour is labelled every three hours', () => {
  const columns = Array.from({ length: 96 }, (_, quarter) => quarter / 4)
  const axes = { x: { label: 'Time' }, y: { label: 'Host' }, value: { label: 'Load' } }
  const { xAxis } = runChartFigure(
    { type: 'heatmap', title: '', ...axes, columns, rowCount: 1, values: columns },
    'light',
  ).option as any
  expect(xAxis.data[xAxis.axisLabel.interval + 1]).toBe('3')
})

test('the improvement rate is taken on means, against the baseline', () => {
  const { columns, rows } = TABLES.improvement(new Analysis(archive, { baseline: 'mct' }))!
  const cell = rows[0][columns.findIndex(({ label }) => label === 'Round robin (%)')]
  expectClose(cell.value as number, (100 * (meanMakespan('rr') - meanMakespan('mct'))) / meanMakespan('mct'))
  expect(cell.mark).toBe('−')
})

test('runs can be searched and sorted', () => {
  const { table, count } = runPage(new Analysis(archive), { search: 'RR tasks=20', order: 'worst', page: 9 })
  const [worst] = archive.runs(`variant = 'rr' AND scenario = ? ORDER BY makespan DESC`, [SMALL])
  expect([count, table.rows[0][0].runId]).toEqual([10, worst.id])
})

test('a search keeps to its column, and the exported table follows it', () => {
  const analysis = new Analysis(archive)
  const countIn = (search: string, searchIn?: RunSearch['searchIn']) =>
    runPage(analysis, { search, searchIn, page: 1 }).count
  const perRepetition = analysis.storedRuns.length / 10
  expect([countIn('tasks', 'scenario'), countIn('tasks', 'scheduler'), countIn('2', 'repetition')]).toEqual([
    10 * perRepetition,
    0,
    perRepetition,
  ])
  const search = { search: 'rr', searchIn: 'scheduler', order: 'worst' } as const
  const { rows, caption } = wholeTable(runsTable(analysis, search))
  const listed = runPage(analysis, { ...search, page: 1 }).table.rows
  expect(rows.map(([id]) => id.value)).toEqual(listed.map(([{ runId }]) => runId))
  expect(caption).toBe('The runs with “rr” in their scheduler, worst first.')
})

test('the ranking has the best on top, no bar for a failure, and both reference lines', () => {
  const bounds = { makespan: 5, bestKnownMakespan: 6 }
  const failed = runsOf('broken', [1], { status: 'invalid', metrics: {} })
  const { yAxis, series } = rankingFigure(
    new Analysis(archiveOf([...failed, ...runsOf('slow', [9], { bounds }), ...runsOf('quick', [7], { bounds })])),
    'light',
  ).option as any
  expect([yAxis.data, yAxis.inverse]).toEqual([['quick', 'slow', 'broken'], true])
  expect(series[0].data.map(({ label }) => label.formatter)).toEqual(['7', '9', 'failed: invalid'])
  expect(series[0].markLine.data.map(({ xAxis }) => xAxis)).toEqual([5, 6])
})

test('recorded text is charted as categories', () => {
  const records = { policy: { x: [0, 1, 2], y: ['b', 'a', 'b'] } }
  const { yAxis, series } = notesFigures({ log: [], convergence: { x: [], y: [] }, records }, 'light')[0].option as any
  expect([yAxis.data, series[0].data.map(([, y]) => y)]).toEqual([
    ['b', 'a'],
    [0, 1, 0],
  ])
})

test('whiskers stop short of an outlier', () => {
  expect(boxOf([1, 2, 3, 4, 100])).toEqual([1, 2, 3, 4, 4])
})

test('bars join the longest groups within the critical difference', () => {
  expect(cliques([1, 1.5, 1.9, 2.6, 5], 1)).toEqual([
    [0, 2],
    [2, 3],
  ])
})

test('a front follows the direction of each measure', () => {
  const points = [
    { x: 1, y: 5 },
    { x: 2, y: 2 },
    { x: 3, y: 2 },
  ]
  expect(paretoFront(points, 'lower', 'lower')).toEqual(points.slice(0, 2))
  expect(paretoFront(points, 'lower', 'higher')).toEqual([points[0]])
})

test('a median curve starts once every run has reported, and holds each value', () => {
  const rows = medianCurve(
    [
      { x: [1, 50], y: [9, 3] },
      { x: [10], y: [5] },
    ],
    100,
  )
  expect([rows[0], rows.at(-1)]).toEqual([
    [10, 6, 7, 8],
    [100, 3.5, 4, 4.5],
  ])
})

test('scenarios are labelled by what tells them apart', () => {
  const { yAxis } = figuresFor({}).find(({ id }) => id === 'scenarios')!.option as any
  expect(yAxis.data).toEqual(['tasks=20', 'tasks=40'])
})

test('an unfinished ranking uses only the instances that all have reached', () => {
  const runs = archive
    .allRuns()
    .filter((run) => run.scenario === SMALL && (run.repetition < 3 || run.variant === 'mct'))
  const { plan, valuedKeys } = archive
  const unfinished = { model, plan, valuedKeys, partialKeys: [], allRuns: () => runs } as unknown as ArchiveReader
  expect(new Analysis(unfinished).standings.map((standing) => standing.runs.length)).toEqual([3, 3, 3, 3])
})

test('a scenario outside a sweep has no figure of that sweep', async () => {
  const out = join(scratch(), 'mixed.schedlab')
  const workloads = [
    { generator: 'gocj', params: { tasks: [2, 3] } },
    { label: 'own', rows: [{ length: 1000 }] },
  ]
  await runAll(
    { model: 'mapping', workloads, fleets: [{ preset: 'ralba-16' }], schedulers: [{ id: ['mct', 'rr'] }] },
    { out },
  )
  const mixed = await ArchiveReader.read(out)
  const hasSweep = ({ label }: { label: string }) =>
    allFigures(new Analysis(mixed, { scenario: label }), 'light').some(({ id }) => id === 'sweep-tasks')
  expect(mixed.plan.scenarios.map(hasSweep)).toEqual([true, true, false])
})

test('at column width, long names leave the critical-difference diagram an axis of over 35 mm', () => {
  const runs = [1, 2, 3, 4].flatMap((place) =>
    runsOf(`a search (evaluations=${place}000, start=min-min)`, [place, place, place, place]),
  )
  const figure = criticalDifferenceFigure(new Analysis(archiveOf(runs)), 'light')!
  const { svg, widthPx } = drawSvg(figure, { widthMm: 89 })
  const xOf = (tick: number) => Number(new RegExp(`translate\\(([\\d.]+) [^>]*>${tick}</text>`).exec(svg)![1])
  expect((89 * (xOf(4) - xOf(1))) / widthPx).toBeGreaterThan(35)
  expect(svg).not.toMatch(/…|\.\.\./)
})

test('short names leave the width to the bars', () => {
  const { svg, widthPx } = drawSvg(rankingFigure(new Analysis(archiveOf(runsOf('rr', [7]))), 'light'))
  expect(Number(/translate\(([\d.]+) [^>]*>0<\/text>/.exec(svg)![1])).toBeLessThan(0.1 * widthPx)
})
