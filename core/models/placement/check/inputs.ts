// The checker's own reading of demand and power. The order of operations is CloudSim's, because the last bit of a load
// decides whether it counts as a shortfall.
import { type Problem, SAMPLE_SECONDS, type Samples } from '../problem'

/** Fills in the MIPS that these VMs ask for at an instant. It is called once for each event of their lives, in order. */
export type DemandReader = (seconds: number, vms: readonly number[], demandMips: Float64Array) => void

const TWO_TO_32 = 0x100000000

/** `java.util.Random` for each VM. A 48-bit state is its upper 16 bits and its lower 32. */
function drawnDemand(seeds: Float64Array, mips: Float64Array): DemandReader {
  const uppers = Uint16Array.from(seeds, (seed) => (seed / TWO_TO_32) ^ 0x5)
  const lowers = Uint32Array.from(seeds, (seed) => seed ^ 0xdeece66d)
  const topBits = (vm: number, count: number): number => {
    // The multiplier is 0x5_deec_e66d. Taken 16 bits at a time, every product is exact.
    const lower = lowers[vm]
    const middle = lower * 0xdeec + Math.floor((lower * 0xe66d + 11) / 0x10000)
    uppers[vm] = uppers[vm] * 0xe66d + lower * 0x5 + Math.floor(middle / 0x10000)
    lowers[vm] = Math.imul(lower, 0xdeece66d) + 11
    return (uppers[vm] << (count - 16)) | (lowers[vm] >>> (48 - count))
  }
  return (_seconds, vms, demandMips) => {
    for (const vm of vms)
      demandMips[vm] = ((topBits(vm, 26) * 0x8000000 + topBits(vm, 27)) / 0x20000000000000) * mips[vm]
  }
}

/** For VMs that are all there from the start. */
function tracedDemand(percentages: Float64Array, mips: Float64Array): DemandReader {
  const sampleCount = percentages.length / mips.length
  const shares = new Float64Array(mips.length)
  const slopes = new Float64Array(mips.length)
  function readSample(sample: number, vms: readonly number[]): void {
    const stride = sample + 1 < sampleCount ? 1 : 0
    const column = Math.min(sample, sampleCount - 1)
    for (let at = 0; at < vms.length; at++) {
      const vm = vms[at]
      shares[vm] = percentages[vm * sampleCount + column] / 100
      slopes[vm] = (percentages[vm * sampleCount + column + stride] / 100 - shares[vm]) / SAMPLE_SECONDS
    }
  }
  let period = -1
  return (seconds, vms, demandMips) => {
    if (period !== Math.floor(seconds / SAMPLE_SECONDS))
      readSample((period = Math.floor(seconds / SAMPLE_SECONDS)), vms)
    const sinceSample = seconds - period * SAMPLE_SECONDS
    for (let at = 0; at < vms.length; at++) {
      const vm = vms[at]
      demandMips[vm] = (shares[vm] + slopes[vm] * sinceSample) * mips[vm]
    }
  }
}

function sampledShare({ percentages, starts }: Samples, vm: number, ageSeconds: number): number {
  const periods = ageSeconds / SAMPLE_SECONDS
  const whole = Math.floor(periods)
  if (whole + 1 >= starts[vm + 1] - starts[vm]) return percentages[starts[vm + 1] - 1] / 100
  const before = percentages[starts[vm] + whole]
  return (before + (percentages[starts[vm] + whole + 1] - before) * (periods - whole)) / 100
}

export function usedRamMb({ vms: { ramMb, ramUse, lives } }: Problem, vm: number, seconds: number): number {
  return ramUse ? ramMb[vm] * sampledShare(ramUse, vm, lives ? seconds - lives.arrivalSeconds[vm] : seconds) : ramMb[vm]
}

export function demandReader({ vms, vmCount }: Problem): DemandReader {
  const { cpuUse, lives, mips } = vms
  if (cpuUse && lives)
    return (seconds, present, demandMips) => {
      for (let at = 0; at < present.length; at++) {
        const vm = present[at]
        demandMips[vm] = sampledShare(cpuUse, vm, seconds - lives.arrivalSeconds[vm]) * mips[vm]
      }
    }
  if (vms.percentages) return tracedDemand(vms.percentages, vms.mips)
  return drawnDemand(vms.demandSeed ?? new Float64Array(vmCount), vms.mips)
}

/** Gives the watts of a host that is on, at a share of its capacity. */
export function powerReader({ hostCount, hosts: { watts } }: Problem): (host: number, utilisation: number) => number {
  const steps = watts.length / hostCount - 1
  const stepStarts = Float64Array.from({ length: steps + 1 }, (_, step) => step / steps)
  const wattsPerPercent = watts.map((low, at) => (watts[at + 1] - low) / (100 / steps))
  return (host, utilisation) => {
    const share = utilisation < 1 ? utilisation : 1
    if (steps === 1) {
      const peak = watts[2 * host + 1]
      const idleShare = peak > 0 ? watts[2 * host] / peak : 0
      return peak * (idleShare + (1 - idleShare) * share)
    }
    const step = (share * steps) | 0
    const at = host * (steps + 1) + step
    if (step === steps) return watts[at]
    return watts[at] + wattsPerPercent[at] * (share - stepStarts[step]) * 100
  }
}
