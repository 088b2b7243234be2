// At each event, starts the waiting leases that fit, in order of a priority.
import { defineScheduler, type LeaseRequest, type LeaseStart } from 'schedlab/plugin'

export default defineScheduler({
  id: 'event-policy',
  name: 'Event policy',
  model: 'leases',
  params: {
    ageWeight: { type: 'number', default: 0.5, min: 0, description: 'How much a second of waiting counts' },
  },
  decide(site, { params, record }) {
    // Your idea goes here: the lease with the highest priority is tried first.
    const priority = (request: LeaseRequest): number =>
      params.ageWeight * (site.now - request.submit) - request.runSeconds

    const starts: LeaseStart[] = []
    let idle = site.idle
    const fitting = [...site.queue].filter((request) => request.width <= idle.size)
    for (const request of fitting.sort((a, b) => priority(b) - priority(a))) {
      const usable = idle.minus(site.reservedDuring(site.now, site.now + request.runSeconds))
      if (usable.size < request.width) continue
      const nodes = usable.lowest(request.width)
      starts.push({ request, nodes })
      idle = idle.minus(nodes)
    }
    record('Waiting leases', site.queue.length - starts.length, site.now, 'Time (s)')
    return starts
  },
})
