import type { PlacementMachine, PlacementRecord } from '../../api/records'
import { type ColumnTypes, listOf, nameAt, type Names, type RunRecords } from '../records'
import { JOULES_PER_KWH } from '../carbon/grid'
import { Replay } from './check/replay'
import { capacitiesMips, type Outcome, type Problem } from './problem'

const columns: ColumnTypes<PlacementRecord> = {
  item: 'integer',
  name: 'text',
  machine: 'integer',
  machineName: 'text',
  lastMachine: 'integer',
  arrivalSeconds: 'number',
  departureSeconds: 'number',
  cores: 'integer',
  mips: 'number',
  ramMb: 'number',
  migrations: 'integer',
  askedMI: 'number',
  unmetMI: 'number',
}

const hostOrNull = (host: number): number | null => (host < 0 ? null : host)
const finiteOrNull = (seconds: number): number | null => (seconds < Infinity ? seconds : null)

export default function records(
  problem: Problem,
  outcome: Outcome,
  names: Names,
): RunRecords<PlacementRecord, PlacementMachine> {
  const { hostCount, vmCount, hosts, vms, thermal } = problem
  const [askedMI, unmetMI, migrations] = [0, 1, 2].map(() => new Float64Array(vmCount))
  const [onSeconds, joules] = [0, 1].map(() => new Float64Array(hostCount))
  const peakKelvin = new Float64Array(hostCount).fill(thermal.initialKelvin)
  const replay = new Replay(problem, outcome)
  for (const [startSeconds, endSeconds] of replay.intervals()) {
    const seconds = endSeconds - startSeconds
    const { demandMips, servedMips } = replay.usage
    for (let host = 0; host < hostCount; host++) {
      onSeconds[host] += replay.isOn[host] * seconds
      joules[host] += replay.meanWatts[host] * seconds
      peakKelvin[host] = Math.max(peakKelvin[host], replay.kelvin[host])
    }
    for (const vm of replay.present) {
      askedMI[vm] += demandMips[vm] * seconds
      unmetMI[vm] += Math.max(0, demandMips[vm] - servedMips[vm]) * seconds
    }
  }
  for (const { vm } of replay.migrations) migrations[vm]++
  const capacities = capacitiesMips(hosts)
  return {
    columns,
    records: listOf(vmCount, (vm) => ({
      item: vm,
      name: nameAt(names.items, vm),
      machine: hostOrNull(outcome.initial[vm]),
      machineName: nameAt(names.machines, outcome.initial[vm]),
      lastMachine: hostOrNull(vms.lives ? replay.lastHostOf[vm] : replay.hostOf[vm]),
      arrivalSeconds: vms.lives?.arrivalSeconds[vm] ?? 0,
      departureSeconds: finiteOrNull(vms.lives?.departureSeconds[vm] ?? Infinity),
      cores: vms.cores?.[vm] ?? 1,
      mips: vms.mips[vm],
      ramMb: vms.ramMb[vm],
      migrations: migrations[vm],
      askedMI: askedMI[vm],
      unmetMI: unmetMI[vm],
    })),
    machines: listOf(hostCount, (host) => ({
      machine: host,
      name: nameAt(names.machines, host),
      capacityMips: capacities[host],
      ramMb: hosts.ramMb[host],
      onSeconds: onSeconds[host],
      energyKWh: joules[host] / JOULES_PER_KWH,
      peakKelvin: peakKelvin[host],
    })),
  }
}
