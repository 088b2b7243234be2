import { expect, test } from 'vitest'
import { viewDecision, whatIf } from '../../../core/app/why'
import { MODELS } from '../../../core/models/registry'
import { sampleRows } from '../../../core/studio/sample'
import { startersOf } from '../../../core/studio/starters'
import { PluginTester } from '../../../core/studio/tester'
import { workbench } from '../../support/workbench'
import { expectSound } from './properties'

const PATHS = Object.keys(import.meta.glob(['../../../plugins/*/*.ts', '!**/kit/*', '!**/*.fork.ts'])).map((path) =>
  path.replaceAll('../', ''),
)

test.each(PATHS)('the explanation of %s is sound', async (plugin) => {
  const { manifest } = await workbench.library.fromFile(plugin)
  const params = 'evaluations' in manifest.params ? { evaluations: 100 } : {}
  const tester = await PluginTester.open(workbench, { file: plugin, params })
  const { small, trials } = startersOf(tester.model)
  const fitting = await tester.fitting(small)
  const [sample] = await tester.samples(fitting.at(-1) ?? (await tester.suitable(trials))[0], [1])
  const run = await expectSound(workbench, { plugin, params, instance: sampleRows(tester.model, sample) }, [0.6])
  expect(run.basis).not.toBe('timeline')
})

test('every model has schedulers among them', () => {
  expect(new Set(PATHS.map((path) => path.split('/')[1]))).toEqual(new Set(MODELS.map(({ id }) => id)))
})

test.each([
  ...['min-min', 'max-min', 'sufferage'].map((id) => ({
    id,
    model: 'mapping',
    workload: 'gocj',
    workloadParams: { tasks: 60 },
    fleet: 'ralba-16',
  })),
  ...['min-min', 'max-min'].map((id) => ({
    id,
    model: 'batch',
    workload: 'synthetic-hpc2n',
    workloadParams: { jobs: 60 },
    fleet: 'cspso',
  })),
  ...['min-min', 'max-min', 'dls', 'etf'].map((id) => ({
    id,
    model: 'workflows',
    workload: 'montage',
    workloadParams: { tasks: 60 },
    fleet: 'plain-8',
  })),
])('after a change, the quick $id of $model carries on as its plain rule does', async ({ id, ...request }) => {
  const sources = [id, `plugins/${request.model}/${id}.fork.ts`].map((scheduler) => ({ ...request, scheduler }))
  for (const index of [3, 25, 50]) {
    const { options } = await viewDecision(workbench, sources[0], index)
    const choice = options.findLast(({ isChosen, obstacle }) => !isChosen && !obstacle)?.choice as number
    const [quick, plain] = await Promise.all(sources.map((source) => whatIf(workbench, source, index, choice)))
    expect([quick.isReplanned, quick.metrics]).toEqual([true, plain.metrics])
  }
})
