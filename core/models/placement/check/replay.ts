// The checker's account of a run, from its recorded decisions alone. It uses no code of the engine's, so a fault there
// cannot hide itself here.
import { exp } from '../../../api/math'
import { type Lives, type Outcome, type Problem, SAMPLE_SECONDS } from '../problem'
import { type DemandReader, demandReader, powerReader, usedRamMb } from './inputs'
import { firstHostFault, firstPlacementFault, moveFault, type Occupancy, reservedResources, shapeFault } from './rules'

export interface Migration {
  vm: number
  from: number
  host: number
  startSeconds: number
  endSeconds: number
}

/** What the VMs ask for and get at one instant. */
class Usage {
  /** By VM. */
  readonly demandMips: Float64Array
  readonly servedMips: Float64Array
  /** By host. In `askedMips`, arriving VMs count in full. */
  readonly loadMips: Float64Array
  readonly askedMips: Float64Array

  constructor({ vmCount, hostCount }: Problem) {
    this.demandMips = new Float64Array(vmCount)
    this.servedMips = new Float64Array(vmCount)
    this.loadMips = new Float64Array(hostCount)
    this.askedMips = new Float64Array(hostCount)
  }
}

/** The VMs whose time is after 0, with the earliest last. Of equal times, the lowest row is taken first. */
function stackByTime(seconds: Float64Array = new Float64Array()): number[] {
  return [...seconds.keys()]
    .filter((vm) => seconds[vm] > 0 && seconds[vm] < Infinity)
    .sort((a, b) => seconds[b] - seconds[a] || b - a)
}

/** Walks through the intervals between events. During each, the public fields describe that interval. */
export class Replay implements Occupancy {
  readonly problem: Problem
  readonly hostOf: Int32Array
  readonly moveCount: Int32Array
  readonly residents: number[][]
  readonly arrivals: number[][]
  /** The VMs that have come and not gone. One without a host still asks and gets nothing, but CloudSim forgets it. */
  present: number[]
  /** The other hosts are off, empty and as warm as the air, and stay so until a VM is sent to them. It ascends. */
  readonly liveHosts: number[]
  /** By VM: the host that it had last, or -1. */
  readonly lastHostOf: Int32Array
  /** All that have started. */
  readonly migrations: Migration[] = []
  /** As the interval begins. */
  usage: Usage
  readonly isOn: Uint8Array
  readonly meanWatts: Float64Array
  /** As the interval ends. */
  readonly kelvin: Float64Array
  /** Why the walk ended early, if a decision broke a rule. */
  fault: string | undefined

  readonly #outcome: Outcome
  readonly #isCloudSim: boolean
  readonly #wattsOf: ReturnType<typeof powerReader>
  readonly #capacityMips: Float64Array
  readonly #vmCores: Float64Array
  readonly #readDemand: DemandReader
  readonly #resources: ReturnType<typeof reservedResources>
  readonly #toCome: number[]
  readonly #toGo: number[]
  /** Residents and arrivals together, by host. */
  readonly #vmCounts: Int32Array
  /** By host: whether its VMs have changed at this event. */
  readonly #isChanged: Uint8Array
  /** By end, then in planning order. */
  readonly #underWay: Migration[] = []

  constructor(problem: Problem, outcome: Outcome) {
    const { hostCount, vmCount, hosts, vms } = problem
    this.problem = problem
    this.present = [...vms.mips.keys()].filter((vm) => !vms.lives?.arrivalSeconds[vm])
    this.liveHosts = [...hosts.cores.keys()]
    this.lastHostOf = new Int32Array(vmCount).fill(-1)
    this.hostOf = new Int32Array(vmCount).fill(-1)
    this.moveCount = new Int32Array(vmCount)
    this.residents = Array.from({ length: hostCount }, () => [])
    this.arrivals = Array.from({ length: hostCount }, () => [])
    this.usage = new Usage(problem)
    this.isOn = new Uint8Array(hostCount)
    this.meanWatts = new Float64Array(hostCount)
    this.kelvin = new Float64Array(hostCount).fill(problem.thermal.initialKelvin)
    this.#outcome = outcome
    this.#isCloudSim = problem.rules === 'cloudsim'
    this.#wattsOf = powerReader(problem)
    this.#capacityMips = hosts.coreMips.map((mips, host) => hosts.cores[host] * mips)
    this.#vmCores = vms.cores ?? new Float64Array(vmCount).fill(1)
    this.#readDemand = demandReader(problem)
    this.#resources = reservedResources(problem)
    this.#toCome = stackByTime(vms.lives?.arrivalSeconds)
    this.#toGo = stackByTime(vms.lives?.departureSeconds)
    this.#vmCounts = new Int32Array(hostCount)
    this.#isChanged = new Uint8Array(hostCount)
  }

