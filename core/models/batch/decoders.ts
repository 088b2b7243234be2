import { type BatchFaraOptions, BatchPlanBuilder, type BatchProblem, type BatchSchedule } from '../../api'
import { describeValue } from '../engine'
import { readAllocation, readGenes, readOrder } from './candidates'
import { Fara, type Preference } from './fara'
import { KeySorter } from './key-sorter'
import type { Problem } from './problem'
import { Scorer } from './scorer'
import { Timetable } from './timetable'

const PREFERENCES: readonly Preference[] = ['fitness', 'fastest', 'first']

/** The decoders of `BatchSearchContext`, over buffers that last for the run. */
export class Decoders {
  readonly #view: BatchProblem
  readonly #builder: BatchPlanBuilder
  readonly #timetable: Timetable
  readonly #fara: Fara
  readonly #sorter: KeySorter
  readonly #order: Int32Array
  readonly #isSeen: Uint8Array
  readonly #allocation: Int32Array
  /** Made on first use: with many jobs and classes it is large, and only swarms need it. */
  #genes: { all: Float64Array; availability: Float64Array } | undefined

  constructor(problem: Problem, view: BatchProblem) {
    const scorer = new Scorer(problem)
    this.#view = view
    this.#builder = new BatchPlanBuilder(view)
    this.#timetable = new Timetable(problem, scorer)
    this.#sorter = new KeySorter(view.jobCount)
    this.#order = new Int32Array(view.jobCount)
    this.#isSeen = new Uint8Array(view.jobCount)
    this.#allocation = new Int32Array(view.jobCount)
    this.#fara = new Fara(problem, scorer)
  }

  evaluate(genome: unknown, options?: BatchFaraOptions): BatchSchedule {
    const { all, availability } = this.#genome()
    readGenes(genome, 'the genome', all)
    this.#sorter.sort(all, this.#order)
    return this.#allocate(availability, options)
  }

  fara(order: unknown, availability: unknown, options?: BatchFaraOptions): BatchSchedule {
    readOrder(order, this.#order, this.#isSeen)
    if (availability === undefined) return this.#allocate(null, options)
    readGenes(availability, 'the availability', this.#genome().availability)
    return this.#allocate(this.#genome().availability, options)
  }

  decode(order: unknown, vm: unknown, isStrict: boolean): BatchSchedule {
    readOrder(order, this.#order, this.#isSeen)
    readAllocation(vm, this.#view, this.#allocation)
    return this.#timetable.decode(this.#order, this.#allocation, isStrict)
  }

  decodeGreedily(order: unknown): BatchSchedule {
    readOrder(order, this.#order, this.#isSeen)
    this.#builder.reset()
    for (let rank = 0; rank < this.#order.length; rank++) {
      const job = this.#order[rank]
      this.#allocation[job] = this.#builder.earliestVm(job)
      this.#builder.place(job, this.#allocation[job])
    }
    return this.#timetable.decode(this.#order, this.#allocation, false)
  }

  #genome(): { all: Float64Array; availability: Float64Array } {
    if (this.#genes) return this.#genes
    const all = new Float64Array(this.#view.genomeLength)
    return (this.#genes = { all, availability: all.subarray(this.#view.jobCount) })
  }

  #allocate(availability: Float64Array | null, options: BatchFaraOptions | undefined): BatchSchedule {
    const prefer = PREFERENCES[PREFERENCES.indexOf(options?.prefer ?? 'fitness')]
    if (!prefer)
      throw new RangeError(`prefer must be one of ${PREFERENCES.join(', ')}, not ${describeValue(options?.prefer)}`)
    this.#fara.allocate(this.#order, availability, prefer, this.#allocation)
    return this.#timetable.decode(this.#order, this.#allocation, false)
  }
}
