import type { Random } from 'schedlab/plugin'
import type { Prices } from './prices'

/** A VM is an option if the task costs at most this many temperatures more there than its least. */
const REACH = 9
/** Each option needs a table, so a large problem offers only its cheapest moves. */
const MAX_MOVES = 2000
/** Sizes are blurred by up to this share, so that no two beams take the tasks in one order. */
const ORDER_BLUR = 0.3

export interface Option {
  readonly vm: number
  readonly cost: number
  /** Its share among the task's options, by their costs alone. */
  readonly chance: number
}

/** A task that may move. Its first option is the VM that it is on. */
export interface Choice {
  readonly task: number
  readonly options: readonly Option[]
}

/** The tasks that could leave their VM cheaply. The largest come first, so that the small ones fill what they leave. */
export function listChoices(prices: Prices, plan: Int32Array, temperature: number, random: Random): Choice[] {
  const extra = (task: number, vm: number): number => (prices.cost(task, vm) - prices.leastCosts[task]) / temperature
  const moves: { task: number; vm: number; extra: number }[] = []
  plan.forEach((home, task) => {
    for (let vm = 0; vm < prices.problem.vmCount; vm++) {
      if (vm !== home && extra(task, vm) <= REACH) moves.push({ task, vm, extra: extra(task, vm) })
    }
  })
  const vmsByTask = new Map<number, number[]>()
  for (const { task, vm } of moves.sort((a, b) => a.extra - b.extra).slice(0, MAX_MOVES)) {
    vmsByTask.set(task, [...(vmsByTask.get(task) ?? [plan[task]]), vm])
  }
  const choices = Array.from(vmsByTask, ([task, vms]) => {
    const odds = vms.map((vm) => Math.exp(-extra(task, vm)))
    const total = odds.reduce((sum, each) => sum + each)
    const options = vms.map((vm, index) => ({ vm, cost: prices.cost(task, vm), chance: odds[index] / total }))
    return { task, options, size: prices.leastCosts[task] * (1 + ORDER_BLUR * random()) }
  })
  return choices.sort((a, b) => b.size - a.size)
}
