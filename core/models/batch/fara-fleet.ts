// The fleet as FARA fills it. These are linked objects because V8 checks a typed array anew at nearly every access.
import type { VmClasses } from './problem'

export interface VmClass {
  readonly index: number
  readonly count: number
  readonly cores: number
  readonly mips: number
  /** What one MI costs beyond idle power. */
  readonly whPerMI: number
  firstVm: Vm | null
  /** How many of its VMs, from the first, are open to the job at hand. */
  openCount: number
}

export interface Vm {
  readonly index: number
  readonly vmClass: VmClass
  readonly rankInClass: number
  readonly nextInClass: Vm | null
  freeCores: number
}

export function linkedClasses({ count, cores, mips }: VmClasses, whPerMI: Float64Array): VmClass[] {
  let vmsBefore = 0
  return Array.from(count, (_, index) => {
    const vmClass: VmClass = {
      index,
      count: count[index],
      cores: cores[index],
      mips: mips[index],
      whPerMI: whPerMI[index],
      firstVm: null,
      openCount: 0,
    }
    for (let rank = vmClass.count - 1; rank >= 0; rank--) {
      const nextInClass = vmClass.firstVm
      vmClass.firstVm = { index: vmsBefore + rank, vmClass, rankInClass: rank, nextInClass, freeCores: 0 }
    }
    vmsBefore += vmClass.count
    return vmClass
  })
}

export function freeAllCores({ firstVm, cores }: VmClass): void {
  for (let vm = firstVm; vm !== null; vm = vm.nextInClass) vm.freeCores = cores
}

/** Of the open VMs with room, the one with the fewest free cores. The first with at most `goodEnough` will do. */
export function tightestOpenVm({ firstVm, openCount, cores }: VmClass, width: number, goodEnough: number): Vm | null {
  let tightest: Vm | null = null
  let leastFree = cores + 1
  for (let vm = firstVm, left = openCount; left > 0 && vm !== null; vm = vm.nextInClass, left--) {
    const { freeCores } = vm
    if (freeCores < width || freeCores >= leastFree) continue
    if (freeCores <= goodEnough) return vm
    tightest = vm
    leastFree = freeCores
  }
  return tightest
}
