import type { Timeline } from '../models/views'
import { max, min } from '../base/arrays'
import { PALETTE } from './colours'

/** The part of a timeline that is in view. */
export interface TimelineView {
  fromSeconds: number
  toSeconds: number
  firstLane: number
  laneCount: number
}

/** What an export shows of a timeline: a view, and the selected item of its graph. */
export type ExportedView = Partial<TimelineView> & { selected?: number }

/** The most of a chart that may lie empty before its first bar. */
const MAX_LEAD_SHARE = 0.1

/** How far a chart follows other bars past the end of a graph, as a share of that time. */
const MAX_TAIL_SHARE = 0.3

/** Every bar, without the long wait before a stretch from the middle of a log, or a long bill after a workflow's end. */
export function fittedView({ startSeconds, endSeconds, laneCount, graph }: Timeline): TimelineView {
  const graphEnd = graph ? max(endSeconds.subarray(-graph.seconds.length)) : Infinity
  const [first, last] = [min(startSeconds), Math.min(max(endSeconds), (1 + MAX_TAIL_SHARE) * graphEnd)]
  const fromSeconds = first > MAX_LEAD_SHARE * last && first < last ? first : Math.min(0, first)
  const toSeconds = last > fromSeconds ? last : fromSeconds + 1
  return { fromSeconds, toSeconds, firstLane: 0, laneCount: Math.max(1, laneCount) }
}

/**
 * The bar that shows in each cell of a grid, row by row, or -1. Drawing the grid costs the same for any number of bars.
 * A bar in view covers at least one cell.
 */
export function rasterise(timeline: Timeline, view: TimelineView, columns: number, rows: number): Int32Array {
  const { startSeconds, endSeconds, lane, laneSpan } = timeline
  const cells = new Int32Array(columns * rows).fill(-1)
  const columnsPerSecond = columns / (view.toSeconds - view.fromSeconds)
  for (let bar = 0; bar < lane.length; bar++) {
    if (endSeconds[bar] < view.fromSeconds || startSeconds[bar] > view.toSeconds) continue
    const firstLane = Math.max(0, lane[bar] - view.firstLane)
    const endLane = Math.min(view.laneCount, lane[bar] + (laneSpan?.[bar] ?? 1) - view.firstLane)
    if (firstLane >= endLane) continue
    const left = Math.min(
      columns - 1,
      Math.max(0, Math.round((startSeconds[bar] - view.fromSeconds) * columnsPerSecond)),
    )
    const right = Math.min(
      columns,
      Math.max(left + 1, Math.round((endSeconds[bar] - view.fromSeconds) * columnsPerSecond)),
    )
    const top = Math.floor((firstLane * rows) / view.laneCount)
    const bottom = Math.max(top + 1, Math.floor((endLane * rows) / view.laneCount))
    // Most bars of a large run are one cell wide, and a call of `fill` would cost more than that cell.
    for (let row = top; row < bottom; row++)
      for (let cell = row * columns + left; cell < row * columns + right; cell++) cells[cell] = bar
  }
  return cells
}

/** Calls `visit` for each stretch of one bar along a row; `end` is the first column past it. */
export function forEachStretch(
  cells: Int32Array,
  columns: number,
  visit: (bar: number, row: number, first: number, end: number) => void,
): void {
  for (let row = 0, offset = 0; offset < cells.length; row++, offset += columns) {
    for (let first = 0, end = 1; first < columns; first = end++) {
      const bar = cells[offset + first]
      while (end < columns && cells[offset + end] === bar) end++
      if (bar >= 0) visit(bar, row, first, end)
    }
  }
}

const DAY_SECONDS = 86_400
const MAX_DAYS_IN_SECONDS = 10

/** The unit of the time axis: seconds, as in the metrics, until they run to millions. */
export function timeUnitOf({ fromSeconds, toSeconds }: TimelineView): { unit: string; seconds: number } {
  const isLong = toSeconds - fromSeconds > MAX_DAYS_IN_SECONDS * DAY_SECONDS
  return isLong ? { unit: 'd', seconds: DAY_SECONDS } : { unit: 's', seconds: 1 }
}

export const kindColour = ({ kindColours }: Timeline, kind: number): string =>
  kindColours?.[kind] ?? PALETTE[kind % PALETTE.length]

/** Empty past the last lane, where a chart that shares its scale with a larger one has room. */
export const laneName = ({ laneNames, laneNoun, laneCount }: Timeline, lane: number): string =>
  lane < laneCount ? (laneNames?.[lane] ?? `${laneNoun} ${lane}`) : ''
