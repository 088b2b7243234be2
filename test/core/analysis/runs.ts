import type { ArchiveReader, RunRecord } from '../../../core/archive/reader'
import { Run } from '../../../core/archive/run'
import type { RunColumns } from '../../../core/archive/run-columns'
import { findModel } from '../../../core/models/registry'
import { RUN_STATUSES } from '../../../core/runtime/protocol'

export const model = findModel('mapping')
export const [makespan] = model.metrics

/** A scheduler's runs with these makespans, one for each repetition and by default each on an instance of its own. */
export function runsOf(variant: string, values: number[], rest: Partial<RunRecord> = {}): RunRecord[] {
  const scenario = rest.scenario ?? 'scenario'
  return values.map(
    (value, repetition) =>
      ({
        id: `${scenario}/${variant}/${repetition}`,
        scheduler: variant,
        variant,
        params: {},
        scenario,
        repetition,
        seed: 1000 * scenario.length + repetition,
        status: 'ok',
        reason: null,
        metrics: { makespan: value, arur: 1 / value },
        bounds: {},
        gapPercent: null,
        problemHash: `${scenario}/${repetition}`,
        schedulerMs: 1,
        usedRandom: false,
        replayable: true,
        ...rest,
      }) as RunRecord,
  )
}

const valuedKeys = (records: RunRecord[]) =>
  new Set(records.flatMap(({ metrics }) => Object.keys(metrics).filter((key) => metrics[key] !== null)))

/** The records as an analysis gets them, without an archive behind them. */
export function asRuns(records: RunRecord[], modelId = 'mapping'): Run[] {
  const hashes = records.map((one) => one.problemHash)
  const valuesOf = (key: string) => records.map(({ status, metrics }) => (status === 'ok' ? metrics[key] : null) ?? NaN)
  const columns = {
    model: findModel(modelId),
    seeds: records.map((one) => one.seed),
    statuses: records.map((one) => RUN_STATUSES.indexOf(one.status)),
    problems: hashes.map((hash) => hashes.indexOf(hash)),
    schedulerMs: records.map((one) => one.schedulerMs),
    evaluations: records.map((one) => one.evaluations),
    usedRandom: records.map((one) => Number(one.usedRandom)),
    replayable: records.map((one) => Number(one.replayable)),
    bounds: records.map((one) => one.bounds),
    stateHashes: records.map((one) => one.stateHash),
    fronts: records.map((one) => one.front),
    metrics: Object.fromEntries([...valuedKeys(records)].map((key) => [key, valuesOf(key)])),
    schedulerAt: (at: number) => records[at],
    scenarioAt: (at: number) => ({ label: records[at].scenario }),
    repetitionAt: (at: number) => records[at].repetition,
    cell: (at: number, name: keyof RunRecord) => records[at][name],
    recordAt: (at: number) => records[at],
  }
  return records.map((_, at) => new Run(columns as unknown as RunColumns, at))
}

/** As much of an archive as an analysis reads. Its workloads are generated, with 1,000 rows each. */
export function archiveOf(runs: RunRecord[], modelId = 'mapping', unrunScenarios: string[] = []): ArchiveReader {
  const labels = [...new Set(runs.map((run) => run.scenario)), ...unrunScenarios]
  const plugin = { manifest: { aliases: [] }, source: {} }
  const plan = {
    spec: { model: modelId },
    scenarios: labels.map((label) => ({
      label,
      axes: [],
      settings: {},
      workload: { name: label, identity: label, generator: label, axes: [] },
    })),
    schedulers: [
      ...new Map(runs.map(({ variant, params }) => [variant, { variant, label: variant, params, plugin }])).values(),
    ],
  }
  const all = asRuns(runs, modelId)
  const storedRun = () => ({ workload: { rowCount: 1000 } })
  return {
    model: findModel(modelId),
    plan,
    partialKeys: [],
    allRuns: () => all,
    valuedKeys: valuedKeys(runs),
    storedRun,
  } as unknown as ArchiveReader
}

export const series = (count: number, valueAt: (index: number) => number) =>
  Array.from({ length: count }, (_, index) => valueAt(index))
