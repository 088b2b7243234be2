import type { Choice } from './choices'

/** A table has a cell for each amount of room that a VM may have left. No room is the start of the middle cell. */
export const CELLS = 4096
export const NO_ROOM = CELLS / 2
/** What a table gives where the VM cannot end within the target. It is above zero, so that it can divide. */
export const HOPELESS = 1e-30

/** What deciding one task means for one of its VMs. Room counts the undecided tasks where the plan has them. */
export interface Outlook {
  readonly vm: number
  readonly chance: number
  /** The cells of room that the VM gains if the task goes to it, and if it goes elsewhere. */
  readonly gainIfTaken: number
  readonly gainIfLeft: number
  /** By room, how likely the VM is to end just within the target: before this decision, and after it. */
  readonly before: Float32Array
  readonly after: Float32Array
}

/**
 * The outlooks of each choice's options. Every VM is solved alone, as a knapsack in which each later task arrives by
 * its chance. The spare VM may end anywhere: the costs fix the sum of all rooms, so it gets what the others save.
 */
export function outlooksOf(
  choices: readonly Choice[],
  spareVm: number,
  cellCost: number,
  temperature: number,
): Outlook[][] {
  const indifferent = new Float32Array(CELLS).fill(1)
  const atEnd = indifferent.map((_, cell) =>
    cell < NO_ROOM ? HOPELESS : HOPELESS + Math.exp(((NO_ROOM - cell) * cellCost) / temperature),
  )
  const latest = new Map<number, Float32Array>([[spareVm, indifferent]])
  const backwards = [...choices].reverse().map(({ options }) =>
    options.map(({ vm, cost, chance }, index) => {
      const isHome = index === 0
      const gain = (isHome ? cost : -cost) / cellCost
      const after = latest.get(vm) ?? atEnd
      const before = vm === spareVm ? after : blend(after, Math.round(gain), isHome ? 1 - chance : chance)
      latest.set(vm, before)
      return { vm, chance, gainIfTaken: isHome ? 0 : gain, gainIfLeft: isHome ? gain : 0, before, after }
    }),
  )
  return backwards.reverse()
}

/** The table before a move that happens by this chance and shifts the room by these cells. */
function blend(after: Float32Array, shift: number, chance: number): Float32Array {
  const before = new Float32Array(CELLS)
  for (let cell = 0; cell < CELLS; cell++) {
    before[cell] = (1 - chance) * after[cell] + chance * lookUp(after, cell + shift)
  }
  return before
}

export const lookUp = (table: Float32Array, room: number): number =>
  room >= 0 && room < CELLS ? table[room | 0] : HOPELESS
