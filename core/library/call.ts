// The process that the Python package starts for one call. The request is the first line of standard input. A later
// line is the action for a `decision`, or `stop`, which like the end of the input stops the work in order. Each line of
// standard output is one `Message`.
import { createInterface } from 'node:readline'
import { z } from 'zod'
import type { EvaluateOptions } from '../app/agents/evaluate'
import { countOf, InputError, slicesOf } from '../app/basics'
import type * as Types from '../app/public-types'
import type { Progress, RunOptions } from '../app/run'
import { parseWith } from '../app/schemas'
import { type Workbench, withWorkbench } from '../app/workbench'

type Message =
  | { started: string }
  | { progress: { done: number; total: number; failed: number; stage?: string } }
  | { warning: string }
  | { columns: object }
  | { rows: unknown[] }
  | { decision: string }
  | { result: unknown }
  | { error: string }

const CHUNK_RUNS = 5000
const PROGRESS_MS = 100

const count = z.int().positive()
const text = z.string().optional()
/** Those that no experiment's schema checks later. */
const OPTIONS = z.looseObject({
  ...{ model: text, metric: text, baseline: text, groupBy: text, run: text, queue: text },
  where: z.looseObject({}).optional(),
  jobs: count.max(1024).optional(),
  patience: z.number().positive().optional(),
  equalTime: z.union([z.literal(true), z.number().positive()]).optional(),
  shard: z
    .object({ index: count, count })
    .refine((shard) => shard.index <= shard.count, 'write it as (i, n), with i from 1 to n')
    .optional(),
})

const send = (message: Message): void => void process.stdout.write(`${JSON.stringify(message)}\n`)

const stop = new AbortController()
let progressDueMs = 0
const reporting = {
  signal: stop.signal,
  onStart: (path: string) => send({ started: path }),
  onProgress({ tuning, failed, ...own }: Omit<Progress, 'resumed'>): void {
    const { done, total } = tuning ?? own
    if (done < total && performance.now() < progressDueMs) return
    progressDueMs = performance.now() + PROGRESS_MS
    send({ progress: { done, total, failed, stage: tuning?.stage } })
  },
} satisfies RunOptions

/** In pieces, because a million runs are more than one string can hold. */
async function sendRuns(workbench: Workbench, path: string): Promise<object> {
  const { runs, ...rest } = await (await import('../app/stored-runs')).lazyStoredRuns(workbench, path)
  for (const rows of slicesOf(runs, CHUNK_RUNS)) send({ rows })
  return rest
}

async function warnIfUnfinished(workbench: Workbench, path: string): Promise<void> {
  const archive = await workbench.archive(path)
  const missing = archive.meta.plannedRuns - archive.allRuns().length
  if (missing > 0) workbench.warn(`the experiment is unfinished; it lacks ${countOf(missing, 'run')}`)
}

/** Settles the decision that Python was last asked for. */
let onAction: (action?: number) => void = () => undefined
stop.signal.addEventListener('abort', () => onAction())

const CALLS = {
  async evaluate(workbench: Workbench, options: EvaluateOptions & { experiment: string | object }) {
    const { evaluate } = await import('../app/agents/evaluate')
    const decide: EvaluateOptions['decide'] = (decision) => {
      send({ decision: Buffer.from(decision).toString('base64') })
      return new Promise((resolve) => (onAction = resolve))
    }
    const { path } = await evaluate(workbench, options.experiment, { ...options, ...reporting, decide })
    if (stop.signal.aborted) return null
    await warnIfUnfinished(workbench, path)
    return sendRuns(workbench, path)
  },
  async run(workbench: Workbench, options: Types.RunOptions & { experiment: string | object }) {
    const { run } = await import('../app/run')
    const { path, done, total } = await run(workbench, options.experiment, { ...options, ...reporting })
    if (done < total) workbench.warn(`Stopped after ${done} of ${countOf(total, 'run')}. The same call resumes.`)
    return stop.signal.aborted ? null : sendRuns(workbench, path)
  },
  async read(workbench: Workbench, { archive }: { archive: string }) {
    await warnIfUnfinished(workbench, archive)
    return sendRuns(workbench, archive)
  },
  async solve(workbench: Workbench, request: Types.SolveRequest) {
    const solved = await (await import('../app/solve')).solveOne(workbench, request, stop.signal)
    const { notes, metricLog = [] } = solved.result
    return { ...solved.report(), log: [...(notes?.log ?? []), ...metricLog] }
  },
  async compare(workbench: Workbench, options: Types.CompareOptions & { archive: string }) {
    await warnIfUnfinished(workbench, options.archive)
    const { compareAsAsked } = await import('../app/compare')
    return compareAsAsked(workbench, options.archive, { ...options, ...reporting })
  },
  async records(workbench: Workbench, { archive, run }: { archive: string; run?: string }) {
    const { streamRecords } = await import('../app/records')
    return streamRecords(workbench, archive, { run, ...reporting }, async (columns) => {
      send({ columns })
      return { add: (rows) => send({ rows }), finish: () => undefined }
    })
  },
}

async function answer(line: string): Promise<void> {
  const { method, options } = JSON.parse(line) as { method: keyof typeof CALLS; options: object }
  try {
    const checked = parseWith(OPTIONS, options)
    const result = await withWorkbench<unknown>(
      { ...checked, onWarning: (warning) => send({ warning }) },
      (workbench) => CALLS[method](workbench, checked as never),
    )
    send({ result })
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    send({ error: error.message })
  } finally {
    process.stdin.destroy()
  }
}

// A terminal signals the whole group, and Python decides what Ctrl+C means.
process.on('SIGINT', () => undefined)
process.on('SIGTERM', () => stop.abort())
// If Python has died, the archive is still to be closed.
process.stdout.on('error', () => stop.abort())
const lines = createInterface({ input: process.stdin }).on('close', () => stop.abort())
lines.once('line', (line) => {
  lines.on('line', (next) => (next === 'stop' ? stop.abort() : onAction(Number(next))))
  void answer(line)
})
