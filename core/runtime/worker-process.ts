import { type ChildProcess, spawn } from 'node:child_process'
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { deflateSync } from 'node:zlib'
import type { RunStatus, WorkerCalls } from './protocol'
import workerSource from './worker/main?bundle'

export const WORKER_SOURCE = `(function (require, exports) {${workerSource}\n})`
/** The worker's source and bytecode, which the command's build keeps for its own V8 and system. */
export const WORKER_IMAGE = `${import.meta.filename}-worker.${process.versions.v8}-${process.platform}-${process.arch}`

/**
 * Runs the worker's code, which is the first message or else the image, handed over as an open file. So the process needs
 * no permission to read anything. `worker/scripts.ts` describes `boot`.
 */
const BOOTSTRAP = `process.once('message', ({ packed }) => {
  const { source, bytecode } = packed
    ? { source: require('zlib').inflateSync(packed).toString(), bytecode: {} }
    : require('v8').deserialize(require('fs').readFileSync(4))
  if (!packed) require('fs').closeSync(4)
  const worker = new (require('vm').Script)(source, { filename: 'worker', cachedData: bytecode.worker })
  globalThis.boot = { scripts: { worker }, bytecode }
  worker.runInThisContext()(require, {})
})`
/** The worker's code, compressed to fit the channel's buffer, so that the worker can start while this process is busy. */
let packedSource: Uint8Array | undefined

const PERMISSION_FLAG = process.allowedNodeEnvironmentFlags.has('--permission')
  ? '--permission'
  : '--experimental-permission'
const WORKER_FLAGS = [
  PERMISSION_FLAG,
  '--disallow-code-generation-from-strings',
  '--no-warnings',
  // Every core has a worker, so the collector's helper threads would only get in each other's way.
  '--single-threaded-gc',
]
/** How often a worker's size is read. Except on Linux, each reading starts another process. */
const POLL_MS = process.platform === 'linux' ? 100 : 1000
/** What an idle worker occupies; a run's limit comes on top. */
const BASE_MEMORY_MB = 100

export class WorkerDeath extends Error {
  readonly status: RunStatus

  constructor(status: RunStatus, reason: string) {
    super(reason)
    this.status = status
  }
}

/** The worker could not start or was killed from outside, which says nothing about the run. */
export class WorkerLoss extends WorkerDeath {
  constructor(reason: string) {
    super('cancelled', reason)
  }
}

/**
 * Ends the worker when this process ends, even by SIGKILL. A worker that is busy with a plugin notices nothing, and may
 * start no thread to watch for it. So a shell waits for the end of a pipe that only this process holds open.
 * Windows ends a process's children by itself.
 */
function endWithThisProcess(worker: ChildProcess): void {
  if (process.platform === 'win32' || worker.pid === undefined) return
  const script = `trap '' HUP INT QUIT TERM; read _; kill -KILL ${worker.pid}`
  const guard = spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'ignore', 'ignore'], env: {}, detached: true })
  // Without a shell, the worker still ends at its run's time limit.
  guard.on('error', () => undefined)
  worker.once('exit', () => guard.kill('SIGKILL'))
}

async function residentBytes(pid: number): Promise<number> {
  // The library would first start two shells, while the worker needs every core to warm up.
  if (process.platform === 'linux')
    return 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])
  const { default: usageOf } = await import('pidusage')
  return (await usageOf(pid)).memory
}

/** One disposable child process, which serves one call at a time. */
export class WorkerProcess {
  readonly memoryMb: number
  readonly #child: ChildProcess
  readonly #death: Promise<WorkerDeath>
  #cause: WorkerDeath | undefined
  #isReadingSize = false
  #failCall: ((death: WorkerDeath) => void) | undefined

  constructor(memoryMb: number) {
    this.memoryMb = memoryMb
    const image = existsSync(WORKER_IMAGE) ? [openSync(WORKER_IMAGE, 'r')] : []
    this.#child = spawn(process.execPath, [...WORKER_FLAGS, `--max-old-space-size=${memoryMb}`, '-e', BOOTSTRAP], {
      // Windows cannot start a process without SystemRoot.
      env: { ELECTRON_RUN_AS_NODE: '1', SystemRoot: process.env.SystemRoot },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc', ...image],
      serialization: 'advanced',
      windowsHide: true,
    })
    image.forEach((file) => closeSync(file))
    endWithThisProcess(this.#child)
    this.#child.on('error', (error) => this.kill(new WorkerLoss(`its worker failed: ${error.message}`)))
    this.#death = text(this.#child.stderr as NodeJS.ReadableStream).then(
      (output) => (this.#cause ??= this.#diagnose(output)),
    )
    void this.#death.then((death) => this.#failCall?.(death))
    const packed = image.length > 0 ? undefined : (packedSource ??= deflateSync(WORKER_SOURCE, { level: 1 }))
    this.#child.send({ packed }, () => undefined)
  }

  get isAlive(): boolean {
    return this.#cause === undefined
  }

  /** Rejects with a `WorkerDeath` if the process ends first. */
  async call<Method extends keyof WorkerCalls>(
    method: Method,
    argument: Parameters<WorkerCalls[Method]>[0],
    limitSeconds: number,
  ): Promise<ReturnType<WorkerCalls[Method]>> {
    if (this.#cause) throw this.#cause
    // Counted in polls, so that the time for which a laptop sleeps is left out.
    let pollsLeft = (1000 * limitSeconds) / POLL_MS
    const watchdog = setInterval(() => {
      if (pollsLeft-- < 0) this.kill(new WorkerDeath('timeout', 'its worker stopped answering'))
      else if (!this.#isReadingSize) void this.#checkMemory()
    }, POLL_MS)
    try {
      return await new Promise((resolve, reject) => {
        this.#failCall = reject
        this.#child.once('message', (reply) => resolve(reply as ReturnType<WorkerCalls[Method]>))
        // A failed send means that the process has ended, which `#death` reports with its cause.
        this.#child.send({ method, argument }, () => undefined)
      })
    } finally {
      clearInterval(watchdog)
    }
  }

  kill(cause = new WorkerDeath('cancelled', 'it was cancelled')): void {
    this.#cause ??= cause
    this.#child.kill('SIGKILL')
    this.#failCall?.(this.#cause)
  }

  /** The heap limit does not cover typed arrays, so the process's size is watched from outside. */
  async #checkMemory(): Promise<void> {
    this.#isReadingSize = true
    const bytes = await residentBytes(this.#child.pid ?? NaN).catch(() => 0)
    this.#isReadingSize = false
    if (bytes > (this.memoryMb + BASE_MEMORY_MB) * 1024 * 1024) this.kill(this.#outOfMemory())
  }

  #outOfMemory(): WorkerDeath {
    return new WorkerDeath('out-of-memory', `it needed more than the memory limit of ${this.memoryMb} MB`)
  }

  #diagnose(errorOutput: string): WorkerDeath {
    if (/out of memory|\bOOM\b|invalid (array length|size)/i.test(errorOutput)) return this.#outOfMemory()
    const detail = /^(\w*Error|# Fatal).*/m.exec(errorOutput)?.[0]
    return detail
      ? new WorkerDeath('error', `its worker stopped: ${detail}`)
      : new WorkerLoss('its worker was ended from outside')
  }
}
