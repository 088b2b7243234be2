import type { Budget, ParamValues } from '../../api'
import { RuleViolation } from '../../models/engine'
import { nowMs } from './globals'

const POLLS_PER_CLOCK_READING = 256

export class CountedBudget implements Budget {
  readonly #caller: CountedBudget | undefined
  readonly #limit: number
  readonly #durationMs: number
  readonly #startMs = nowMs()
  /** How much of the caller's budget was gone at the start. */
  readonly #callerFraction: number
  #isWallClock = false
  #used = 0
  #elapsedMs = 0
  #usedAtReading = 0
  #pollsSinceReading = 0

  /** The parameters named `evaluations` and `seconds` set the budget. What is spent is also taken from `caller`. */
  constructor({ evaluations, seconds }: ParamValues, caller?: CountedBudget) {
    this.#caller = caller
    this.#callerFraction = caller?.fraction ?? 0
    this.#durationMs = typeof seconds === 'number' ? 1000 * seconds : 0
    const allowed = typeof evaluations === 'number' && this.#durationMs === 0 ? evaluations : Infinity
    this.#limit = Math.min(allowed, caller ? caller.limit - caller.used : Infinity)
    if (this.#durationMs > 0) this.#markWallClock()
  }

  /** True if this budget, or that of a scheduler which it called, follows the clock. */
  get isWallClock(): boolean {
    return this.#isWallClock
  }

  get limit(): number {
    return this.#limit
  }

  get used(): number {
    return this.#used
  }

  get fraction(): number {
    if (this.#used >= this.#limit || this.#callerFraction >= 1) return 1
    const ofCaller = this.#caller ? (this.#caller.fraction - this.#callerFraction) / (1 - this.#callerFraction) : 0
    return Math.max(this.#used / this.#limit, this.#durationMs > 0 ? this.#fractionOfTime() : 0, ofCaller)
  }

  get exhausted(): boolean {
    if (this.#used >= this.#limit) return true
    return (this.#durationMs > 0 && this.#fractionOfTime() >= 1) || (this.#caller?.exhausted ?? false)
  }

  spend(evaluations: number): void {
    if (evaluations < 0 || !Number.isFinite(this.#used + evaluations))
      throw new RangeError(`cannot spend ${evaluations} evaluations`)
    if (this.#used >= this.#limit) {
      throw new RuleViolation(`it evaluated past its budget of ${this.#limit}; stop when budget.exhausted is true`)
    }
    this.#caller?.spend(evaluations)
    this.#used += evaluations
    // After fractions, the last step may find less left than it costs.
    if (this.#used > this.#limit && evaluations <= 1) this.#used = this.#limit
  }

  /** The budget of a called scheduler: its own, if it declares one, within what is left of this one. */
  forHelper(params: ParamValues): CountedBudget {
    return 'evaluations' in params || 'seconds' in params ? new CountedBudget(params, this) : this
  }

  #markWallClock(): void {
    this.#isWallClock = true
    if (this.#caller) this.#caller.#markWallClock()
  }

  #fractionOfTime(): number {
    // Reading the clock costs more than a cheap evaluation does.
    if (this.#used - this.#usedAtReading >= 1 || ++this.#pollsSinceReading >= POLLS_PER_CLOCK_READING) {
      this.#elapsedMs = nowMs() - this.#startMs
      this.#usedAtReading = this.#used
      this.#pollsSinceReading = 0
    }
    return Math.min(1, this.#elapsedMs / this.#durationMs)
  }
}
