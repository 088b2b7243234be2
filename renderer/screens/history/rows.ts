import type { ExperimentSummary } from '../../../core/archive/workspace'
import { groupBy } from '../../../core/base/arrays'

export interface Row {
  key: string
  /** One for an experiment's row, and all members for a group's. */
  experiments: ExperimentSummary[]
  /** The name of the group that it heads or belongs to. */
  group?: string
  isHeading?: boolean
}

/** `HEFT paper` for `HEFT paper: budgets`. */
export const groupOf = ({ name }: ExperimentSummary): string | undefined => /^(.+?): ./.exec(name)?.[1]

/** A group stands where its newest member would. */
export function rowsOf(experiments: ExperimentSummary[], isOpen: (group: string) => boolean): Row[] {
  return [...groupBy(experiments, (one) => groupOf(one) ?? one.path)].flatMap(([group, members]): Row[] => {
    if (members.length === 1) return [{ key: members[0].path, experiments: members }]
    const rows = isOpen(group) ? members.map((one) => ({ key: one.path, experiments: [one], group })) : []
    return [{ key: group, experiments: members, group, isHeading: true }, ...rows]
  })
}

export interface Namesake {
  /** From 1, oldest first. */
  number: number
  earlier?: ExperimentSummary
}

/** By path, for each experiment whose name and model another has too. `experiments` has the newest first. */
export function namesakesOf(experiments: ExperimentSummary[]): Map<string, Namesake> {
  const sets = [...groupBy(experiments, ({ model, name }) => `${model} ${name}`).values()].filter(
    ({ length }) => length > 1,
  )
  return new Map(
    sets.flatMap((set) => set.map(({ path }, at) => [path, { number: set.length - at, earlier: set.at(at + 1) }])),
  )
}
