import { expect, test } from 'vitest'
import { publishedMatrix } from '../../core/models/mapping/published-matrix'
import { hasData } from '../../support/files'
import { runOn } from '../../support/workbench'

// Annealing alone stays above these records on such a budget.
test.skipIf(!hasData).each(['u_c_hilo.0', 'u_s_hihi.0', 'u_s_hilo.0'])('beams beat the record on %s', async (name) => {
  const params = { evaluations: 1_500_000, start: 'none' }
  const { metrics, bounds } = await runOn('mapping', await publishedMatrix(`512x16/${name}`), 'dual-search', { params })
  expect(metrics.makespan).toBeLessThan(bounds.bestKnownMakespan)
})