  /** Gives each interval's start and end. Afterwards, `isOn` and `hostOf` hold what the last event left. */
  *intervals(): Generator<[startSeconds: number, endSeconds: number]> {
    const { problem } = this
    const { initial, moveTick } = this.#outcome
    if ((this.fault = shapeFault(problem, this.#outcome) ?? firstPlacementFault(problem, initial, this.present))) return
    for (const vm of this.present) this.#rehouse(vm, initial[vm])
    if (this.#isCloudSim) this.#forgetHomeless()
    this.#readDemand(0, this.present, this.usage.demandMips)
    // CloudSim's hosts have no load until its first tick, which comes 0.1 s late.
    if (this.#isCloudSim) this.usage.demandMips.fill(0)
    const { tickSeconds: period = SAMPLE_SECONDS } = problem
    let [tickSeconds, sampleSeconds] = [period, SAMPLE_SECONDS].map((seconds) => seconds + (this.#isCloudSim ? 0.1 : 0))
    let spare = new Usage(problem)
    for (let now = 0, tick = 1; ;) {
      this.#reshare()
      const next = Math.min(tickSeconds, sampleSeconds, this.#nextChangeSeconds(), problem.horizonSeconds)
      // CloudSim counts nothing after its last event.
      if ((this.#isCloudSim ? next : now) === problem.horizonSeconds) break
      const closing = spare
      this.#readDemand(next, this.present, closing.demandMips)
      this.#charge(next - now, closing)
      yield [now, next]
      spare = this.usage
      this.usage = closing
      now = next
      this.#endMoves(now)
      if (this.#isCloudSim) this.#dropIdleVms()
      if (problem.vms.lives && now < problem.horizonSeconds && (this.fault = this.#goAndCome(now, problem.vms.lives)))
        return
      if (now === sampleSeconds) sampleSeconds += SAMPLE_SECONDS
      if (now < tickSeconds || now === problem.horizonSeconds) continue
      if ((this.fault = this.#startMoves(tick++, now))) return
      this.#listLiveHosts()
      tickSeconds += period
    }
    const unused = this.migrations.length
    if (unused < moveTick.length)
      this.fault = `move ${unused} is at tick ${moveTick[unused]}, which is out of order or outside the run`
  }

  /** The MB that the host's VMs use. One that migrates uses them on both hosts. */
  usedRamMb(host: number, seconds: number): number {
    let total = 0
    for (const vm of this.residents[host]) total += usedRamMb(this.problem, vm, seconds)
    for (const vm of this.arrivals[host]) total += usedRamMb(this.problem, vm, seconds)
    return total
  }

  /** When a move next ends, or a VM comes or goes. */
  #nextChangeSeconds(): number {
    const { lives } = this.problem.vms
    const moveSeconds = this.#underWay[0]?.endSeconds ?? Infinity
    if (!lives) return moveSeconds
    const topOf = (stack: number[], seconds: Float64Array): number =>
      stack.length > 0 ? seconds[stack[stack.length - 1]] : Infinity
    return Math.min(moveSeconds, topOf(this.#toCome, lives.arrivalSeconds), topOf(this.#toGo, lives.departureSeconds))
  }

  /** VMs leave before others arrive. Gives the reason if a new one's host breaks a rule. */
  #goAndCome(now: number, { arrivalSeconds, departureSeconds }: Lives): string | undefined {
    const { problem, residents, arrivals } = this
    const takeDue = (stack: number[], seconds: Float64Array): number[] =>
      stack.splice(stack.findLastIndex((vm) => seconds[vm] > now) + 1).reverse()
    const gone = takeDue(this.#toGo, departureSeconds)
    for (const vm of gone) this.#rehouse(vm, -1)
    if (gone.length > 0) this.present = this.present.filter((vm) => departureSeconds[vm] > now)
    const come = takeDue(this.#toCome, arrivalSeconds)
    this.#readDemand(now, come, this.usage.demandMips)
    for (const vm of come) {
      this.present.push(vm)
      const host = this.#outcome.initial[vm]
      if (host === -1) continue
      const fault = firstHostFault(problem, this.#resources, vm, host, ({ needed }) =>
        [...residents[host], ...arrivals[host]].reduce((total, held) => total + needed[held], 0),
      )
      if (fault) return `at ${now.toFixed(1)} s, ${fault}`
      this.#rehouse(vm, host)
    }
    if (come.length > 0) this.#listLiveHosts()
    return undefined
  }

  #listLiveHosts(): void {
    const { isOn, meanWatts, kelvin, liveHosts } = this
    const { ambientKelvin } = this.problem.thermal
    let count = 0
    for (let host = 0; host < kelvin.length; host++) {
      const isInUse = (this.#vmCounts[host] | this.#isChanged[host] | isOn[host]) !== 0
      if (isInUse || meanWatts[host] !== 0 || kelvin[host] !== ambientKelvin) liveHosts[count++] = host
    }
    liveHosts.length = count
  }

  /** Shares the MIPS of the hosts that have changed, and notes which hosts are on. */
  #reshare(): void {
    const { usage, isOn, liveHosts } = this
    const isChanged = this.#isChanged
    const isAlwaysOn = this.#outcome.fullPower === true && !this.#isCloudSim
    for (let at = 0; at < liveHosts.length; at++) {
      const host = liveHosts[at]
      if (isChanged[host]) this.#share(host, usage)
      const isInUse = this.#isCloudSim ? usage.loadMips[host] > 0 : this.#vmCounts[host] > 0
      isOn[host] = isInUse || isAlwaysOn ? 1 : 0
    }
    isChanged.fill(0)
  }

  /** A VM may use as many cores as it has. On most hosts, that is what each gets. */
  #share(host: number, usage: Usage): void {
    const { demandMips, servedMips } = usage
    const residents = this.residents[host]
    const coreMips = this.problem.hosts.coreMips[host]
    let wanted = 0
    let asked = 0
    let moves = this.arrivals[host].length
    for (let at = 0; at < residents.length; at++) {
      const vm = residents[at]
      const mostMips = this.#vmCores[vm] * coreMips
      wanted += servedMips[vm] = demandMips[vm] < mostMips ? demandMips[vm] : mostMips
      asked += demandMips[vm]
      moves += this.moveCount[vm]
    }
    usage.loadMips[host] = wanted
    usage.askedMips[host] = asked
    if (moves > 0 || wanted > this.#capacityMips[host]) this.#ration(host, usage)
  }

  /** While a VM migrates it keeps 90% of its share, and takes 10% on its target. If MIPS are short, all get less alike. */
  #ration(host: number, { demandMips, servedMips, loadMips, askedMips }: Usage): void {
    const residents = this.residents[host]
    const arrivals = this.arrivals[host]
    const coreMips = this.problem.hosts.coreMips[host]
    const cores = this.#vmCores
    const isCloudSim = this.#isCloudSim
    let wanted = loadMips[host]
    for (let at = 0; at < arrivals.length; at++)
      wanted += Math.min(demandMips[arrivals[at]], cores[arrivals[at]] * coreMips) * 0.1
    const isOversubscribed = wanted > this.#capacityMips[host]
    const scale = isOversubscribed ? this.#capacityMips[host] / wanted : 1
    // CloudSim rounds such a host's shares down, and works its load out again from what the VMs get.
    const roundsDown = isOversubscribed && isCloudSim
    let load = 0
    for (let at = 0; at < residents.length; at++) {
      const vm = residents[at]
      const share = servedMips[vm] * scale
      const kept = this.moveCount[vm] > 0 ? 0.9 : 1
      servedMips[vm] = roundsDown ? Math.floor(share * kept) : share * kept
      load += isCloudSim ? servedMips[vm] / kept : share
    }
    for (let at = 0; at < arrivals.length; at++) {
      const share = Math.min(demandMips[arrivals[at]], cores[arrivals[at]] * coreMips) * 0.1 * scale
      load += roundsDown ? Math.floor(share) : share
      askedMips[host] += demandMips[arrivals[at]]
    }
    loadMips[host] = load
  }

  /** Shares the MIPS at the interval's end, and works out each host's mean power and its new temperature. */
  #charge(seconds: number, closing: Usage): void {
    const { usage, isOn, meanWatts, kelvin, liveHosts } = this
    const { resistance, capacitance, ambientKelvin, heat } = this.problem.thermal
    const wattsOf = this.#wattsOf
    const vmCounts = this.#vmCounts
    const isDynamic = heat === 'dynamic'
    const { fullPower } = this.#outcome
    const decay = exp(-seconds / (resistance * capacitance))
    for (let at = 0; at < liveHosts.length; at++) {
      const host = liveHosts[at]
      if (vmCounts[host] > 0) this.#share(host, closing)
      else closing.loadMips[host] = closing.askedMips[host] = 0
      let watts = 0
      if (fullPower) watts = wattsOf(host, 1)
      else if (isOn[host]) {
        const capacity = this.#capacityMips[host]
        watts = (wattsOf(host, usage.loadMips[host] / capacity) + wattsOf(host, closing.loadMips[host] / capacity)) / 2
      }
      meanWatts[host] = watts
      if (watts > 0 && isDynamic) watts = Math.max(0, watts - wattsOf(host, 0))
      const steadyKelvin = ambientKelvin + watts * resistance
      kelvin[host] = steadyKelvin - (steadyKelvin - kelvin[host]) * decay
    }
  }

  #endMoves(now: number): void {
    const firstLater = this.#underWay.findIndex(({ endSeconds }) => endSeconds > now)
    for (const { vm, host } of this.#underWay.splice(0, firstLater < 0 ? Infinity : firstLater)) {
      this.#leave(this.arrivals, vm, host)
      this.moveCount[vm]--
      this.#rehouse(vm, host)
    }
  }

  #dropIdleVms(): void {
    const { present, usage, moveCount } = this
    let dropsAny = false
    for (let at = 0; at < present.length; at++) {
      if (usage.demandMips[present[at]] !== 0 || moveCount[present[at]] > 0) continue
      this.#rehouse(present[at], -1)
      dropsAny = true
    }
    if (dropsAny) this.#forgetHomeless()
  }

  #forgetHomeless(): void {
    this.present = this.present.filter((vm) => this.hostOf[vm] >= 0)
  }

  /** Gives the reason if one of the tick's moves breaks a rule. */
  #startMoves(tick: number, now: number): string | undefined {
    const { moveTick, moveVm, moveHost } = this.#outcome
    const { hosts, vms } = this.problem
    const fromEarlierTicks = new Set(this.#underWay.map(({ vm }) => vm))
    for (let at = this.migrations.length; moveTick[at] === tick; at++) {
      const vm = moveVm[at]
      const host = moveHost[at]
      const fault = moveFault(this, vm, host, this.usage.demandMips[vm], fromEarlierTicks.has(vm))
      if (fault) return `at ${now.toFixed(1)} s, VM ${vm} cannot move to host ${host}: ${fault}`
      // The VM's megabytes cross half of the target's Mbit/s, unless it leaves first.
      const copiedSeconds = now + usedRamMb(this.problem, vm, now) / (hosts.bandwidthMbps[host] / 2 / 8)
      const endSeconds = Math.min(copiedSeconds, vms.lives?.departureSeconds[vm] ?? Infinity)
      const migration = { vm, from: this.hostOf[vm], host, startSeconds: now, endSeconds }
      this.migrations.push(migration)
      this.#underWay.push(migration)
      this.#join(this.arrivals, vm, host)
      this.#isChanged[migration.from] = 1
      this.moveCount[vm]++
    }
    this.#underWay.sort((one, other) => one.endSeconds - other.endSeconds)
    return undefined
  }

  /** Makes the VM a resident of `host`, or of none if that is -1. */
  #rehouse(vm: number, host: number): void {
    if (this.hostOf[vm] >= 0) this.#leave(this.residents, vm, this.hostOf[vm])
    if (host >= 0) this.#join(this.residents, vm, (this.lastHostOf[vm] = host))
    this.hostOf[vm] = host
  }

  #join(lists: number[][], vm: number, host: number): void {
    lists[host].push(vm)
    this.#vmCounts[host]++
    this.#isChanged[host] = 1
  }

  #leave(lists: number[][], vm: number, host: number): void {
    const list = lists[host]
    for (let at = list.indexOf(vm) + 1; at < list.length; at++) list[at - 1] = list[at]
    list.pop()
    this.#vmCounts[host]--
    this.#isChanged[host] = 1
  }
}
