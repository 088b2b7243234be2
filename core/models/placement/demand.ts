import { type Problem, SAMPLE_SECONDS, type Samples } from './problem'

/** Writes the utilisation, from 0 to 1, and the demand of these VMs at a time. Times must ascend. */
export type DemandSource = (
  seconds: number,
  vms: readonly number[],
  utilisation: Float64Array,
  demandMips: Float64Array,
) => void

const HALF = 0x1000000
const MULTIPLIER = { high: 0x5de, low: 0xece66d }

/** The 48-bit linear congruential generator that `java.util.Random` specifies, kept as two halves of 24 bits. */
export function javaRandom(seed: number): () => number {
  let high = Math.floor(seed / HALF) ^ MULTIPLIER.high
  let low = (seed % HALF) ^ MULTIPLIER.low
  const next = (bits: number): number => {
    const product = low * MULTIPLIER.low + 11
    high = (high * MULTIPLIER.low + low * MULTIPLIER.high + Math.floor(product / HALF)) % HALF
    low = product % HALF
    return (high << (bits - 24)) | (low >>> (48 - bits))
  }
  return () => (next(26) * 0x8000000 + next(27)) / 0x20000000000000
}

function randomDemand(seeds: Float64Array, mips: Float64Array): DemandSource {
  const streams = Array.from(seeds, javaRandom)
  return (_seconds, vms, utilisation, demandMips) => {
    for (const vm of vms) demandMips[vm] = (utilisation[vm] = streams[vm]()) * mips[vm]
  }
}

/** For VMs that are all there from start to end, and so reach each sample together. */
function traceDemand(percentages: Float64Array, mips: Float64Array): DemandSource {
  const width = percentages.length / mips.length
  const start = new Float64Array(mips.length)
  const perSecond = new Float64Array(mips.length)
  function load(sample: number): void {
    const from = Math.min(sample, width - 1)
    const to = Math.min(sample + 1, width - 1)
    for (let vm = 0; vm < mips.length; vm++) {
      start[vm] = percentages[vm * width + from] / 100
      perSecond[vm] = (percentages[vm * width + to] / 100 - start[vm]) / SAMPLE_SECONDS
    }
  }
  let loadedSample = -1
  return (seconds, _vms, utilisation, demandMips) => {
    const sample = Math.floor(seconds / SAMPLE_SECONDS)
    if (sample !== loadedSample) load((loadedSample = sample))
    const elapsed = seconds - sample * SAMPLE_SECONDS
    for (let vm = 0; vm < mips.length; vm++)
      demandMips[vm] = (utilisation[vm] = start[vm] + perSecond[vm] * elapsed) * mips[vm]
  }
}

/** A VM's share from 0 to 1 at an age. It is linear between samples. */
export function shareAt({ percentages, starts }: Samples, vm: number, ageSeconds: number): number {
  const position = ageSeconds / SAMPLE_SECONDS
  const sample = Math.floor(position)
  const at = starts[vm] + sample
  const last = starts[vm + 1] - 1
  if (at >= last) return percentages[last] / 100
  return (percentages[at] + (percentages[at + 1] - percentages[at]) * (position - sample)) / 100
}

function lifeDemand(cpuUse: Samples, arrivalSeconds: Float64Array, mips: Float64Array): DemandSource {
  return (seconds, vms, utilisation, demandMips) => {
    for (let at = 0; at < vms.length; at++) {
      const vm = vms[at]
      demandMips[vm] = (utilisation[vm] = shareAt(cpuUse, vm, seconds - arrivalSeconds[vm])) * mips[vm]
    }
  }
}

export function demandSource({
  vms: { percentages, cpuUse, lives, demandSeed, mips },
  vmCount,
}: Problem): DemandSource {
  if (cpuUse && lives) return lifeDemand(cpuUse, lives.arrivalSeconds, mips)
  return percentages ? traceDemand(percentages, mips) : randomDemand(demandSeed ?? new Float64Array(vmCount), mips)
}
