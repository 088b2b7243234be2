import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { extend } from '../../../core/app/extend'
import { storedRuns } from '../../../core/app/stored-runs'
import { verify } from '../../../core/app/verify'
import { scratch } from '../../support/files'
import { pluginFile, workbench } from '../../support/workbench'
import { archiveOf } from '../archive/support'

const WAITER = pluginFile(
  `params: { hours: { type: 'integer', default: 0, min: 0, max: 2 } },
  decide(site, { params }) {
    if (site.now >= 3600 * params.hours) return easyBackfilling(site)
    site.wakeAt(3600 * params.hours)
    return []
  }`,
  { model: 'leases', before: `import { easyBackfilling } from 'schedlab/plugin'` },
)

const jobOf = (duration: number) => [{ rows: [{ submit: 0, duration, nodes: 1 }] }]

test.each([
  [[400, 100, 200], 1],
  [[400, 200, 100], 2],
])('on hours of %j g/kWh, tuning finds a wait of %i h, also once the file has gone', async (intensities, hours) => {
  const rows = intensities.map((intensity, hour) => `2022-01-01T0${hour}:00:00Z,${intensity}`)
  const folder = scratch({ 'grid.csv': ['time,intensity', ...rows].join('\n') })
  const archive = await archiveOf(
    {
      model: 'leases',
      training: { workloads: jobOf(1800) },
      workloads: jobOf(3600),
      fleets: [{ preset: 'site', params: { nodes: 1, idleWatts: 0, busyWatts: 300 } }],
      settings: { carbon: 'grid.csv' },
      schedulers: [{ file: WAITER, tune: { runs: 30 } }],
      metric: 'carbonKg',
    },
    folder,
  )
  rmSync(join(folder, 'grid.csv'))
  await extend(workbench, archive, { schedulers: [WAITER], label: 'later', tune: 40 })
  const { runs } = await storedRuns(workbench, archive)
  // 300 W for an hour at 100 g/kWh.
  const winner = { params: { hours }, metrics: { carbonKg: expect.closeTo(0.03, 12) } }
  expect(runs).toMatchObject([winner, winner])
  expect(await verify(workbench, archive, {})).toMatchObject({ ok: true, counts: { identical: 2 } })
})
