// Trying a user's plugin: against baselines, on edge cases, and on the instances where it loses.
import { join } from 'node:path'
import type { ParamValues } from '../api'
import { notesFigures } from '../analysis/charts'
import { changedParams } from '../base/params'
import type { Role } from '../data/input-schema'
import { tablesOfRows } from '../data/rows'
import { findModel } from '../models/registry'
import { type CheckReport, runCheck } from '../studio/check'
import { findLoss, type LossReport, type LossSearch } from '../studio/losses'
import type { SampleRows } from '../studio/sample'
import { PluginTester, type TestOptions } from '../studio/tester'
import { type Entrant, runTrial, type Trial, type TrialOptions } from '../studio/trial'
import { inputFileName, ROLES, saveRows } from './inputs'
import type * as Public from './public-types'
import type { Workbench } from './workbench'

export { ganttLines, graphLines } from '../display/graph-text'
export { DEFAULT_TRIES } from '../studio/losses'
export { DEFAULT_STUDIO_SECONDS } from '../studio/tester'
export type { LossSearch, SampleRows, TestOptions }

export interface DrawnTrial extends Omit<Trial, 'entrants'> {
  entrants: (Omit<Entrant, 'notes'> & { log: string[]; figures: ReturnType<typeof notesFigures> })[]
}

/** Ranks the plugin among baselines on one small instance, and draws what each of them noted. */
export async function tryPlugin(
  workbench: Workbench,
  options: TestOptions & TrialOptions & { theme: Parameters<typeof notesFigures>[1] },
): Promise<DrawnTrial> {
  const trial = await runTrial(await PluginTester.open(workbench, options), options)
  const entrants = trial.entrants.map(({ notes, ...entrant }) => ({
    ...entrant,
    log: notes?.log ?? [],
    figures: notes ? notesFigures(notes, options.theme) : [],
  }))
  return { ...trial, entrants }
}

export async function checkPlugin(workbench: Workbench, options: TestOptions): Promise<CheckReport> {
  return runCheck(await PluginTester.open(workbench, options))
}

export async function findPluginLoss(workbench: Workbench, options: TestOptions & LossSearch): Promise<LossReport> {
  return findLoss(await PluginTester.open(workbench, options), options)
}

/** What `schedlab plugin loses --format json` prints. */
export function lossForScripts({ metric, loss, ...report }: LossReport): Public.LossReport {
  const found = loss && {
    percent: loss.percent,
    values: loss.values,
    firstDifference: loss.divergence?.description ?? null,
    instance: loss.instance,
  }
  return { ...report, metric: metric.key, loss: found ?? null }
}

/** The tables of an instance that a check or a search found, for display. */
export function instanceTables(model: string, instance: SampleRows): ReturnType<typeof tablesOfRows> {
  return ROLES.flatMap((role) => tablesOfRows(findModel(model)[role], instance[role] ?? {}))
}

/** Writes its workload and fleet into a folder. Gives their files, and the settings that are not at their defaults. */
export function saveInstance(
  model: string,
  instance: SampleRows,
  folder: string,
): { files: { role: Role; path: string }[]; settings: ParamValues } {
  const files = ROLES.flatMap((role) => {
    if (!instance[role]) return []
    const path = join(folder, inputFileName({ model, role }, role))
    saveRows(path, { model, role }, instance[role])
    return [{ role, path }]
  })
  return { files, settings: changedParams(findModel(model).settings, instance.settings) }
}
