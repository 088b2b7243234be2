// In DAX and WfFormat, an edge carries the files that its parent writes and its child reads.
import { getOrAdd } from '../../base/arrays'
import type { Trace } from '../format'
import type { Place, TaskGraph } from './task-graph'

/** One task's files, by name. Only the writer's sizes count, since readers often state others. */
export interface TaskFiles {
  inputs: Set<string>
  outputBytes: Map<string, number>
}

export const noFiles = (): TaskFiles => ({ inputs: new Set(), outputBytes: new Map() })

export function outputSize(graph: TaskGraph, written: unknown, place: Place): number {
  const bytes = graph.amount(written, 'output size', place)
  if (bytes === undefined) graph.repair('missing output size', 'taken as 0')
  return bytes ?? 0
}

/** Goes through the shorter list, so that a task which gathers from thousands does not cost their square. */
function sharedBytes({ outputBytes }: TaskFiles, { inputs }: TaskFiles): number {
  let bytes = 0
  for (const name of outputBytes.size <= inputs.size ? outputBytes.keys() : inputs)
    if (inputs.has(name)) bytes += outputBytes.get(name) ?? 0
  return bytes
}

function inferEdges(graph: TaskGraph, files: readonly TaskFiles[]): void {
  const writers = new Map<string, string[]>()
  graph.tasks.forEach(({ id }, task) => {
    for (const name of files[task].outputBytes.keys()) getOrAdd(writers, name, () => []).push(id)
  })
  graph.tasks.forEach(({ id: child, place }, task) => {
    for (const name of files[task].inputs)
      for (const parent of writers.get(name) ?? []) if (parent !== child) graph.addEdge({ parent, child, place })
  })
}

/** `files` has an entry for each of the graph's tasks. */
export function traceWithFiles(graph: TaskGraph, files: readonly TaskFiles[]): Trace {
  const listsEdges = graph.hasEdges
  if (!listsEdges) inferEdges(graph, files)
  const trace = graph.toTrace((parent, child) => sharedBytes(files[parent], files[child]))
  if (!listsEdges && graph.hasEdges) trace.warnings.push('it lists no dependency, so edges are inferred from files')
  return trace
}
