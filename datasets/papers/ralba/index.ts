import type { Paper } from '../../../core/papers/paper'
import { BALANCE_CLAIMS } from './balance-claims'
import { BATCH_CLAIMS } from './batch-claims'
import { experiments } from './experiments'
import { FIGURES } from './figures'
import { SLA_CLAIMS } from './sla-claims'
import { TABLES } from './tables'

export default {
  id: 'ralba',
  title: 'RALBA and SLA-RALBA',
  citation:
    'Hussain 2020, Resource-Aware and Load-Balanced Scheduling for Cloud Computing Environments, PhD thesis, CUST Islamabad',
  inputs: {
    traces: "the GoCJ files and Braun's 512 × 16 matrices",
    generators: "tasks drawn from GoCJ's 50 sizes, and matrices drawn by Braun's method",
  },
  assumptions: [
    'Ties go to the lowest task, then the lowest VM. Spill gives each task the VM that ends it first.',
    "The synthetic workloads and those of the 16-VM study are not published, so we draw them. Synthetic-I's two shortest classes get 35% and 40% of the tasks.",
    'Each task has SLA level 1, 2 or 3 with equal chance. Level 2 weighs completion time and cost equally, and among equally cheap VMs the earliest finish wins.',
    "HCSP matrices are reduced to lengths and speeds by the thesis's method. The speeds for the hihi matrices are derived, and a few prices are guessed.",
    'The overhead is timed on 1,000 GoCJ tasks and 50 VMs. The thesis does not name its workload.',
  ],
  experiments,
  claims: [...BATCH_CLAIMS, ...BALANCE_CLAIMS, ...SLA_CLAIMS],
  tables: TABLES,
  figures: FIGURES,
} satisfies Paper
