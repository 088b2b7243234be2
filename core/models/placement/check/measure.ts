import { JOULES_PER_KWH } from '../../carbon/grid'
import { ratio } from '../../judging'
import type { Metrics } from '../../model'
import type { Outcome, Problem } from '../problem'
import { Replay } from './replay'

/** Sums over the intervals of a replay. Work is in MIPS-seconds. */
class Totals {
  seconds = 0
  joules = 0
  onSeconds = 0
  shortSeconds = 0
  hotSeconds = 0
  ramShortSeconds = 0
  peakKelvin = 0
  shutdowns = 0
  askedWork = 0
  unmetWork = 0
  unmetWorkInMigration = 0
  shortfallSum = 0
  shortfallCount = 0

  addHosts({ problem, usage, isOn, meanWatts, kelvin, liveHosts }: Replay, seconds: number): void {
    const { loadMips, askedMips } = usage
    const { hotKelvin } = problem.thermal
    let watts = 0
    let onCount = 0
    let shortCount = 0
    let hotCount = 0
    for (let at = 0; at < liveHosts.length; at++) {
      const host = liveHosts[at]
      watts += meanWatts[host]
      if (loadMips[host] < askedMips[host]) shortCount++
      if (isOn[host]) {
        onCount++
        if (kelvin[host] > hotKelvin) hotCount++
      }
      if (kelvin[host] > this.peakKelvin) this.peakKelvin = kelvin[host]
    }
    this.joules += watts * seconds
    this.onSeconds += onCount * seconds
    this.shortSeconds += shortCount * seconds
    this.hotSeconds += hotCount * seconds
  }

  addVms({ usage: { demandMips, servedMips }, moveCount, present }: Replay, seconds: number): void {
    let asked = 0
    for (let at = 0; at < present.length; at++) {
      const vm = present[at]
      asked += demandMips[vm]
      const unmet = demandMips[vm] - servedMips[vm]
      if (unmet <= 0) continue
      this.unmetWork += unmet * seconds
      if (moveCount[vm] > 0) this.unmetWorkInMigration += unmet * seconds
      this.shortfallSum += unmet / demandMips[vm]
      this.shortfallCount++
    }
    this.askedWork += asked * seconds
  }

  addRam(replay: Replay, startSeconds: number, seconds: number): void {
    replay.problem.hosts.ramMb.forEach((ramMb, host) => {
      if (replay.usedRamMb(host, startSeconds) > ramMb) this.ramShortSeconds += seconds
    })
  }

  addShutdowns(wasOn: Uint8Array, isOn: Uint8Array): void {
    let count = 0
    for (let host = 0; host < isOn.length; host++) count += wasOn[host] & ~isOn[host]
    this.shutdowns += count
  }
}

/** One replay both checks and measures. If there is a `fault`, the metrics mean nothing. */
export function checkAndMeasure(problem: Problem, outcome: Outcome): { fault?: string; metrics: Metrics } {
  const replay = new Replay(problem, outcome)
  const totals = new Totals()
  const wasOn = new Uint8Array(problem.hostCount)
  for (const [startSeconds, endSeconds] of replay.intervals()) {
    totals.addShutdowns(wasOn, replay.isOn)
    totals.addHosts(replay, endSeconds - startSeconds)
    if (endSeconds > startSeconds) totals.addVms(replay, endSeconds - startSeconds)
    // Otherwise what is reserved fits, and so does what is used.
    if (problem.ramOvercommit) totals.addRam(replay, startSeconds, endSeconds - startSeconds)
    totals.seconds = endSeconds
    // CloudSim takes every host to have been on before its first tick.
    if (problem.rules === 'cloudsim' && startSeconds === 0) wasOn.fill(1)
    else wasOn.set(replay.isOn)
  }
  totals.addShutdowns(wasOn, replay.isOn)
  const slatah = ratio(totals.shortSeconds, totals.onSeconds)
  const pdm = ratio(totals.unmetWorkInMigration, totals.askedWork)
  const arrivalOf = (vm: number): number => problem.vms.lives?.arrivalSeconds[vm] ?? 0
  const homeless = [...outcome.initial.keys()].filter((vm) => outcome.initial[vm] < 0).map(arrivalOf)
  const metrics = {
    energyKWh: totals.joules / JOULES_PER_KWH,
    overallSla: ratio(totals.unmetWork, totals.askedWork),
    migrations: replay.migrations.length,
    slatah,
    pdm,
    slav: slatah * pdm,
    esv: (totals.joules / JOULES_PER_KWH) * slatah * pdm,
    averageSla: ratio(totals.shortfallSum, totals.shortfallCount),
    ramOverload: ratio(totals.ramShortSeconds, totals.onSeconds),
    shutdowns: totals.shutdowns,
    meanActiveHosts: ratio(totals.onSeconds, totals.seconds),
    unplaced: homeless.filter((seconds) => seconds === 0).length,
    rejected: homeless.filter((seconds) => seconds > 0 && seconds < problem.horizonSeconds).length,
    droppedVms: problem.rules === 'cloudsim' ? problem.vmCount - homeless.length - replay.present.length : 0,
    peakTemperature: Math.max(problem.thermal.initialKelvin, totals.peakKelvin),
    hotHostSeconds: totals.hotSeconds,
  }
  return { fault: replay.fault, metrics }
}
