import { expect, test } from 'vitest'
import type { ExperimentSummary } from '../../core/archive/workspace'
import { namesakesOf } from '../../renderer/screens/history/rows'

test('an experiment follows the earlier one of its name and model', () => {
  const experiments = ['leases', 'mapping', 'leases'].map(
    (model, at) => ({ path: `${at}`, name: 'Untitled experiment', model }) as ExperimentSummary,
  )
  expect(Object.fromEntries(namesakesOf(experiments))).toEqual({
    0: { number: 2, earlier: experiments[2] },
    2: { number: 1 },
  })
})
