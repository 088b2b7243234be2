// Holds tasks back until a VM falls idle, and then gives it the most urgent one.
import { defineScheduler, type MappingDispatch } from 'schedlab/plugin'

export default defineScheduler({
  id: 'event-policy',
  name: 'Event policy',
  model: 'mapping',
  params: {
    ageWeight: { type: 'number', default: 0, min: 0, unit: 'MI/s', description: 'How much a second of waiting counts' },
  },
  decide(state, { params, record }) {
    // Your idea goes here: the task with the highest priority gets the fastest idle VM.
    const priority = (task: number): number => state.size(task) + params.ageWeight * (state.now - state.arrival(task))

    const waiting = state.waiting()
    const dispatches: MappingDispatch[] = []
    const idleVms = Array.from({ length: state.vmCount }, (_, vm) => vm).filter((vm) => state.isIdle(vm))
    for (const vm of idleVms.sort((a, b) => state.power(b) - state.power(a))) {
      if (waiting.length === 0) break
      const task = waiting.reduce((best, other) => (priority(other) > priority(best) ? other : best))
      waiting.splice(waiting.indexOf(task), 1)
      dispatches.push({ task, vm })
    }
    record('Waiting tasks', waiting.length, state.now, 'Time (s)')
    return dispatches
  },
})
