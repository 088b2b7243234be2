// The fleet as FARA fills it. These are linked objects because V8 checks a typed array anew at nearly every access.
import type { VmClasses } from './problem'

export interface VmClass {
  readonly index: number
  readonly count: number
  readonly cores: number
  readonly mips: number
  /** What one MI costs beyond idle power. */
  readonly whPerMI: number
  /** How many bits a rank in this class takes. */
  readonly rankBits: number
  readonly vms: Vm[]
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
      rankBits: 32 - Math.clz32(count[index]),
      vms: [],
      openCount: 0,
    }
    for (let rank = vmClass.count - 1; rank >= 0; rank--) {
      const nextInClass = vmClass.vms.at(-1) ?? null
      vmClass.vms.push({ index: vmsBefore + rank, vmClass, rankInClass: rank, nextInClass, freeCores: 0 })
    }
    vmClass.vms.reverse()
    vmsBefore += vmClass.count
    return vmClass
  })
}

export function freeAllCores({ vms, cores }: VmClass): void {
  for (const vm of vms) vm.freeCores = cores
}

/** Above every key of a VM that has room, since a fleet has at most a million cores. */
const NO_KEY = 1 << 29
/** Among this many VMs, stopping early costs more than it saves. */
const FEW_VMS = 8

/**
 * Of the open VMs with room, the first with the fewest free cores. The processor cannot guess which VMs have room, so
 * this has no such branch: it takes the least of keys that hold the spare cores and the rank, or are too large.
 */
export function tightestOpenVm({ vms, openCount, rankBits }: VmClass, width: number): Vm | null {
  let least = NO_KEY
  for (let vm: Vm | null = vms[0]; vm !== null; vm = vm.nextInClass) {
    const rank = vm.rankInClass
    if (rank >= FEW_VMS && (rank >= openCount || least >> rankBits === 0)) break
    const key = (((vm.freeCores - width) << rankBits) | rank | ((openCount - 1 - rank) >> 31)) & (2 * NO_KEY - 1)
    least = (least + ((key - least) & ((key - least) >> 31))) | 0
  }
  return least === NO_KEY ? null : vms[least & ((1 << rankBits) - 1)]
}

export function firstOpenVm({ vms, openCount }: VmClass, width: number): Vm | null {
  for (let rank = 0; rank < openCount; rank++) if (vms[rank].freeCores >= width) return vms[rank]
  return null
}
