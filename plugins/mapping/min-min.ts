import { defineScheduler } from 'schedlab/plugin'
import { planByLength } from './parts/by-length'
import { BRAUN_2001 } from './parts/citations'
import { minMinStep, planInTurns } from './parts/steps'

export default defineScheduler({
  id: 'min-min',
  name: 'Min-Min',
  model: 'mapping',
  family: 'Classic heuristics',
  description: 'Repeatedly places the task that can finish first, on the VM that finishes it first.',
  citation: BRAUN_2001,
  aliases: ['execution-min-min'],
  schedule: (problem) => planByLength(problem, 'ascending', (sorted) => planInTurns(sorted, [minMinStep])),
})
