import { type BenchCase, bestSeconds } from '../harness'

const arrivals = (id: string, atMost: number | undefined, settings = {}): BenchCase => ({
  name: `1,000,000 arrivals on 1,000 VMs, ${id}`,
  unit: 's',
  atMost,
  isSlow: atMost === undefined,
  measure: (workbench) =>
    bestSeconds(
      workbench,
      {
        name: id,
        model: 'mapping',
        workloads: [{ generator: 'exponential', params: { tasks: 1e6 } }],
        fleets: [{ preset: 'equal-vms', params: { vms: 1000 } }],
        schedulers: [{ id }],
        settings: { load: 0.9, ...settings },
      },
      atMost ? 2 : 1,
    ),
})

export default [
  arrivals('power-of-two', 2),
  ...['throttled', 'least-connections', 'weighted-rr', 'join-idle-queue', 'least-work'].map((id) =>
    arrivals(id, undefined),
  ),
  arrivals('edf', undefined, { deadlineFactor: 3 }),
  arrivals('target-tracking', undefined, { load: 0.5, elastic: true }),
  ...['min-min', 'rasa'].map((id): BenchCase => ({
    name: `${id} with a long queue: 8,000 tasks arrive at 5 a second on ralba-50`,
    unit: 's',
    atMost: 3,
    measure: (workbench) =>
      bestSeconds(
        workbench,
        {
          name: id,
          model: 'mapping',
          workloads: [{ generator: 'gocj', params: { tasks: 8000 } }],
          fleets: [{ preset: 'ralba-50' }],
          schedulers: [{ id }],
          settings: { arrivalRate: 5 },
        },
        1,
      ),
  })),
] satisfies BenchCase[]
