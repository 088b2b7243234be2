// The entry of a worker process. It has no access to files, and ends when its parent's channel closes.
import { runInThisContext } from 'node:vm'
import { encode } from '../../base/codec'
import { pack } from '../../base/packing'
import { rememberLast } from '../../base/remember-last'
import type { ErrandStart, WorkerCalls } from '../protocol'
import { describePlugin, executeBatch, measureBatch } from './execute'
import { traced } from './traced'

let heldProblem: unknown
let answer: ReturnType<ErrandStart>

const loadErrand = rememberLast((source: string): ErrandStart => {
  const module = {}
  runInThisContext(`(function (require, module) {${source}\n})`, 'errand')(require, module)
  return (module as { exports: ErrandStart }).exports
})

const calls: WorkerCalls = {
  run(batch) {
    for (const run of batch) run.problem ??= heldProblem
    heldProblem = batch.at(-1)?.problem
    if (batch[0].trace) return [traced(batch[0])]
    const results = batch[0].toMeasure ? measureBatch(batch) : executeBatch(batch)
    results.forEach((result, index) => {
      const { toPack } = batch[index]
      if (toPack) result.packed = pack(encode(toPack))
    })
    return results
  },
  describe: describePlugin,
  delegate({ errand, message }) {
    if (errand) answer = loadErrand(errand.source)(errand.setup as never, executeBatch)
    return answer(message as never)
  },
}

// A promise that a plugin leaves rejected must not end the worker.
process.on('unhandledRejection', () => undefined)
// A terminal, Slurm or systemd signals the whole group; the parent decides what it means.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined)
process.on('message', ({ method, argument }: { method: keyof WorkerCalls; argument: never }) => {
  process.send?.(calls[method](argument))
})
