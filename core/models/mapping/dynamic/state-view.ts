import type { MappingState } from '../../../api'
import { pluginView } from '../plugin-view'
import type { Problem } from '../problem'
import type { Cloud } from './cloud'

/** The engine sets `now` and never reads it. A getter would slow every access to the object. */
export function stateView(problem: Problem, cloud: Cloud, newTasks: () => number[]): MappingState & { now: number } {
  const whole = pluginView(problem)
  const { machines, arrivalSeconds } = cloud
  const speed = (vm: number): number => machines[vm].speed
  const known = (task: number): number => {
    if (arrivalSeconds[+task] <= cloud.now) return task
    throw new RangeError(`task ${task} has not arrived or does not exist`)
  }
  return Object.seal<MappingState>({
    kind: whole.kind,
    vmCount: whole.vmCount,
    now: cloud.now,
    waiting: () => cloud.waiting.toArray(),
    newTasks,
    executionTime: (task, vm) => (machines[vm].speed > 0 ? whole.work(known(task), vm) / machines[vm].speed : Infinity),
    work: (task, vm) => whole.work(known(task), vm),
    size: (task) => whole.size(known(task)),
    arrival: (task) => arrivalSeconds[+known(task)],
    deadline: (task) => whole.deadline(known(task)),
    slaLevel: (task) => whole.slaLevel(known(task)),
    timeWeight: (task) => whole.timeWeight(known(task)),
    isVipTask: (task) => whole.isVipTask(known(task)),
    speed,
    power: whole.kind === 'uniform' ? speed : (vm) => whole.power(vm) * speed(vm),
    backlog: (vm) => machines[vm].backlog(cloud.now),
    isUp: (vm) => machines[vm].speed > 0,
    isIdle: (vm) => machines[vm].speed > 0 && !machines[vm].isRunning && !machines[vm].hasQueue,
    price: whole.price,
    idleWatts: whole.idleWatts,
    busyWatts: whole.busyWatts,
    isVipVm: whole.isVipVm,
  })
}
