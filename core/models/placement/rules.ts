import { isIndex } from '../judging'
import { capacitiesMips, type Problem } from './problem'
import type { CentreState } from './state'

/** Why these are not valid first hosts, if they are not. */
export function firstPlacementProblem(problem: Problem, initial: Float64Array): string | undefined {
  const { hostCount, vmCount, hosts, vms } = problem
  if (initial.length !== vmCount) return `the first placement has ${initial.length} entries for ${vmCount} VMs`
  const resources = [
    { unit: 'MIPS', needed: vms.mips, capacity: capacitiesMips(hosts) },
    { unit: 'MB of RAM', needed: vms.ramMb, capacity: hosts.ramMb },
    { unit: 'Mbit/s', needed: vms.bandwidthMbps, capacity: hosts.bandwidthMbps },
  ].map((resource) => ({ ...resource, used: new Float64Array(hostCount) }))
  const lacking = (vm: number, host: number): (typeof resources)[number] | undefined =>
    resources.find(({ needed, capacity, used }) => used[host] + needed[vm] > capacity[host])

  for (const [vm, host] of initial.entries()) {
    if (host === -1) continue
    if (!isIndex(host, hostCount)) return `VM ${vm} was placed on host ${host}; there are ${hostCount}`
    if (vms.mips[vm] > hosts.coreMips[host])
      return `VM ${vm} has ${vms.mips[vm]} MIPS, and a core of host ${host} only ${hosts.coreMips[host]}`
    const lack = lacking(vm, host)
    if (lack)
      return `with VM ${vm}, host ${host} would need ${lack.used[host] + lack.needed[vm]} ${lack.unit}; it has ${lack.capacity[host]}`
    for (const { needed, used } of resources) used[host] += needed[vm]
  }
  // Otherwise placing nothing would use the least energy.
  for (const [vm, given] of initial.entries()) {
    if (given !== -1) continue
    const roomy = hosts.coreMips.findIndex((coreMips, host) => vms.mips[vm] <= coreMips && !lacking(vm, host))
    if (roomy >= 0) return `VM ${vm} was left unplaced, although host ${roomy} has room for it`
  }
  return undefined
}

/** Why this move cannot start now, if it cannot. `isFromEarlierTick`: the VM has a move under way from before. */
export function moveProblem(
  state: CentreState,
  vm: number,
  host: number,
  isFromEarlierTick: boolean,
): string | undefined {
  const { hostCount, vmCount, hosts, vms } = state.problem
  if (!isIndex(vm, vmCount)) return `there are ${vmCount} VMs`
  if (!isIndex(host, hostCount)) return `there are ${hostCount} hosts`
  if (state.hostOf[vm] < 0) return 'the VM has no host'
  if (state.hostOf[vm] === host) return 'the VM is already there'
  if (state.vmsOn[host].includes(vm)) return 'the VM is already on its way there'
  if (isFromEarlierTick || (state.moveCount[vm] > 0 && !state.isCloudSim)) return 'the VM is already migrating'
  if (state.demandMips[vm] > hosts.coreMips[host])
    return `the VM asks for ${state.demandMips[vm]} MIPS, and a core there has ${hosts.coreMips[host]}`
  if (state.isCloudSim) return undefined
  const ramMb = [...state.vmsOn[host], vm].reduce((total, held) => total + vms.ramMb[held], 0)
  if (ramMb > hosts.ramMb[host])
    return `the host would need ${ramMb} MB of RAM and has ${hosts.ramMb[host]} (a VM holds RAM on both hosts until its move ends)`
  return undefined
}
