import { countOf } from '../base/format'
import type { SchedulerCase } from '../experiment/plan'
import { hitLimit, type RunResult, type RunStatus, type SourceLocation } from '../runtime/protocol'
import { edgeCases } from './edge-cases'
import { describeGrowth, growthExponent, type GrowthPoint } from './growth'
import type { PluginTester } from './tester'
import { editable, type Sample, sampleRows, type SampleRows } from './sample'
import { plainestValues, shrink } from './shrink'
import { startersOf } from './starters'

export interface CheckStep {
  name: string
  status: 'passed' | 'failed' | 'skipped'
  detail: string
}

export interface CheckFailure {
  /** The name of the step that found it. */
  step: string
  status: RunStatus
  reason: string
  location?: SourceLocation
  log: string[]
  /** The smallest instance found that fails in the same way. */
  instance: SampleRows
}

export interface CheckReport {
  scheduler: string
  model: string
  passed: boolean
  steps: CheckStep[]
  /** The first failed run. */
  failure?: CheckFailure
  growth: { points: GrowthPoint[]; exponent: number | null }
}

interface Failed {
  step: string
  sample: Sample
  result: RunResult
}

const SEEDS = [1, 2, 3, 4, 5]
/** Larger sizes are left out once a run takes this long. */
const LONG_RUN_MS = 300
/** Shrinking an endless loop waits for this limit at every step. */
const SHRINK_TIMEOUT_SECONDS = 0.25

/** Equal for two failures of one cause, so that shrinking keeps to it. A broken rule is known by its first words. */
function faultOf({ status, reason = '', location }: RunResult): string {
  const words = status === 'invalid' ? reason.match(/[a-z]{4}/gi)?.slice(0, 2) : undefined
  return JSON.stringify([status, location, words])
}

async function explain(
  tester: PluginTester,
  reference: SchedulerCase,
  { step, sample, result }: Failed,
): Promise<CheckFailure> {
  const limits = result.status === 'timeout' ? { ...tester.limits, seconds: SHRINK_TIMEOUT_SECONDS } : tester.limits
  let latest = result
  const smallest = await shrink(tester.model, sample, plainestValues, async (candidate) => {
    if ((await tester.run(reference, candidate))?.status !== 'ok') return false
    const tried = await tester.run(tester.plugin, candidate, limits)
    if (!tried || faultOf(tried) !== faultOf(result)) return false
    latest = tried
    return true
  })
  const { status, reason = '', location, notes } = latest
  return { step, status, reason, location, log: notes?.log ?? [], instance: sampleRows(tester.model, smallest) }
}

/** The samples of each step. An edge case that the model's own baseline cannot solve proves nothing, and is left out. */
async function validitySteps(tester: PluginTester, reference: SchedulerCase): Promise<Map<string, Sample[]>> {
  const edges = new Map<string, Sample[]>()
  const seeded: Sample[] = []
  for (const starter of await tester.suitable(startersOf(tester.model).trials)) {
    const samples = (await tester.samples(starter, SEEDS)).map((sample) => editable(tester.model, sample))
    seeded.push(...samples.filter((sample) => !tester.unmetNeed(tester.plugin, sample)))
    for (const { name, candidates } of edgeCases(tester.model, samples[0])) {
      for (const candidate of candidates) {
        if (tester.unmetNeed(tester.plugin, candidate) || (await tester.run(reference, candidate))?.status !== 'ok')
          continue
        edges.set(name, [...(edges.get(name) ?? []), candidate])
        break
      }
    }
  }
  return new Map([['Seeded instances', seeded], ...edges])
}

async function checkDeterminism(
  tester: PluginTester,
  samples: Sample[],
  first: Map<Sample, RunResult>,
): Promise<Omit<CheckStep, 'name'>> {
  for (const sample of samples.toReversed()) {
    const again = await tester.run(tester.plugin, sample)
    if (!again?.replayable) return { status: 'failed', detail: 'its budget is wall-clock time; set `seconds` to 0' }
    if (again.hash !== first.get(sample)?.hash) return { status: 'failed', detail: 'one seed gave two schedules' }
  }
  const usesRandom = [...first.values()].some(({ usedRandom }) => usedRandom)
  return {
    status: 'passed',
    detail: usesRandom ? 'the same seed gives the same schedule' : 'it draws no random numbers',
  }
}

async function measureGrowth(tester: PluginTester, step: string): Promise<{ points: GrowthPoint[]; failed?: Failed }> {
  const points: GrowthPoint[] = []
  const [starter] = await tester.fitting(startersOf(tester.model).growth)
  for (const make of starter ? await tester.makers(starter) : []) {
    const sample = make(1)
    const result = await tester.run(tester.plugin, sample)
    if (!result || result.status === 'timeout') break
    if (result.status !== 'ok') return { points, failed: { step, sample: editable(tester.model, sample), result } }
    const isLong = result.elapsedMs > LONG_RUN_MS
    const again = isLong ? result : await tester.run(tester.plugin, sample)
    points.push({
      size: sample.workload.rowCount,
      milliseconds: Math.min(result.schedulerMs, again?.schedulerMs ?? Infinity),
    })
    if (isLong && points.length > 1) break
  }
  return { points }
}

/** Valid outcomes on seeded instances and edge cases, determinism, and how its time grows. */
export async function runCheck(tester: PluginTester): Promise<CheckReport> {
  const reference = await tester.rival()
  const steps: CheckStep[] = []
  const results = new Map<Sample, RunResult>()
  let failed: Failed | undefined
  const skip = (name: string): number => steps.push({ name, status: 'skipped', detail: 'mend the failure first' })

  const samplesByStep = await validitySteps(tester, reference)
  for (const [name, samples] of samplesByStep) {
    // Waiting for the same limit again and again would tell nothing new.
    if (failed && hitLimit(failed.result.status)) {
      skip(name)
      continue
    }
    const step: CheckStep = { name, status: 'passed', detail: countOf(samples.length, 'valid schedule') }
    for (const sample of samples) {
      const result = (await tester.run(tester.plugin, sample)) as RunResult
      results.set(sample, result)
      if (result.status === 'ok') continue
      failed ??= { step: name, sample, result }
      Object.assign(step, { status: 'failed', detail: result.reason })
      break
    }
    steps.push(step)
  }

  let points: GrowthPoint[] = []
  if (failed) ['Determinism', 'Growth of time'].forEach(skip)
  else {
    steps.push({
      name: 'Determinism',
      ...(await checkDeterminism(tester, [...results.keys()].slice(0, SEEDS.length), results)),
    })
    const name = 'Growth of time'
    ;({ points, failed } = await measureGrowth(tester, name))
    const detail = failed?.result.reason ?? describeGrowth(points, tester.model.workload.noun)
    steps.push({ name, status: failed ? 'failed' : points.length > 0 ? 'passed' : 'skipped', detail })
  }
  return {
    scheduler: tester.plugin.label,
    model: tester.model.id,
    passed: steps.every(({ status }) => status !== 'failed'),
    steps,
    failure: failed && (await explain(tester, reference, failed)),
    growth: { points, exponent: growthExponent(points) },
  }
}
