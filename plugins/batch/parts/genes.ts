// The moves of cuckoo search and particle swarms, on whole genomes. Genes stay within [0, 1].
import { type Random, randomNormal } from 'schedlab/plugin'

/** Mantegna's scale for β = 1.5: [Γ(1+β) sin(πβ/2) / (Γ((1+β)/2) β 2^((β−1)/2))]^(1/β). */
export const LEVY_SIGMA = 0.6965745025576968

/** A Lévy step is a standard normal draw multiplied by this function of another. */
export function levyFactor(normal: number): number {
  return LEVY_SIGMA / Math.cbrt(normal * normal || Number.MIN_VALUE)
}

/** `fly` picks from a pool with 12 random bits. */
const POOL_SIZE = 4096

/**
 * A step is the product of one number from each pool. Each step has the exact distribution, and choosing among the
 * 16 million pairs takes one multiplication where a fresh step takes two logarithms, two cosines and a root.
 */
export interface StepPools {
  normals: Float64Array
  factors: Float64Array
}

export function drawStepPools(random: Random, isLevy: boolean): StepPools {
  const normals = new Float64Array(POOL_SIZE)
  // Opposite pairs, so that the pool has no drift.
  for (let at = 0; at < POOL_SIZE; at += 2) normals[at + 1] = -(normals[at] = randomNormal(random))
  return { normals, factors: normals.map(() => (isLevy ? levyFactor(randomNormal(random)) : 1)) }
}

/** To [0, 1] without branches, which a swarm at the walls would mispredict: (x + |x|) / 2 is max(x, 0). */
function clamp(gene: number): number {
  const belowOne = 1 - 0.5 * (gene + Math.abs(gene))
  return 1 - 0.5 * (belowOne + Math.abs(belowOne))
}

export function randomise(genome: Float64Array, random: Random): Float64Array {
  for (let gene = 0; gene < genome.length; gene++) genome[gene] = random()
  return genome
}

export function oppose(genome: Float64Array): void {
  for (let gene = 0; gene < genome.length; gene++) genome[gene] = 1 - genome[gene]
}

/** Writes a flight from `from` into `to`. Each step is in proportion to the gene's distance from the leader's. */
export function fly(
  from: Float64Array,
  to: Float64Array,
  leader: Float64Array,
  stepSize: number,
  { normals, factors }: StepPools,
  random: Random,
): void {
  let state = (random() * 0x100000000) | 0
  for (let gene = 0, count = from.length; gene < count; gene++) {
    const here = from[gene]
    const step = normals[state >>> 20] * factors[(state >>> 8) & 0xfff]
    to[gene] = clamp(here + stepSize * (here - leader[gene]) * step)
    // A linear congruential generator is ample for picking from pools that are random themselves.
    state = (Math.imul(state, 1664525) + 1013904223) | 0
  }
}

export interface Particle {
  position: Float64Array
  velocity: Float64Array
  bestPosition: Float64Array
}

export interface Pull {
  c1: number
  c2: number
  r1: number
  r2: number
  drawR: boolean
}

export function moveParticle(
  { position, velocity, bestPosition }: Particle,
  leader: Float64Array,
  inertia: number,
  { c1, c2, r1, r2, drawR }: Pull,
  random: Random,
): void {
  let ownPull = c1 * r1
  let leaderPull = c2 * r2
  for (let gene = 0; gene < position.length; gene++) {
    if (drawR) {
      ownPull = c1 * random()
      leaderPull = c2 * random()
    }
    const here = position[gene]
    const speed = inertia * velocity[gene] + ownPull * (bestPosition[gene] - here) + leaderPull * (leader[gene] - here)
    velocity[gene] = speed
    position[gene] = clamp(here + speed)
  }
}

/** CSPSO's velocity for a cuckoo, which it takes along if it next moves as a particle. */
export function setCuckooVelocity(
  { position, velocity }: Particle,
  leader: Float64Array,
  isWorseThanLeader: boolean,
): void {
  const sign = isWorseThanLeader ? 1 : -1
  for (let gene = 0; gene < position.length; gene++) velocity[gene] = sign * (position[gene] - leader[gene])
}
