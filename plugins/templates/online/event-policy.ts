// Packs each arriving task onto the fullest host that is below a load limit, and else boots another.
import { defineScheduler } from 'schedlab/plugin'

export default defineScheduler({
  id: 'event-policy',
  name: 'Event policy',
  model: 'online',
  params: {
    loadLimit: {
      type: 'number',
      default: 60,
      min: 0,
      unit: '%',
      description: 'The load above which a host is avoided',
    },
  },
  createPolicy: ({ params, record }) => ({
    choose(task, cloud) {
      // Your idea goes here: the host with the lowest cost gets the task.
      const cost = (host: number): number => {
        if (cloud.state(host) === 'off') return 0
        const load = cloud.load(host, task.kind === 'none' ? 'cpu' : task.kind)
        return load <= params.loadLimit ? -1 - load : load
      }

      const host = cloud.openHosts().reduce((best, other) => (cost(other) < cost(best) ? other : best))
      record('CPU load of the chosen host (%)', cloud.load(host, 'cpu'), cloud.now, 'Time (s)')
      return host
    },
  }),
})
