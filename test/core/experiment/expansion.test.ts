import { describe, expect, test } from 'vitest'
import { groupBy } from '../../../core/base/arrays'
import { describeIssue } from '../../../core/base/errors'
import { absoluteFrom, relativeTo } from '../../../core/experiment/paths'
import { runCount } from '../../../core/experiment/plan'
import { parseExperiment } from '../../../core/experiment/spec'
import { fixture, scratch } from '../../support/files'
import { workbench, runAll } from '../../support/workbench'

const base = {
  model: 'mapping',
  workloads: [{ generator: 'gocj', params: { tasks: 20 } }],
  fleets: [{ preset: 'ralba-16' }],
  schedulers: [{ id: 'rs' }],
  repetitions: 3,
}

const plan = async (changes: object, directory = '.') =>
  workbench.plan(parseExperiment({ ...base, ...changes }), directory)
const complaints = (changes: object) =>
  plan(changes).then(
    () => [],
    (error) => error.issues.map(describeIssue),
  )

describe('seeds', () => {
  test('adding rivals and workloads, in any order, changes no other run', async () => {
    const alone = await runAll(base)
    const crowded = await runAll({
      ...base,
      workloads: [{ generator: 'gocj', params: { tasks: [5, 20] } }],
      schedulers: [{ id: 'mct' }, { id: 'rs' }],
      repetitions: 4,
    })
    for (const { id, seed, hash } of alone) expect(crowded).toContainEqual(expect.objectContaining({ id, seed, hash }))
  })

  test('a repetition gives every scheduler the same problem, and the next gives another', async () => {
    const runs = await runAll({ ...base, schedulers: [{ id: ['rs', 'mct', 'ralba'] }] })
    const repetitionsByProblem = [...groupBy(runs, (run) => run.problemHash).values()].map((group) =>
      group.map((run) => run.repetition),
    )
    expect(repetitionsByProblem).toEqual([
      [0, 0, 0],
      [1, 1, 1],
      [2, 2, 2],
    ])
  })

  test('seeds 1, 11 and 111 differ, and 1 repeats', async () => {
    const hashes = await Promise.all([1, 1, 11, 111].map(async (seed) => (await runAll({ ...base, seed }))[0].hash))
    expect(hashes[1]).toBe(hashes[0])
    expect(new Set(hashes).size).toBe(3)
  })

  test('the same tasks get the same seeds from any file', async () => {
    const files = ['tasks-clean.csv', 'tasks-spreadsheet.csv', 'tasks-cloudsim-names.tsv'].map((name) =>
      fixture(`inputs/${name}`),
    )
    const runs = await runAll({ ...base, workloads: [{ file: files }], repetitions: 1 })
    expect(runs.map(({ hash }) => hash)).toEqual([runs[0].hash, runs[0].hash, runs[0].hash])
  })

  test('a run says whether its seed mattered', async () => {
    const runs = await runAll({ ...base, schedulers: [{ id: ['rs', 'mct'] }], repetitions: 1 })
    expect(runs.map((run) => run.usedRandom)).toEqual([true, false])
  })
})

describe('sweeps', () => {
  test('lists multiply, and variants are named by what differs', async () => {
    const swept = await plan({
      workloads: [{ generator: 'gocj', params: { tasks: [10, 20] } }],
      fleets: [{ preset: ['ralba-16', 'ralba-50'] }],
      schedulers: [
        { file: fixture('my-mct.ts'), params: { noise: [0, 0.1] } },
        { id: 'fcfs' },
        { id: 'mct', label: 'plain' },
      ],
    })
    expect(swept.schedulers.map(({ variant }) => variant)).toEqual([
      'my-mct (noise=0)',
      'my-mct (noise=0.1)',
      'fcfs',
      'plain',
    ])
    expect(swept.scenarios[3].label).toBe('gocj (tasks=20) on ralba-50')
    expect(runCount(swept)).toBe(2 * 2 * 4 * 3)
  })

  test('a matrix runs once, without the fleets that do not fit it', async () => {
    const { scenarios, warnings } = await plan(
      { workloads: [{ file: 'm.txt' }], fleets: [{ preset: ['ralba-16', 'ralba-50'] }] },
      scratch({ 'm.txt': '1 2\n3.5\n4' }),
    )
    expect(scenarios.map(({ label }) => label)).toEqual(['m.txt'])
    expect(warnings[0]).toContain('m.txt runs without ralba-16')
  })

  test('too many runs are refused before any is made', async () => {
    expect(await complaints({ repetitions: 1_000_000, schedulers: [{ id: ['rs', 'rr'] }] })).toEqual([
      'this makes 2,000,000 runs; an experiment can have 1,000,000 runs',
    ])
  })
})

describe('mistakes', () => {
  test('all faults of shape come at once, with their paths', async () => {
    expect(await complaints({ repetitons: 3, seed: 1.5, schedulers: [{ label: 'x' }] })).toEqual([
      'schedulers[0]: needs exactly one of "id", "file"',
      expect.stringMatching(/^seed: /),
      'unknown key "repetitons"; did you mean "repetitions"?',
    ])
  })

  test('all faults of content come at once, with their paths', async () => {
    const changes = {
      workloads: [{ generator: 'gocj', params: { tasks: [10, -1] } }],
      fleets: [{ preset: 'ralba-5O' }],
      schedulers: [{ id: 'mct' }, { id: 'suffrage' }, { id: 'mct' }],
    }
    expect(await complaints(changes)).toEqual([
      'fleets[0]: unknown fleet preset "ralba-5O"; did you mean "ralba-50"?',
      'workloads[0].params.tasks: must be at least 0, not -1',
      'schedulers[1]: unknown mapping scheduler "suffrage"; did you mean "sufferage"?',
      'schedulers: "mct" is listed twice; remove one, or give each a "label"',
    ])
  })

  test("another model's id is no misspelling, and a rule may have no parameters", async () => {
    const changes = {
      workloads: [{ generator: 'montage' }],
      schedulers: [{ id: 'heft' }, { id: 'mct', params: { tasks: 10 } }],
    }
    expect(await complaints(changes)).toEqual([
      expect.stringContaining('unknown generator "montage", which is for the model workflows; choose from'),
      expect.stringContaining('unknown mapping scheduler "heft", which is for the model workflows; choose from'),
      'schedulers[1].params.tasks: unknown name "tasks"; it takes no parameters',
    ])
  })
})

test("paths move with the experiment's file, those in parameters too", () => {
  const spec = parseExperiment({
    ...base,
    workloads: [{ file: ['a.txt'] }],
    schedulers: [{ file: 'p/x.ts', params: { start: 'y.ts', mode: 'file' } }],
  })
  expect(relativeTo('/study/p', absoluteFrom('/study', spec))).toMatchObject({
    workloads: [{ file: ['../a.txt'] }],
    schedulers: [{ file: 'x.ts', params: { start: '../y.ts', mode: 'file' } }],
  })
})
