// A fast way to the plan of dls.fork.ts, which shows the rule as a plain loop. A fork starts from that file.
import { defineScheduler } from 'schedlab/plugin'
import { quickDls } from './parts/shortcuts'

export default defineScheduler({
  id: 'dls',
  name: 'Dynamic level scheduling',
  model: 'workflows',
  family: 'List schedulers',
  description:
    "Appends the ready task and core of greatest dynamic level: the task's static level, less its start, plus what the core saves on its median time.",
  citation:
    'Sih and Lee 1993, A compile-time scheduling heuristic for interconnection-constrained heterogeneous processor architectures, IEEE TPDS 4(2)',
  needs: ['fixed-fleet'],
  schedule: quickDls,
})
