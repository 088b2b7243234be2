import { defineScheduler } from 'schedlab/plugin'
import { planByLength } from './parts/by-length'
import { BRAUN_2001 } from './parts/citations'
import { maxMinStep, planInTurns } from './parts/steps'

export default defineScheduler({
  id: 'max-min',
  name: 'Max-Min',
  model: 'mapping',
  family: 'Classic heuristics',
  description:
    'Repeatedly places the task whose earliest finish is latest, on the VM that finishes it first. PSSLB is the same rule.',
  citation: BRAUN_2001,
  aliases: ['psslb'],
  schedule: (problem) => planByLength(problem, 'descending', (sorted) => planInTurns(sorted, [maxMinStep])),
})
