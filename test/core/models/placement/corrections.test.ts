import { expect, test } from 'vitest'
import { currentProvenance, revisionCauses } from '../../../../core/archive/causes'
import { parseExperiment } from '../../../../core/experiment/spec'
import placement from '../../../../core/models/placement'
import { lab } from '../../../support/lab'

test.each([
  ['thr-mc', {}, 'cloudsim', [1]],
  ['consolidate', { selection: 'mc', increase: 'stale' }, 'cloudsim', [1, 2]],
  ['thr-mu', { increase: 'stale' }, 'physical', [2]],
  ['thr-mc', {}, 'physical', []],
  ['thr-mmt', {}, 'cloudsim', []],
  ['thas', {}, 'cloudsim', []],
  ['dvfs', {}, 'cloudsim', []],
])('%s with %o under the %s rules is touched by the revisions %j', async (id, params, rules, revisions) => {
  const spec = {
    model: 'placement',
    workloads: [{ generator: 'random-demand', params: { vms: 2 } }],
    fleets: [{ preset: 'thas-50' }],
    schedulers: [{ id, params }],
    settings: { rules },
  }
  const plan = await lab.plan(parseExperiment(spec), '.')
  const causes = revisionCauses(placement, { modelRevision: 0, versions: {} }, currentProvenance(placement), plan)
  expect(causes.map(({ text }) => Number(text.split(' ')[1]))).toEqual(revisions)
})
