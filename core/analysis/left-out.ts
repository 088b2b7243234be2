// The work that a comparison does not cover: what the runs left undone, and what never got into the workload.
import type { ArchiveReader, Run } from '../archive/reader'
import { getOrAdd, groupBy, mean, sum } from '../base/arrays'
import { countOf, formatNumber } from '../base/format'
import type { Scenario } from '../experiment/plan'
import type { MetricSpec } from '../models/model'
import type { NameOf } from './looks'
import type { Standing } from './ranking'
import { joined, named, roughly } from './words'

/** Past this, schedulers that choose what to leave out have solved different problems, and none of them wins. */
const MAX_CHOSEN_PERCENT = 10

export interface LeftOut {
  /** The mean, over a scheduler's runs, of the share of the workload that they left undone. */
  percentOf(variant: string): number
  /** Even the scheduler that does the most has left out too much to be called the winner. */
  isTooMuch: boolean
  /** Whole sentences, for the verdict. */
  remarks: string[]
}

function droppedFromWorkloads(scenarios: Scenario[]): string[] {
  const excerpts = [...new Map(scenarios.map(({ workload }) => [workload.identity, workload.excerpt])).values()]
  const dropped = excerpts.flatMap((excerpt) => excerpt?.dropped ?? [])
  const count = sum(dropped.map((one) => one.count))
  if (count === 0) return []
  const total = sum(excerpts.map((excerpt) => (excerpt ? excerpt.lastRecord - excerpt.firstRecord + 1 : 0)))
  const reasons = named([...new Set(dropped.map(({ reason }) => reason))])
  const subject = excerpts.length > 1 ? 'The workloads leave' : 'The workload leaves'
  return [
    `${subject} out ${formatNumber(count)} of ${countOf(total, 'job')} (${roughly((100 * count) / total)}%) as ${reasons}`,
  ]
}

export function leftOutOf(
  archive: ArchiveReader,
  metrics: readonly MetricSpec[],
  scenarios: Scenario[],
  standings: Standing[],
  nameOf: NameOf,
): LeftOut {
  const counts = metrics.flatMap(({ key, leftOut }) => (leftOut ? [{ key, ...leftOut }] : []))
  const datasets = new Map(scenarios.map(({ label, workload }) => [label, workload.dataset]))
  const sizes = new Map<number, number>()
  const sizeOf = (run: Run): number =>
    getOrAdd(sizes, run.problem, () => (datasets.get(run.scenario) ?? archive.storedRun(run.id).workload).rowCount)
  function percentIn({ runs }: Standing, kinds = counts): number {
    if (kinds.length === 0) return 0
    const undone = runs.map((run) => sum(kinds.map(({ key }) => run.metric(key) ?? 0)))
    return 100 * mean(undone.map((count, at) => count && count / sizeOf(runs[at])))
  }
  /** `927 of 1,052 VMs (88.1%) as unplaced`; over runs that differ, only the share. */
  function amountOf(standing: Standing): string {
    const kinds = counts.filter(({ key }) => standing.metrics[key])
    const { runs } = standing
    return joined(
      kinds.map((kind) => {
        const [count, share] = [runs[0].metric(kind.key), `${roughly(percentIn(standing, [kind]))}%`]
        const isSteady = runs.every((run) => run.metric(kind.key) === count && sizeOf(run) === sizeOf(runs[0]))
        return isSteady
          ? `${formatNumber(count)} of ${countOf(sizeOf(runs[0]), kind.noun)} (${share}) as ${kind.reason}`
          : `${share} of the ${kind.noun}s as ${kind.reason}`
      }),
    )
  }

  const sound = standings.filter(({ failures }) => failures.length === 0)
  const [full, short] = [false, true].map((flag) => sound.filter(({ doesLess }) => doesLess === flag))
  const remarks: string[] = []
  for (const [amount, own] of groupBy(full, amountOf)) {
    if (!amount) continue
    const who =
      own.length > 1 && own.length === sound.length ? 'Every scheduler' : named(own.map((one) => nameOf(one.variant)))
    remarks.push(`${who} ${own.length > 1 && own.length < sound.length ? 'leave' : 'leaves'} out ${amount}`)
  }
  if (short.length > 0) {
    const worst = short.reduce((a, b) => (b.leftOut > a.leftOut ? b : a))
    const who = named(short.map(({ variant }) => nameOf(variant)))
    const amount = `${short.length > 1 ? nameOf(worst.variant) : 'it'} leaves out ${amountOf(worst)}`
    remarks.push(`${who} cannot win, having done less of the work: ${amount}`)
  }
  const chosen = counts.filter(({ isChosen }) => isChosen)
  return {
    percentOf: (variant) => percentIn(standings.find((one) => one.variant === variant) as Standing),
    isTooMuch: sound.length > 0 && sound.every((one) => percentIn(one, chosen) > MAX_CHOSEN_PERCENT),
    remarks: [...remarks, ...droppedFromWorkloads(scenarios)],
  }
}
