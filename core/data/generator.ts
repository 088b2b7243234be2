import type { ModelId, ParamSpecs, ParamValues, Random } from '../api'
import { LIMITS } from '../base/limits'
import { InputError } from '../base/errors'
import { unknownName } from '../base/suggest'
import type { Excerpt, Role } from './input-schema'
import type { Dataset } from './dataset'

/** Makes a workload or a fleet. For given parameters and seed, its table must never change between releases. */
export interface Generator<Specs extends ParamSpecs = ParamSpecs> {
  id: string
  model: ModelId
  name: string
  description: string
  params: Specs
  generate(params: ParamValues<Specs>, random: Random): Dataset
  /** A name for its jobs where the seed has no say in them. Workloads of one source share the jobs of their excerpts. */
  fixedSource?(params: ParamValues<Specs>): string | undefined
  /** The part of its source that it covers, and what it leaves out of the jobs that it draws, on average over seeds. */
  excerpt?(params: ParamValues<Specs>): Excerpt | undefined
}

/** Workload generators, and fleet presets. */
export type Generators = Record<Role, readonly Generator[]>

export function generatorsOf(generators: Generators, model: string, role: Role): Generator[] {
  return generators[role].filter((generator) => generator.model === model)
}

export function findGenerator(generators: Generators, model: string, role: Role, id: string): Generator {
  const candidates = generatorsOf(generators, model, role)
  const generator = candidates.find((candidate) => candidate.id === id)
  if (generator) return generator
  const ids = candidates.map((candidate) => candidate.id)
  const otherModels = generators[role].flatMap((other) => (other.id === id ? other.model : []))
  throw new InputError(unknownName(role === 'fleet' ? 'fleet preset' : 'generator', id, ids, otherModels))
}

export function defineGenerator<const Specs extends ParamSpecs>(generator: Generator<Specs>): Generator {
  return generator as unknown as Generator
}

/** The parameter for a generated workload's size. */
export function rowCountParam(
  defaultCount: number,
  description: string,
): { type: 'integer'; default: number; min: number; max: number; description: string } {
  return { type: 'integer', default: defaultCount, min: 0, max: LIMITS.workloadRows, description }
}
