// The same code confined and plain, on the runtime that runs the benchmarks.
import { execFileSync } from 'node:child_process'
import { transform } from 'sucrase'
import { compilePlugin } from '../../../core/runtime/link'
import { Sandbox } from '../../../core/runtime/worker/sandbox'
import type { BenchCase } from '../harness'

const RUNTIME = process.versions.electron ? 'Electron' : 'Node'
const ROUNDS = 5

/** Each is the body of a function that adds to `total`. */
const WITHIN_TARGET = {
  'typed arrays': `const loads = new Float64Array(1024), picks = new Int32Array(1024)
    for (let i = 0; i < 4e7; i++) { picks[i & 1023] = i & 511; loads[picks[(i * 7) & 1023]] += i }
    total += loads[3]`,
  'plain arrays': `for (let round = 0; round < 12000; round++) {
      const list: number[] = []
      for (let i = 0; i < 1000; i++) list.push(i + round)
      for (let i = 1; i < 1000; i++) list[i] += list[i - 1]
      total += list[999]
    }`,
  'holey arrays, spread and for-of': `for (let round = 0; round < 1e5; round++) {
      const list = new Array<number>(100)
      for (let i = 0; i < 100; i++) list[i] = i ^ round
      for (const value of [...list]) total += value
      total += Math.max(...list)
    }`,
  'array methods': `const list = Array.from({ length: 200 }, (_, i) => (i * 7919) % 211)
    for (let round = 0; round < 4000; round++) {
      total += list.map((x) => x + round).filter((x) => x % 3).slice().sort((a, b) => a - b).reduce((a, b) => a + b)
    }`,
  'classes, Map and Set': `class Vm { load = 0; add(work: number) { return (this.load += work) } }
    const vms = new Map<number, Vm>(), seen = new Set<number>()
    for (let i = 0; i < 4e6; i++) {
      if (!seen.has(i & 255)) { seen.add(i & 255); vms.set(i & 255, new Vm()) }
      total += vms.get(i & 255)!.add(1)
    }`,
  'Math.floor, min, max, abs, sqrt and squares': `for (let i = 0; i < 2e7; i++) {
      total += Math.min(Math.floor(i / 3), Math.max(Math.abs(5 - i), Math.sqrt(i))) + (i / 7) ** 2
    }`,
}

/** These use the portable functions, which give the same bits on every runtime. */
const PORTABLE_MATH = {
  'Math.exp and log': `for (let i = 1; i < 3e6; i++) total += Math.exp(-i / 1e6) + Math.log(i)`,
  'Math.sin and cos': `for (let i = 1; i < 3e6; i++) total += Math.sin(i / 1e5) + Math.cos(i / 1e5)`,
  'Math.pow': `for (let i = 1; i < 2e6; i++) total += Math.pow(i, 1.5)`,
}

function cpuMs(work: () => unknown) {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

/** In a process of its own, because locking built-ins can slow every context of a process. */
function plainMs(work: string) {
  const code = transform(work, { transforms: ['typescript'], disableESTransforms: true }).code
  const script = `'use strict'; ${code}; console.log((${cpuMs})(work))`
  return Number(execFileSync(process.execPath, ['-e', script], { encoding: 'utf8' }))
}

function confinedMs(work: string) {
  const text = `${work}\nexport default { schedule(_: unknown, { record }) { record('total', work()); return [] } }`
  const plugin = compilePlugin({ entry: 'work.ts', files: { 'work.ts': text } })
  const problem = { taskCount: 0, vmCount: 1, lengthMI: new Float64Array(), mips: Float64Array.of(1) }
  const program = { plugin, params: {}, helpers: {} }
  const sandbox = new Sandbox()
  const elapsedMs = cpuMs(sandbox.prepare({ model: 'mapping', problem, program, seed: 1 }))
  const { failure } = sandbox.report()
  if (failure) throw new Error(failure.reason)
  return elapsedMs
}

function taxCase([name, body]: [string, string], atMost?: number): BenchCase {
  const work = `function work() { let total = 0; ${body}; return total }`
  return {
    name: `Confined over plain, ${RUNTIME}: ${name}`,
    unit: 'times',
    atMost,
    async measure() {
      const rounds = Array.from({ length: ROUNDS }, () => [confinedMs(work), plainMs(work)])
      return Math.min(...rounds.map(([confined]) => confined)) / Math.min(...rounds.map(([, plain]) => plain))
    },
  }
}

const AUDITS = 5000

export default [
  ...Object.entries(WITHIN_TARGET).map((entry) => taxCase(entry, 1.2)),
  ...Object.entries(PORTABLE_MATH).map((entry) => taxCase(entry, 1.3)),
  {
    name: `Audit of the built-ins after a run, ${RUNTIME}`,
    unit: 'µs',
    atMost: 20,
    async measure() {
      const sandbox = new Sandbox()
      return (1000 * cpuMs(() => Array.from({ length: AUDITS }, () => sandbox.isIntact()))) / AUDITS
    },
  },
] satisfies BenchCase[]
