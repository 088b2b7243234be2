import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { EXAMPLES } from '../../datasets/catalogue'
import { readJson } from '../io/json'
import { sum } from '../base/arrays'
import { InputError } from '../base/errors'
import { unknownName } from '../base/suggest'
import { absoluteFrom, relativeTo } from '../experiment/paths'
import { runCount } from '../experiment/plan'
import { saveFile } from './files'
import { type ExperimentSpec, parseExperiment } from '../experiment/spec'
import type { Workbench } from './workbench'

export { runCount }

export interface LoadedExperiment {
  spec: ExperimentSpec
  /** What its paths are relative to. */
  directory: string
}

/** Reads an experiment file, the bundled example of that id, or the value of such a file. */
export function loadExperiment(reference: string | object): LoadedExperiment {
  if (typeof reference !== 'string') return { spec: parseExperiment(reference), directory: process.cwd() }
  const example = existsSync(reference) ? undefined : EXAMPLES.get(reference)
  if (example) return { spec: parseExperiment(example, reference), directory: process.cwd() }
  if (!existsSync(reference) && !/[./\\]/.test(reference)) {
    throw new InputError(unknownName('file or example', reference, [...EXAMPLES.keys()]))
  }
  if (reference.endsWith('.schedlab'))
    throw new InputError({
      file: reference,
      message: "this is an archive, not an experiment's file; extend resumes it",
    })
  return { spec: parseExperiment(readJson(reference), reference), directory: dirname(resolve(reference)) }
}

/** For editing: its paths are absolute. */
export function readExperimentFile(reference: string): ExperimentSpec {
  const { spec, directory } = loadExperiment(reference)
  return absoluteFrom(directory, spec)
}

/** Writes the JSON that `run` takes, with its absolute paths made relative to that file. Gives `path`. */
export function saveExperimentFile(path: string, spec: ExperimentSpec): string {
  return saveFile(path, `${JSON.stringify(relativeTo(dirname(path), spec), null, 2)}\n`)
}

export interface ExperimentSize {
  runs: number
  scenarios: number
  schedulers: number
  /** The most that its races may spend. */
  tuningRuns: number
  warnings: string[]
}

/** Fails with all that is wrong with the experiment. */
export async function checkExperiment(workbench: Workbench, spec: ExperimentSpec): Promise<ExperimentSize> {
  const plan = await workbench.plan(spec)
  return {
    runs: runCount(plan),
    scenarios: plan.scenarios.length,
    schedulers: plan.schedulers.length,
    tuningRuns: sum(plan.schedulers.map(({ tuning }) => tuning?.runs ?? 0)),
    warnings: plan.warnings,
  }
}
