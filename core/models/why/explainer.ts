// A model's part in explaining a run, outside the plugin's context. A model without one is explained from its timeline.
import { byModelFolder } from '../by-folder'
import type { ProblemInputs } from '../model'
import type { Quantity } from './explanation'
import type { Sight, Steps } from './trace'

/** From when an item could have started. */
export interface Readiness {
  seconds: number
  /** The item whose data came last. */
  parent?: number
}

/** Each item's or machine's part of a metric, which is their sum or their mean. */
export interface MetricParts {
  metric: string
  quantity: Quantity
  of: 'item' | 'lane'
  /** NaN for those that the metric leaves out. */
  values: Float64Array
}

/** For a model whose schedulers may answer with a whole plan. */
export interface PlanExplainer<Problem, Outcome> {
  /** The plan item by item, even if it is invalid. Undefined if this outcome is no plan. */
  stepsOf(problem: Problem, outcome: Outcome): Steps | undefined
  /** Gives what each choice at a step would give after the steps before it. */
  viewer(problem: Problem, steps: Steps): (index: number) => Sight
  /** A valid plan with one item moved. The others keep their machines and their order. */
  changed(problem: Problem, outcome: Outcome, item: number, choice: number): Outcome
}

/** The default export of a model's `explainer.ts`. */
export interface Explainer<Problem = unknown, Outcome = unknown> {
  /** As in the model's timeline. */
  itemNoun: string
  /** What a step's `lane` is. */
  laneNoun: string
  /** Names a choice. Where a choice is a machine, it is also the step's lane. */
  choiceNamer(problem: Problem, inputs: ProblemInputs): (choice: number) => string
  /** What a decision does to its item, if not `goes to` the choice. */
  predicate?(item: number, choice: number, choiceName: string): string | undefined
  /** Columns of text about the choices, by label, which the plugin's context does not have. */
  choiceTexts?(inputs: ProblemInputs): Record<string, readonly string[]>
  /** Where an item runs, if the timeline's lanes would not say that well. */
  placeOf?(problem: Problem, outcome: Outcome, item: number, nameChoice: (choice: number) => string): string
  /** A sentence that the options of this problem cannot be understood without. */
  noteOn?(problem: Problem): string | undefined
  /** The most options that a decision has, if that is not the number of lanes. */
  maxOptions?: number
  /** The kinds of bar in which a machine cannot work, each with words that complete "waited …". */
  waitKinds?: Readonly<Record<string, string>>
  /** An item may be kept waiting by one that runs on other lanes. */
  blocksAcrossLanes?: boolean
  /** Any idle lanes will do for an item. A wait then says for how long there were enough of them. */
  takesAnyLanes?: boolean
  /** Where the makespan counts from; 0 by default. */
  originSeconds?(problem: Problem, outcome: Outcome): number
  /** By default, every item is ready at the origin. */
  readiness?(problem: Problem, outcome: Outcome): (item: number) => Readiness
  /** For a model whose items neither wait nor finish: what became of one. Such a model has no chain. */
  story?(problem: Problem, outcome: Outcome, item: number, nameChoice: (choice: number) => string): string
  parts?(problem: Problem, outcome: Outcome): MetricParts | undefined
  plan?: PlanExplainer<Problem, Outcome>
}

export const EXPLAINERS = byModelFolder(
  import.meta.glob<Explainer>('../*/explainer.ts', { import: 'default', eager: true }),
)
