import type { ExperimentInput, InputSpec } from '../../../core/experiment/spec'
import type { Design } from '../../../core/papers/paper'

export const WIDTHS = [50, 150, 250, 350]

const HOUR = 3600

function leases({ trace }: Design, params: Record<string, number | number[]>): InputSpec {
  const file = trace('gwf/nordugrid_setembro_2005.txt')
  return file
    ? { file, label: 'NorduGrid', params: { skip: 2600, take: 500, ...params } }
    : { generator: 'synthetic-nordugrid', label: 'synthetic NorduGrid', params: { jobs: 500, ...params } }
}

export function experiments(design: Design): Record<string, ExperimentInput> {
  const site = { model: 'leases', fleets: [{ preset: 'cuckoo-360' }] }
  const schedulers = [{ id: ['cuckoo', 'nfl'] }]
  const arPercent = design.isQuick ? [10, 30] : [10, 20, 30]
  const interArrival = design.isQuick ? [32, 512] : [32, 128, 512]
  return {
    example: {
      name: 'Cuckoo paper: Figure 1',
      model: 'leases',
      workloads: [{ rows: [3, 1].map((hours) => ({ duration: hours * HOUR, nodes: 2 })) }],
      fleets: [{ preset: 'site', params: { nodes: 3 } }],
      schedulers,
    },
    grid: {
      name: 'Cuckoo paper: the grid',
      ...site,
      workloads: [leases(design, { width: WIDTHS, interArrival, arPercent })],
      schedulers,
    },
    'busiest-cell': {
      name: 'Cuckoo paper: what gives the gain',
      ...site,
      workloads: [leases(design, { width: 250, interArrival: 32, arPercent: 10 })],
      schedulers: [
        { id: ['fcfs', 'easy', 'nfl', 'cuckoo'] },
        { id: 'cuckoo', label: 'cuckoo, any node', params: { threshold: 0 } },
        { id: 'nfl', label: 'nfl, shortest first', params: { order: 'shortest' } },
        { id: 'cuckoo', label: 'cuckoo, shortest first', params: { order: 'shortest' } },
      ],
    },
  }
}
