import type { Paper } from '../../../core/papers/paper'
import { CLAIMS } from './claims'
import { FIGURES, TABLES } from './exhibits'
import { ABLATION_SEEDS, experiments, PAPERS_SEEDS } from './experiments'

export default {
  id: 'cspso',
  title: 'CSPSO',
  citation: 'Chhabra et al. 2020, the CSPSO scheduling policy, Computers, Materials & Continua 64(2), 813–834',
  inputs: {
    traces: 'windows of the cleaned CEA Curie and HPC2N logs',
    generators: 'jobs fitted to the Curie and HPC2N logs',
  },
  assumptions: [
    'The paper does not identify its ten workloads of each log. Ours are 200 consecutive jobs of at most 40 cores, taken every 10,000 jobs.',
    `The full grid runs each workload under the paper's ${PAPERS_SEEDS} seeds. The paper does not test CSPSO's parts; we remove one at a time, under ${ABLATION_SEEDS} seeds.`,
    "A job's length is its logged run time × its cores × 1,000 MIPS, and a job stays on one VM.",
    'Makespan and energy weigh equally in the fitness, each divided by its lower bound. The paper gives no weights.',
    'Equations 6, 7, 9 and 13 are read as intended, not as printed.',
    'BLEMO and the hill climber are our reconstructions. Min-Min is the textbook rule.',
  ],
  experiments,
  claims: CLAIMS,
  tables: TABLES,
  figures: FIGURES,
} satisfies Paper
