import type { MappingDispatch, ParamValues } from '../../../api'

/** A scheduler that a policy calls. */
export interface Adviser {
  /** What it would dispatch now. */
  advise(): MappingDispatch[]
  /** Hears what a decision came to. False if its own record of the waiting tasks may now be wrong. */
  review(carriedOut: readonly MappingDispatch[]): boolean
}

/** The schedulers that one policy has called, by id and parameters. One that has lost track is started afresh. */
export class Advisers {
  readonly #byKey = new Map<string, Adviser>()
  readonly #start: (id: string, params?: ParamValues) => Adviser

  constructor(start: (id: string, params?: ParamValues) => Adviser) {
    this.#start = start
  }

  get isEmpty(): boolean {
    return this.#byKey.size === 0
  }

  ask(id: string, params?: ParamValues): MappingDispatch[] {
    const key = JSON.stringify([id, params])
    const adviser = this.#byKey.get(key) ?? this.#start(id, params)
    this.#byKey.set(key, adviser)
    return adviser.advise()
  }

  review(carriedOut: readonly MappingDispatch[]): void {
    for (const [key, adviser] of this.#byKey) if (!adviser.review(carriedOut)) this.#byKey.delete(key)
  }
}
