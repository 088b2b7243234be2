// The package's entry for scripts: one function for each command. Each gives what its `--format json` prints.
import { availableParallelism } from 'node:os'
import * as basics from '../app/basics'
import * as catalogue from '../app/catalogue'
import * as comparing from '../app/compare'
import * as duplicate from '../app/duplicate'
import * as exporting from '../app/export'
import * as extending from '../app/extend'
import { inspectFile } from '../app/inspect'
import * as merging from '../app/merge'
import * as papers from '../app/papers'
import { saveRecords } from '../app/records'
import * as running from '../app/run'
import { solveOne } from '../app/solve'
import { storedRuns } from '../app/stored-runs'
import * as studio from '../app/studio'
import { createPlugin } from '../app/studio-files'
import * as verifying from '../app/verify'
import * as why from '../app/why'
import { type Workbench, withWorkbench } from '../app/workbench'
import type * as Types from '../app/public-types.js'

export type * from '../app/public-types.js'

/** What every function rejects with on bad input. */
export const InputError: new (message: string) => InputError = basics.InputError
export type InputError = Types.InputError

function using<Value>(options: Types.Options, work: (workbench: Workbench) => Promise<Value>): Promise<Value> {
  return withWorkbench({ onWarning: console.warn, ...options }, work)
}

/** One run, stored nowhere. */
export function solve(request: Types.SolveRequest): Promise<Types.Solution> {
  return using({ ...request, jobs: 1 }, async (workbench) =>
    (await solveOne(workbench, request, request.signal)).report(),
  )
}

/**
 * Runs or resumes an experiment: the path of its JSON, a bundled example's id, or the JSON's value, whose paths are
 * then relative to the working directory. Bad input rejects with an `InputError`; a failed run does not.
 */
export function run(
  experiment: string | Types.Experiment | object,
  options: Types.RunOptions = {},
): Promise<Types.Results> {
  return using(options, async (workbench) =>
    storedRuns(workbench, (await running.run(workbench, experiment, options)).path),
  )
}

/** Reads an archive's runs. None of its code is run. */
export function read(archive: string): Promise<Types.Results> {
  return using({}, (workbench) => storedRuns(workbench, archive))
}

/** Replays a run. It says what decided the result or where the run failed, unless the options ask something else. */
export function explain(
  source: Types.RunSource,
  options: Types.ExplainOptions & Types.Options = {},
): Promise<Types.Explanation> {
  return using({ ...source, ...options, jobs: 1 }, (workbench) => why.explain(workbench, source, options))
}

/** Adds rivals or repetitions to an archive, and carries out all that it lacks. */
export function extend(archive: string, options: Types.ExtendOptions = {}): Promise<Types.Results> {
  return using(options, async (workbench) =>
    storedRuns(workbench, (await extending.extend(workbench, archive, options)).path),
  )
}

/** Joins the shards of an experiment into one archive. */
export function merge(shards: string[], { out }: { out: string }): Promise<Types.Results> {
  return using({}, async (workbench) => storedRuns(workbench, await merging.merge(workbench, shards, out)))
}

/** An archive's statistics and verdict. With `equalTime`, its searches also run again with equal time each. */
export function compare(archive: string, options: Types.CompareOptions = {}): Promise<Types.Comparison> {
  return using(options, (workbench) => comparing.compareAsAsked(workbench, archive, options))
}

/** The charts and tables that `exportFile` can save. */
export function listExports(archive: string, options: Types.ExportSource = {}): Promise<Types.Exportable[]> {
  return using({}, (workbench) => exporting.listExports(workbench, archive, options))
}

/** Saves a chart, a table or a run's schedule in the format that the extension of `out` names. */
export function exportFile(archive: string, options: Types.ExportOptions): Promise<{ file: string }> {
  return using(options, async (workbench) => ({ file: await exporting.saveExport(workbench, archive, options) }))
}

// `schedlab.export(…)` matches the command, but a reserved word cannot be imported by itself.
export { exportFile as export }

/** Saves one row for each task, job or VM of each run, as CSV, Parquet or SQLite by the extension of `out`. */
export function records(archive: string, options: Types.RecordsOptions): Promise<Types.SavedRecords> {
  return using(options, (workbench) => saveRecords(workbench, archive, options))
}

/** Saves the results as one HTML page. */
export function report(archive: string, options: Types.Question & { out: string }): Promise<{ file: string }> {
  return using({}, async (workbench) => ({ file: await exporting.saveReport(workbench, archive, options) }))
}

/** Replays an archive from its own inputs and plugins, confined, and compares every run. */
export function verify(archive: string, options: Types.WorkOptions = {}): Promise<Types.Verification> {
  return using(options, (workbench) => verifying.verify(workbench, archive, options))
}

/** Writes an archive's experiment, plugins and inputs into a new folder. None of its code is run. */
export function extract(archive: string, { out }: { out: string }): Promise<{ experiment: string; files: string[] }> {
  return using({}, (workbench) => duplicate.extract(workbench, archive, out))
}

/** Runs a paper's experiments, and judges each of its claims. */
export function reproduce(paper: string, options: Types.ReproduceOptions = {}): Promise<Types.PaperReport> {
  const choice = { paper, dataFolder: options.data, isQuick: options.quick ?? false }
  return using(options, (workbench) => papers.reproduce(workbench, choice, options))
}

/** What a workload or fleet file holds. */
export function inspect(file: string, options: Types.InspectOptions = {}): Promise<Types.Inspection> {
  return inspectFile(file, options)
}

/** What is bundled, or what is in the workspace. */
export function list(kind: Types.ListKind, options: Types.Options & { model?: string } = {}): Promise<Types.Listed[]> {
  return using(options, (workbench) => catalogue.list(workbench, kind, options.model))
}

/** Starts a plugin from a template or a fork, in the folder `out` or else in the workspace. */
export function newPlugin(id: string, options: Types.NewPluginOptions): Promise<{ file: string }> {
  return using(options, async (workbench) => ({ file: await createPlugin(workbench, { ...options, id }, options.out) }))
}

/** Tries a plugin on edge cases, for determinism and for how its time grows. */
export function checkPlugin(file: string, options: Types.PluginOptions = {}): Promise<Types.PluginCheck> {
  return using(options, (workbench) => studio.checkPlugin(workbench, { ...options, file }))
}

/** Searches for a small instance on which a plugin loses to a rival. */
export function findLoss(file: string, options: Types.LossOptions = {}): Promise<Types.LossReport> {
  return using(options, async (workbench) =>
    studio.lossForScripts(await studio.findPluginLoss(workbench, { ...options, file })),
  )
}

/** Carries out runs from a queue until `signal` aborts. */
export function worker(options: Types.WorkerOptions): Promise<void> {
  const { jobs = availableParallelism(), lockSeconds = 30, onStatus = console.warn } = options
  return using({ jobs }, async (workbench) =>
    (await import('../app/worker')).serve(workbench, { ...options, jobs, lockSeconds, onStatus }),
  )
}
