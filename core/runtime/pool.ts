import { setMaxListeners } from 'node:events'
import { availableParallelism } from 'node:os'
import { DEFAULT_RUN_LIMITS, type RunLimits } from '../base/limits'
import { withStuckLoop } from './endless-loop'
import type { Describer } from './library'
import {
  type CompiledPlugin,
  type Description,
  type Errand,
  failedRun,
  hitLimit,
  type RunRequest,
  type RunResult,
} from './protocol'
import { WorkerDeath, WorkerLoss, WorkerProcess } from './worker-process'
import type { Executor } from './executor'

const MAX_BATCH_RUNS = 64
/** Workers enforce the time limit themselves. This is the allowance for checking, bounds and a stuck process. */
const GRACE_SECONDS = 120
/** How many lost workers a call is tried on. A run then counts as cancelled, and is left for the next resume. */
const MAX_ATTEMPTS = 3

interface RunJob {
  request: RunRequest
  signal: AbortSignal | undefined
  /** Set after a batch died, to find out which of its runs was the cause. */
  mustRunAlone: boolean
  resolve(result: RunResult): void
}

type ErrandJob = (slot: Slot) => Promise<void>

interface DescribeJob {
  plugin: CompiledPlugin
  resolve(description: Description): void
}

interface Slot {
  worker?: WorkerProcess
  isBusy: boolean
  batchSize: number
  /** The worker keeps the last problem that it was sent, with its hash and bounds. */
  heldProblem?: unknown
  heldErrand?: Errand
}

async function retried<Value>(call: () => Promise<Value>): Promise<Value> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call()
    } catch (error) {
      if (!(error instanceof WorkerLoss) || attempt === MAX_ATTEMPTS) throw error
    }
  }
}

async function endedBy<Value>(signal: AbortSignal | undefined, slot: Slot, work: () => Promise<Value>): Promise<Value> {
  if (signal?.aborted) throw new WorkerDeath('cancelled', 'it was cancelled')
  const abort = (): void => slot.worker?.kill()
  // Each busy worker listens, and Node would take more than ten for a leak.
  if (signal) setMaxListeners(0, signal)
  signal?.addEventListener('abort', abort)
  try {
    return await work()
  } finally {
    signal?.removeEventListener('abort', abort)
  }
}

/** Carries out runs in child processes, started as they are needed. Short runs travel in batches. */
export class ProcessPool implements Executor, Describer {
  readonly #slots: Slot[]
  readonly #describeQueue: DescribeJob[] = []
  readonly #runQueue: (RunJob | ErrandJob)[] = []
  #isDispatchDue = false
  #isClosed = false

  constructor(jobs: number = availableParallelism()) {
    this.#slots = Array.from({ length: jobs }, () => ({ isBusy: false, batchSize: 1 }))
  }

  get workerCount(): number {
    return this.#slots.length
  }

  /** Starts one worker, which then boots while the caller reads its inputs. */
  warmUp(): void {
    this.#workerFor(this.#slots[0], DEFAULT_RUN_LIMITS)
  }

  execute(request: RunRequest, signal?: AbortSignal): Promise<RunResult> {
    // A finished run waits for its own metrics before it is stored, so those go first.
    return this.#enqueue(request, request.toMeasure ? 'unshift' : 'push', signal).then((result) =>
      hitLimit(result.status)
        ? withStuckLoop(result, request, (replay) => this.#enqueue(replay, 'unshift', signal))
        : result,
    )
  }

