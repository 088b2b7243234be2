// A fast way to the plan of etf.fork.ts, which shows the rule as a plain loop. A fork starts from that file.
import { defineScheduler } from 'schedlab/plugin'
import { quickEtf } from './parts/shortcuts'

export default defineScheduler({
  id: 'etf',
  name: 'Earliest task first',
  model: 'workflows',
  family: 'List schedulers',
  description:
    'Appends the ready task and core that can start first. A tie goes to the greater static level, then to the faster core.',
  citation:
    'Hwang, Chow, Anger and Lee 1989, Scheduling precedence graphs in systems with interprocessor communication times, SIAM Journal on Computing 18(2)',
  needs: ['fixed-fleet'],
  schedule: quickEtf,
})
