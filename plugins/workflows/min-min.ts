// A fast way to the plan of min-min.fork.ts, which shows the rule as a plain loop. A fork starts from that file.
import { defineScheduler } from 'schedlab/plugin'
import { BRAUN_2001 } from './parts/citations'
import { quickMinMin } from './parts/shortcuts'

export default defineScheduler({
  id: 'min-min',
  name: 'Min-Min',
  model: 'workflows',
  family: 'Depth by depth',
  description: 'Within each depth, repeatedly appends the task whose earliest finish is least, where it ends first.',
  citation: BRAUN_2001,
  needs: ['fixed-fleet'],
  schedule: quickMinMin,
})