  async describe(plugin: CompiledPlugin): Promise<Description> {
    const description = await new Promise<Description>((resolve) => {
      this.#describeQueue.push({ plugin, resolve })
      this.#dispatchSoon()
    })
    if ('declared' in description || description.status !== 'timeout') return description
    // A run begins by loading its plugin, so this one never comes to need a model or a problem.
    const program = { plugin, params: {}, helpers: {} }
    const limits = { ...DEFAULT_RUN_LIMITS, seconds: 0 }
    const loading = { model: '', problem: {}, program, seed: 0, limits, keepOutcome: false }
    return withStuckLoop(description, loading, (replay) => this.#enqueue(replay, 'unshift'))
  }

  /** Gives a worker's answer to one message of an errand, or undefined if the worker ended first. */
  delegate(errand: Errand, message: unknown, limits: RunLimits, signal?: AbortSignal): Promise<unknown> {
    const send = (slot: Slot): Promise<unknown> => {
      const worker = this.#workerFor(slot, limits)
      const call = { errand: slot.heldErrand === errand ? undefined : errand, message }
      slot.heldErrand = errand
      return worker.call('delegate', call, limits.seconds + GRACE_SECONDS)
    }
    return new Promise((resolve) => {
      this.#runQueue.push((slot) => endedBy(signal, slot, () => send(slot)).then(resolve, () => resolve(undefined)))
      this.#dispatchSoon()
    })
  }

  /** Ends the workers. Unfinished runs resolve as cancelled. */
  close(): void {
    this.#isClosed = true
    for (const slot of this.#slots) slot.worker?.kill()
  }

  #enqueue(request: RunRequest, end: 'push' | 'unshift', signal?: AbortSignal): Promise<RunResult> {
    return new Promise((resolve) => {
      this.#runQueue[end]({ request, signal, mustRunAlone: false, resolve })
      this.#dispatchSoon()
    })
  }

  /** Waits until the caller has queued all that it has, so that batches fill. */
  #dispatchSoon(): void {
    if (this.#isDispatchDue) return
    this.#isDispatchDue = true
    setImmediate(() => {
      this.#isDispatchDue = false
      for (const slot of this.#slots) if (!slot.isBusy) void this.#serve(slot)
    })
  }

  async #serve(slot: Slot): Promise<void> {
    slot.isBusy = true
    while (this.#describeQueue.length + this.#runQueue.length > 0) {
      const describeJob = this.#describeQueue.shift()
      if (describeJob) await this.#describe(slot, describeJob)
      else {
        const job = this.#runQueue.shift() as RunJob | ErrandJob
        await (typeof job === 'function' ? job(slot) : this.#runBatch(slot, this.#batchWith(job, slot)))
      }
    }
    slot.isBusy = false
  }

  #workerFor(slot: Slot, { memoryMb }: RunLimits): WorkerProcess {
    if (this.#isClosed) throw new WorkerDeath('cancelled', 'it was cancelled')
    if (slot.worker?.isAlive && slot.worker.memoryMb === memoryMb) return slot.worker
    slot.worker?.kill()
    slot.heldProblem = slot.heldErrand = undefined
    return (slot.worker = new WorkerProcess(memoryMb))
  }

  async #describe(slot: Slot, { plugin, resolve }: DescribeJob): Promise<void> {
    try {
      resolve(await retried(() => this.#workerFor(slot, DEFAULT_RUN_LIMITS).call('describe', plugin, GRACE_SECONDS)))
    } catch (error) {
      resolve({ reason: (error as WorkerDeath).message })
    }
  }

  /** A batch shares its limits and its signal, because both act on the whole process. */
  #batchWith(first: RunJob, slot: Slot): RunJob[] {
    const joins = (job: RunJob | ErrandJob | undefined): boolean =>
      typeof job === 'object' &&
      !job.mustRunAlone &&
      job.signal === first.signal &&
      job.request.limits === first.request.limits
    let others = 0
    while (!first.mustRunAlone && others + 1 < slot.batchSize && joins(this.#runQueue[others])) others++
    return [first, ...(this.#runQueue.splice(0, others) as RunJob[])]
  }

  async #runBatch(slot: Slot, jobs: RunJob[]): Promise<void> {
    try {
      const startMs = performance.now()
      const results = await retried(() => endedBy(jobs[0].signal, slot, () => this.#send(slot, jobs)))
      const wasQuick = results.length === jobs.length && performance.now() - startMs < 50
      slot.batchSize = wasQuick ? Math.min(MAX_BATCH_RUNS, 2 * slot.batchSize) : Math.ceil(results.length / 2)
      results.forEach((result, index) => jobs[index].resolve(result))
      this.#requeue(jobs.slice(results.length))
    } catch (error) {
      const { status = 'error', message } = error as WorkerDeath
      const isCancelled = status === 'cancelled' && !(error instanceof WorkerLoss)
      if (jobs.length > 1 && !isCancelled) this.#requeue(jobs.map((job) => ({ ...job, mustRunAlone: true })))
      else for (const job of jobs) job.resolve(failedRun(status, message))
    }
  }

  #send(slot: Slot, jobs: RunJob[]): Promise<RunResult[]> {
    const { limits } = jobs[0].request
    const worker = this.#workerFor(slot, limits)
    const batch = jobs.map(({ request }) =>
      request.problem === slot.heldProblem ? { ...request, problem: undefined } : request,
    )
    slot.heldProblem = jobs.at(-1)?.request.problem
    return worker.call('run', batch, limits.seconds + GRACE_SECONDS)
  }

  #requeue(jobs: RunJob[]): void {
    if (jobs.length === 0) return
    this.#runQueue.unshift(...jobs)
    this.#dispatchSoon()
  }
}
