import { indices, type PlacementCentre } from '../../api'
import { decayOver, temperatureAfter } from './physics'
import type { Problem } from './problem'
import type { CentreState } from './state'

function hostTypes({ hostCount, hosts: { cores, coreMips, ramMb, bandwidthMbps, watts } }: Problem): Int32Array {
  const width = watts.length / hostCount
  const firstOf = new Map<string, number>()
  return indices(hostCount).map((host) => {
    const table = watts.subarray(host * width, (host + 1) * width)
    const key = [cores[host], coreMips[host], ramMb[host], bandwidthMbps[host], ...table].join()
    if (!firstOf.has(key)) firstOf.set(key, host)
    return firstOf.get(key) ?? host
  })
}

/**
 * The data centre as plugins see it: accessors only. The `+` keeps a key such as "buffer" from reaching an array.
 * `trackHeat` brings the temperatures up to date when one is first asked for.
 */
export function pluginView(state: CentreState, trackHeat: () => void): PlacementCentre {
  const { problem, wattsOf, capacityMips, loadMips, kelvin, demandMips, hostOf, moveCount, vmsOn, known } = state
  const { rules, hostCount, vmCount, hosts, thermal, cpuOvercommit = 1, ramOvercommit = 1 } = problem
  const types = hostTypes(problem)
  const decayPerTick = decayOver(thermal, state.tickSeconds)
  function temperature(host: number): number {
    if (!state.tracksHeat) trackHeat()
    return kelvin[+host]
  }
  return Object.freeze<PlacementCentre>({
    rules,
    hostCount,
    vmCount,
    tickSeconds: state.tickSeconds,
    historyTicks: state.historyTicks,
    powerSteps: hosts.watts.length / hostCount - 1,
    now: () => state.seconds,
    hostType: (host) => types[+host],
    hostCores: (host) => hosts.cores[+host],
    coreMips: (host) => hosts.coreMips[+host],
    capacityMips: (host) => capacityMips[+host],
    hostRam: (host) => hosts.ramMb[+host],
    reservableMips: (host) => capacityMips[+host] * cpuOvercommit,
    reservableRam: (host) => Math.floor(hosts.ramMb[+host] * ramOvercommit),
    hostBandwidth: (host) => hosts.bandwidthMbps[+host],
    watts: (host, utilisation) => wattsOf(host, utilisation),
    isOn: (host) => state.isOn(host),
    loadMips: (host) => loadMips[+host],
    utilisation: (host) => state.utilisation(host),
    temperature,
    forecast(host, utilisation, seconds) {
      const heatWatts = state.heatWatts(host, wattsOf(host, utilisation))
      const decay = seconds === undefined ? decayPerTick : decayOver(thermal, seconds)
      return temperatureAfter(thermal, temperature(host), heatWatts, decay)
    },
    // Most hosts are empty, and `slice` is slow to find that out.
    vmsOn: (host) => (vmsOn[+host].length === 0 ? [] : vmsOn[+host].slice()),
    presentVms: () => state.present.slice(),
    vmCores: (vm) => known.cores[+vm],
    vmMips: (vm) => known.mips[+vm],
    vmRam: (vm) => known.ramMb[+vm],
    ramInUse: (vm) => state.ramInUseMb(+vm),
    vmBandwidth: (vm) => known.bandwidthMbps[+vm],
    demand: (vm) => demandMips[+vm],
    pastUtilisation: (vm, age) => state.pastUtilisation(+vm, +age),
    hostOf: (vm) => hostOf[+vm],
    isMigrating: (vm) => moveCount[vm] > 0,
    migrationSeconds: (vm, host) => state.migrationSeconds(+vm, +host),
  })
}
