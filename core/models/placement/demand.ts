import { type Problem, TICK_SECONDS } from './problem'

/** Writes every VM's utilisation, from 0 to 1, and its demand at a time. Times must ascend. */
export type DemandSource = (seconds: number, utilisation: Float64Array, demandMips: Float64Array) => void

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
  return (_seconds, utilisation, demandMips) => {
    for (let vm = 0; vm < mips.length; vm++) demandMips[vm] = (utilisation[vm] = streams[vm]()) * mips[vm]
  }
}

/** Linear between samples; the last sample holds for ever. */
function traceDemand(percentages: Float64Array, mips: Float64Array): DemandSource {
  const width = percentages.length / mips.length
  const start = new Float64Array(mips.length)
  const perSecond = new Float64Array(mips.length)
  let loadedSample = -1
  return (seconds, utilisation, demandMips) => {
    const sample = Math.floor(seconds / TICK_SECONDS)
    const isNew = sample !== loadedSample
    const from = Math.min(sample, width - 1)
    const to = Math.min(sample + 1, width - 1)
    const elapsed = seconds - sample * TICK_SECONDS
    for (let vm = 0; vm < mips.length; vm++) {
      if (isNew) {
        start[vm] = percentages[vm * width + from] / 100
        perSecond[vm] = (percentages[vm * width + to] / 100 - start[vm]) / TICK_SECONDS
      }
      demandMips[vm] = (utilisation[vm] = start[vm] + perSecond[vm] * elapsed) * mips[vm]
    }
    loadedSample = sample
  }
}

export function demandSource({ vms: { percentages, demandSeed, mips }, vmCount }: Problem): DemandSource {
  return percentages ? traceDemand(percentages, mips) : randomDemand(demandSeed ?? new Float64Array(vmCount), mips)
}
