import type { MappingProblem } from './types'

/**
 * A knock-out tournament for the least load among VMs of one speed. The final is node 1, node `n` is decided between
 * `2n` and `2n + 1`, and the VMs enter in their order, so ties go to the lowest. A place without a VM holds -1.
 */
class Tournament {
  readonly speed: number
  readonly vms: number[]
  readonly loads: number[]
  readonly firstLeaf: number

  constructor(speed: number, entrants: readonly number[], loads: readonly number[]) {
    this.speed = speed
    this.firstLeaf = 1 << (32 - Math.clz32(entrants.length - 1))
    this.vms = new Array<number>(2 * this.firstLeaf).fill(-1)
    this.loads = new Array<number>(2 * this.firstLeaf).fill(Infinity)
    for (let place = 0; place < entrants.length; place++) {
      this.vms[this.firstLeaf + place] = entrants[place]
      this.loads[this.firstLeaf + place] = loads[entrants[place]]
    }
    for (let node = this.firstLeaf - 1; node >= 1; node--) this.#decide(node)
  }

  setLoad(leaf: number, load: number): void {
    this.loads[leaf] = load
    for (let node = leaf >> 1; node >= 1; node >>= 1) this.#decide(node)
  }

  /** The node of the best VM that the one at `leaf` has met on its way to the final; 0 if there is none. */
  bestRival(leaf: number): number {
    const { vms, loads } = this
    let best = 0
    for (let node = leaf; node > 1; node >>= 1) {
      const rival = node ^ 1
      if (loads[rival] < loads[best] || (loads[rival] === loads[best] && vms[rival] < vms[best])) best = rival
    }
    return best
  }

  #decide(node: number): void {
    const { vms, loads } = this
    // Arithmetic, because the processor cannot predict a branch here.
    const winner = 2 * node + +(loads[2 * node + 1] < loads[2 * node])
    vms[node] = vms[winner]
    loads[node] = loads[winner]
  }
}

/** The VMs of a uniform problem, grouped by speed. Only the least loaded of a group can finish a task first. */
export class SpeedClasses {
  readonly #classes: Tournament[] = []
  readonly #classOfVm: Tournament[]
  readonly #leafOfVm: number[]

  constructor(problem: MappingProblem, loads: readonly number[]) {
    this.#classOfVm = new Array<Tournament>(loads.length)
    this.#leafOfVm = new Array<number>(loads.length)
    const vmsBySpeed = new Map<number, number[]>()
    for (let vm = 0; vm < loads.length; vm++) {
      const speed = problem.speed(vm)
      if (!vmsBySpeed.get(speed)?.push(vm)) vmsBySpeed.set(speed, [vm])
    }
    for (const [speed, vms] of vmsBySpeed) {
      const tournament = new Tournament(speed, vms, loads)
      this.#classes.push(tournament)
      for (let place = 0; place < vms.length; place++) {
        this.#classOfVm[vms[place]] = tournament
        this.#leafOfVm[vms[place]] = tournament.firstLeaf + place
      }
    }
  }

  setLoad(vm: number, load: number): void {
    this.#classOfVm[vm].setLoad(this.#leafOfVm[vm], load)
  }

  bestVm(lengthMI: number, exceptVm: number): number {
    const classes = this.#classes
    let best = -1
    let bestFinish = Infinity
    for (let index = 0; index < classes.length; index++) {
      const { speed, vms, loads } = classes[index]
      const node = vms[1] === exceptVm ? classes[index].bestRival(this.#leafOfVm[exceptVm]) : 1
      const vm = vms[node]
      if (vm < 0) continue
      const finish = (loads[node] + lengthMI) / speed
      if (finish < bestFinish || (finish === bestFinish && vm < best) || best < 0) {
        best = vm
        bestFinish = finish
      }
    }
    return best
  }
}
