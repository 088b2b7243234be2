import { dualWeights, type MappingProblem, PlanBuilder, sortedIndices } from 'schedlab/plugin'

/** The first plan uses only VMs on which a task costs at most this multiple of its least. */
const NEAR_TIE = 1.02
/** About this many tasks for each VM have to leave their cheapest VM in a good plan. */
const STRAYS_PER_VM = 4
/** A VM whose backlog alone sets the makespan takes nearly all the weight, and the rest then say nothing. */
const ALL_THE_WEIGHT = 0.999

function usefulWeights(problem: MappingProblem): Float64Array {
  const weights = dualWeights(problem)
  return weights.some((weight) => weight > ALL_THE_WEIGHT) ? dualWeights({ ...problem, backlog: () => 0 }) : weights
}

/** The relaxation's view of a problem: a task's cost on a VM is its time there multiplied by the VM's weight. */
export class Prices {
  readonly problem: MappingProblem
  readonly weights: Float64Array
  readonly leastCosts: Float64Array
  /** The mean of the VMs' finish times, by weight, if every task paid its least. */
  readonly leastTotal: number
  /** No makespan is below this. */
  readonly bound: number

  constructor(problem: MappingProblem) {
    this.problem = problem
    this.weights = usefulWeights(problem)
    const distinctCosts = problem.kind === 'uniform' ? 1 : problem.vmCount
    this.leastCosts = new Float64Array(problem.taskCount).map((_, task) => {
      let least = Infinity
      for (let vm = 0; vm < distinctCosts; vm++) least = Math.min(least, this.cost(task, vm))
      return least
    })
    const backlogCost = this.weights.reduce((sum, weight, vm) => sum + weight * this.backlogSeconds(vm), 0)
    this.leastTotal = this.leastCosts.reduce((sum, cost) => sum + cost, backlogCost)
    const empty = new PlanBuilder(problem)
    const latestBacklog = this.weights.reduce((latest, _, vm) => Math.max(latest, empty.readyTime(vm)), 0)
    this.bound = this.leastCosts.reduce(
      (latest, _, task) => Math.max(latest, empty.completionTime(task, empty.bestVm(task))),
      Math.max(this.leastTotal, latestBacklog),
    )
  }

  cost(task: number, vm: number): number {
    return this.weights[vm] * this.problem.executionTime(task, vm)
  }

  backlogSeconds(vm: number): number {
    return this.problem.backlog(vm) / this.problem.speed(vm)
  }

  /** When each VM ends under this plan. */
  finishSeconds(plan: Int32Array): Float64Array {
    const seconds = this.weights.map((_, vm) => this.backlogSeconds(vm))
    plan.forEach((vm, task) => (seconds[vm] += this.problem.executionTime(task, vm)))
    return seconds
  }

  /**
   * About what it costs, for each VM, to level the VMs with whole tasks: the geometric mean of a task's cost and of
   * what the tasks that care least lose on their second-cheapest VM.
   */
  grain(): number {
    const { kind, taskCount, vmCount } = this.problem
    if (kind === 'uniform') return 0
    const regrets = this.leastCosts.map((least, task) => {
      let second = Infinity
      for (let vm = 0, leastSeen = 0; vm < vmCount; vm++) {
        const cost = this.cost(task, vm)
        if (cost > least || leastSeen++ > 0) second = Math.min(second, cost)
      }
      return second - least
    })
    const regret = regrets.sort()[Math.min(STRAYS_PER_VM * vmCount, taskCount >> 1)]
    return Math.sqrt((regret * this.leastTotal) / taskCount)
  }

  /** The dearest task first, each on the VM that finishes it first among its cheapest. Uniform VMs make this Max-Min. */
  firstPlan(): Int32Array {
    const builder = new PlanBuilder(this.problem)
    for (const task of sortedIndices(this.leastCosts, 'descending')) {
      builder.assign(
        task,
        this.problem.kind === 'uniform' ? builder.bestVm(task) : this.#earliestCheapVm(builder, task),
      )
    }
    return builder.plan().assignment
  }

  #earliestCheapVm(builder: PlanBuilder, task: number): number {
    let best = -1
    for (let vm = 0; vm < this.problem.vmCount; vm++) {
      if (this.cost(task, vm) > NEAR_TIE * this.leastCosts[task]) continue
      if (best < 0 || builder.completionTime(task, vm) < builder.completionTime(task, best)) best = vm
    }
    return best
  }
}
