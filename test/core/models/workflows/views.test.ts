import { expect, test } from 'vitest'
import { ganttFigure } from '../../../../core/analysis/charts/gantt'
import { resolveParams } from '../../../../core/base/params'
import { tableOf } from '../../../../core/data/table'
import { ganttLines } from '../../../../core/display/graph-text'
import { transfersInView, withSelection } from '../../../../core/display/timeline-graph'
import { fittedView, laneName } from '../../../../core/display/timeline-raster'
import type { Timeline } from '../../../../core/models/views'
import model from '../../../../core/models/workflows'
import { workflowOf } from '../../../support/graphs'

function viewsOf(workload, machines, settings, plan: Record<string, number[]>) {
  const inputs = { workload, fleet: tableOf(machines), settings: resolveParams(model.settings, settings) }
  const problem = model.buildProblem(inputs, Math.random)
  const outcome = Object.fromEntries(Object.entries(plan).map(([key, values]) => [key, Float64Array.from(values)]))
  expect(model.check(problem, outcome)).toBeUndefined()
  return { timeline: model.timeline(problem, outcome, inputs), charts: model.charts(problem, outcome, inputs) }
}

const barsOf = ({ kinds, kind, lane, startSeconds, endSeconds }: Timeline) =>
  Array.from(kind, (own, bar) => [kinds[own], lane[bar], startSeconds[bar], endSeconds[bar]])

const fork = (bytes: number[]) =>
  workflowOf(
    [
      { name: 'a', type: 'split', work: 5 },
      { name: 'b', type: 'part', work: 10 },
      { name: 'c', type: 'part', work: 4 },
    ],
    [
      [0, 1, bytes[0]],
      [0, 2, bytes[1]],
    ],
  )

const rented = viewsOf(
  fork([200, 900]),
  [{ name: 'small', speed: 1, bandwidth: 100, boot: 10, period: 60 }],
  { provisioning: 'rented' },
  { assignment: [0, 1, 0], startSeconds: [10, 17, 20], vmTypes: [0, 0] },
).timeline

test('a lease is drawn as its boot, its idle time and what is billed after its last task', () => {
  expect(rented.laneNames).toEqual(['VM 0 · small', 'VM 1 · small'])
  expect(barsOf(rented)).toEqual([
    ['Booting', 0, 0, 10],
    ['Booting', 1, 7, 17],
    ['Held, idle', 0, 15, 20],
    ['Billed after release', 0, 24, 60],
    ['Billed after release', 1, 27, 7 + 60],
    ['split', 0, 10, 15],
    ['part', 1, 17, 27],
    ['part', 0, 20, 24],
  ])
  expect(fittedView(rented).toSeconds).toBe(1.3 * 27)
})

test('only data that leaves its VM is a transfer, and only those in view or of the selected task are drawn', () => {
  const view = fittedView(rented)
  const toB = { fromSeconds: 15, toSeconds: 15 + 200 / 100, fromLane: 0, toLane: 1 }
  expect(transfersInView(rented, view).transfers).toEqual([toB])
  expect(transfersInView(rented, view, 1).transfers).toEqual([toB])
  expect(transfersInView(rented, view, 2).transfers).toEqual([])
  expect(transfersInView(rented, { ...view, fromSeconds: 18 }).transfers).toEqual([])
})

test('a selection lights parents and children, in an export too', () => {
  expect(barsOf(withSelection(rented, 1)).slice(-3)).toEqual([
    ['Other tasks', 0, 20, 24],
    ['Parents', 0, 10, 15],
    ['b', 1, 17, 27],
  ])
  expect(ganttFigure(rented, 'light', { selected: 0 }).option.legend).toMatchObject({
    data: ['Booting', 'Held, idle', 'Billed after release', 'a', 'Children', 'Transfer'],
  })
  expect(() => ganttFigure(rented, 'light', { selected: 3 })).toThrow('only the tasks 0 to 2')
})

test('a chart on the scale of a larger one names no lane that it lacks', () => {
  expect([1, 2].map((lane) => laneName(rented, lane))).toEqual([expect.stringMatching(/1/), ''])
})

test('under shared links the views show the replay, in which two transfers take twice as long', () => {
  const { timeline, charts } = viewsOf(
    fork([250, 250]),
    [{ speed: 1, bandwidth: 100, count: 3 }],
    { network: 'shared' },
    { assignment: [0, 1, 2], startSeconds: [0, 7.5, 7.5] },
  )
  expect([...timeline.startSeconds]).toEqual([0, 10, 10])
  expect([...timeline.graph!.transferSeconds!]).toEqual([5, 5])
  expect(charts.find(({ title }) => title === 'Transfers under way')).toMatchObject({
    series: [
      { name: 'Replayed', x: [0, 5, 10, 20], y: [0, 2, 0, 0] },
      { name: 'Planned', x: [0, 5, 7.5, 20], y: [0, 2, 0, 0] },
    ],
  })
  expect(ganttLines([timeline])[0]).toEqual([
    'machine 0 |[0============]                                             |',
    'machine 1 |                              [1===========================]|',
    'machine 2 |                              [2=========]                  |',
    '          0                                                         20 s',
  ])
})

test('transfers that would hide the bars are counted', () => {
  const sinks = Array.from({ length: 400 }, (_, at) => at + 1)
  const { timeline } = viewsOf(
    workflowOf(
      [0, ...sinks].map(() => ({ work: 1 })),
      sinks.map((sink) => [0, sink, 100]),
    ),
    [{ speed: 1, bandwidth: 100, count: 2 }],
    {},
    { assignment: [0, ...sinks.map(() => 1)], startSeconds: [0, ...sinks.map((sink) => sink + 1)] },
  )
  expect(transfersInView(timeline, fittedView(timeline))).toEqual({
    transfers: [],
    note: '400 transfers, too many to draw',
  })
  expect(ganttFigure(timeline, 'light').option.legend).toMatchObject({ data: ['400 transfers, too many to draw'] })
})
