import { findNodeAtLocation, type JSONPath, type Node, parseTree } from 'jsonc-parser'
import type { FileFormat, Trace } from '../format'
import { noFiles, outputSize, type TaskFiles, traceWithFiles } from '../graphs/file-flow'
import { type Place, quotedId, TaskGraph } from '../graphs/task-graph'
import { documentText, isObject, parseJson } from '../json'
import { cellText } from '../sheet/objects'
import type { SourceFile } from '../source-file'

type Fields = Record<string, unknown>

const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : {})
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value ?? []].flat())
const recordsOf = (value: unknown): Fields[] => listOf(value).map(fieldsOf)

/** A category, or else the program where that is one word, or else the name without its serial number. */
function typeOf(task: Fields, run: Fields): string {
  const program = cellText(fieldsOf(run.command).program)
  const name = cellText(task.name).replace(/_(ID)?\d+$/, '')
  return cellText(task.category) || (/^[\w.+-]+$/.test(program) ? program : name)
}

class Reader {
  readonly graph: TaskGraph
  readonly #text: string
  #tree: Node | undefined

  constructor(file: string, text: string) {
    this.graph = new TaskGraph(file)
    this.#text = text
  }

  /** The path starts below `workflow`. */
  lineOf(...path: JSONPath): number | undefined {
    this.#tree ??= parseTree(this.#text)
    const node = this.#tree && findNodeAtLocation(this.#tree, ['workflow', ...path])
    return node && this.#text.slice(0, node.offset).split(/\r\n?|\n/).length
  }

  /** `run` has what was measured of the task. */
  addTask(id: string, task: Fields, path: JSONPath, run = task, runPath = path): void {
    const { graph } = this
    const work = graph.amount(run.runtimeInSeconds ?? run.runtime, 'runtime', () => this.lineOf(...runPath))
    graph.addTask({ id, type: typeOf(task, run), work, place: () => this.lineOf(...path) })
    for (const key of ['parents', 'children']) {
      listOf(task[key]).forEach((item, at) => {
        const [parent, child] = key === 'parents' ? [cellText(item), id] : [id, cellText(item)]
        graph.addEdge({ parent, child, place: () => this.lineOf(...path, key, at) })
      })
    }
  }
}

/** Up to version 1.4, each task holds its runtime and its files. */
function readTasks(reader: Reader, workflow: Fields): TaskFiles[] {
  const listKey = 'jobs' in workflow ? 'jobs' : 'tasks'
  const tasks = recordsOf(workflow[listKey])
  const hasDistinctNames = new Set(tasks.map(({ name }) => name)).size === tasks.length
  return tasks.map((task, at) => {
    reader.addTask(cellText(hasDistinctNames ? (task.name ?? task.id) : (task.id ?? task.name)), task, [listKey, at])
    const files = noFiles()
    recordsOf(task.files).forEach(({ path, name, link, sizeInBytes, size = sizeInBytes }, use) => {
      const fullName = cellText(path) + cellText(name)
      const [direction, place] = [cellText(link).toLowerCase(), () => reader.lineOf(listKey, at, 'files', use)]
      if (direction === 'input') files.inputs.add(fullName)
      else if (direction === 'output') files.outputBytes.set(fullName, outputSize(reader.graph, size, place))
      else reader.graph.refuse(`a file's link must be input or output, not ${quotedId(direction)}`, place)
    })
    return files
  })
}

/** From version 1.5, the graph and the sizes are apart from the runtimes. */
function readSpecification(reader: Reader, specification: Fields, execution: Fields): TaskFiles[] {
  const [runs, listed] = [recordsOf(execution.tasks), recordsOf(specification.files)]
  const [runAt, listedAt] = [runs, listed].map((records) => new Map(records.map(({ id }, at) => [cellText(id), at])))
  const files = recordsOf(specification.tasks).map((task, at) => {
    const id = cellText(task.id ?? task.name)
    const run = runAt.get(id) ?? -1
    reader.addTask(id, task, ['specification', 'tasks', at], runs[run] ?? {}, ['execution', 'tasks', run])
    const outputs = listOf(task.outputFiles).map((item): [string, number] => {
      const entry = listedAt.get(cellText(item)) ?? -1
      const place: Place = () => reader.lineOf('specification', 'files', entry)
      return [cellText(item), outputSize(reader.graph, listed[entry]?.sizeInBytes, place)]
    })
    return { inputs: new Set(listOf(task.inputFiles).map(cellText)), outputBytes: new Map(outputs) }
  })
  runs.forEach(({ id }, at) => {
    if (runAt.get(cellText(id)) !== at)
      reader.graph.refuse(`${quotedId(cellText(id))} has two runs`, () => reader.lineOf('execution', 'tasks', at))
  })
  return files
}

function read(file: SourceFile): Trace {
  const text = documentText(file)
  const workflow = fieldsOf(fieldsOf(parseJson(text, file.path)).workflow)
  const reader = new Reader(file.path, text)
  const files = isObject(workflow.specification)
    ? readSpecification(reader, workflow.specification, fieldsOf(workflow.execution))
    : readTasks(reader, workflow)
  return traceWithFiles(reader.graph, files)
}

export default {
  id: 'wfformat',
  name: 'WfCommons WfFormat',
  description: 'A workflow of WfCommons, in versions 1.0 to 1.5.',
  vagueness: -1,
  detect(file) {
    const head = file.head().join('\n')
    return (
      /^(\{|\/[/*])/.test(head) &&
      /"workflow"\s*:\s*\{/.test(head) &&
      /"(schemaVersion|specification|runtimeInSeconds|executedAt|link)"\s*:/.test(head)
    )
  },
  read,
} satisfies FileFormat
