// A fast way to the plan of max-min.fork.ts, which shows the rule as a plain loop. A fork starts from that file.
import { defineScheduler } from 'schedlab/plugin'
import { BRAUN_2001 } from './parts/citations'
import { quickMaxMin } from './parts/shortcuts'

export default defineScheduler({
  id: 'max-min',
  name: 'Max-Min',
  model: 'workflows',
  family: 'Depth by depth',
  description: 'Within each depth, repeatedly appends the task whose earliest finish is greatest, where it ends first.',
  citation: BRAUN_2001,
  needs: ['fixed-fleet'],
  schedule: quickMaxMin,
})
