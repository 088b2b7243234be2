// Runs that are small enough to follow by hand.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import type { LossRun, WhatIf } from '../../../core/app/public-types'
import {
  explain,
  explainResult,
  explainTask,
  firstDifference,
  listDecisions,
  openRun,
  viewDecision,
  whatIf,
} from '../../../core/app/why'
import { scratch } from '../../support/files'
import { pluginFile, workbench } from '../../support/workbench'
import { archiveOf, edited, runsIn } from '../archive/support'

type Instance = Omit<LossRun['instance'], 'seed' | 'settings'> & { settings?: LossRun['instance']['settings'] }

const on = (instance: Instance, plugin: string): LossRun => ({
  plugin: plugin.endsWith('.ts') ? plugin : `plugins/${plugin}.ts`,
  instance: { settings: {}, seed: 1, ...instance },
})
const valuesOf = ({ metrics }: WhatIf, key: string) =>
  metrics.filter((one) => one.key === key).flatMap((one) => [one.original, one.changed])
const texts = (parts: { text: string }[]) => parts.map(({ text }) => text)

/** The tasks take 2, 6 and 4 s on VM 0, and half of that on VM 1. */
const TASKS = { workload: [1000, 3000, 2000].map((length) => ({ length })), fleet: [{ mips: 500 }, { mips: 1000 }] }
const BUILDER = `import { PlanBuilder } from 'schedlab/plugin'`

describe('a mapping planner', () => {
  const mct = on(TASKS, 'mapping/mct')

  test('a task has its wait, and what each VM would have given', async () => {
    const { summary, waits, decision } = await explainTask(workbench, mct, 1)
    expect(summary).toBe('Task 1 was ready at 0 s. It started at 1 s on VM 1 · 1000 MIPS, and finished at 4 s.')
    expect(texts(waits)).toEqual(['Task 1 waited 1 s behind task 0'])
    expect(decision?.options.map(({ values }) => values)).toEqual([
      [0, 6, 6],
      [1, 3, 4],
    ])
    expect(decision?.comparison).toContain('was the best of 2 choices')
    expect(decision?.waiting).toEqual({ count: 2, items: [1, 2] })
  })

  test('on a builder it carries on after a change, and a finished plan keeps its other tasks', async () => {
    // MCT now sends task 2 to the fast VM. The fixed plan leaves it behind task 1.
    const carriedOn = await whatIf(workbench, mct, 1, 0)
    expect([carriedOn.isReplanned, ...valuesOf(carriedOn, 'makespan')]).toEqual([true, 4, 6])
    const kept = await whatIf(workbench, on(TASKS, pluginFile('schedule: () => [1, 1, 0]')), 1, 0)
    expect([kept.isReplanned, ...valuesOf(kept, 'makespan')]).toEqual([false, 4, 10])
  })

  test('two runs part at their first differing decision', async () => {
    const { index, summary } = await firstDifference(workbench, mct, on(TASKS, pluginFile('schedule: () => [1, 0, 0]')))
    expect(index).toBe(1)
    expect(summary).toContain('Under mine: Task 1 goes to VM 0')
    const other = on({ ...TASKS, workload: TASKS.workload.toReversed() }, 'mapping/mct')
    await expect(firstDifference(workbench, mct, other)).rejects.toThrow('different workloads')
  })

  test('a difference says when it is only one of order, or when the problems differ', async () => {
    const reordered = on(TASKS, pluginFile('schedule: () => ({ assignment: [1, 1, 0], order: [2, 0, 1] })'))
    expect((await firstDifference(workbench, mct, reordered)).summary).toMatch(/decision 0.*same schedule\.$/)
    const faster = on({ ...TASKS, fleet: [{ mips: 5000 }, { mips: 1000 }] }, 'mapping/mct')
    expect((await firstDifference(workbench, mct, faster)).summary).toContain('not face the same problem')
  })

  test('a planner that drops the changed draft has not carried on, even if its answer has that step', async () => {
    const members = `schedule(problem) {
      const drafts = [[1, 1, 0], [0, 0, 0]].map((vms) => {
        const builder = new PlanBuilder(problem)
        vms.forEach((vm, task) => builder.assign(task, vm))
        return builder
      })
      return drafts[drafts[0].readyTime(1) === 4 ? 0 : 1].plan()
    }`
    const changed = await whatIf(workbench, on(TASKS, pluginFile(members, { before: BUILDER })), 0, 0)
    expect([changed.isReplanned, ...valuesOf(changed, 'makespan')]).toEqual([false, 4, 6])
  })

  test('a task is found by a name that is a number past the last row', async () => {
    const workload = TASKS.workload.map((task, row) => ({ ...task, name: String(700 + row) }))
    expect((await explainTask(workbench, on({ ...TASKS, workload }, 'mapping/mct'), '701')).item).toBe(1)
  })

  test('a task, a decision or a choice that does not exist is refused', async () => {
    await expect(explainTask(workbench, mct, 3)).rejects.toThrow('no row "3": it has 3 rows')
    await expect(viewDecision(workbench, mct, -1)).rejects.toThrow('the run has 3 decisions')
    await expect(whatIf(workbench, mct, 0, 2)).rejects.toThrow('no choice 2; it has 0, 1')
  })
})

describe("a plugin's scores and log", () => {
  const scoring = (scores: string) =>
    pluginFile(
      `schedule(problem, { explain, log, random }) {
        const builder = new PlanBuilder(problem)
        for (let task = 0; task < problem.taskCount; task++) {
          log('placing', task)
          explain(task, () => ${scores})
          builder.assign(task, Math.floor(random() * 2))
        }
        return builder.plan()
      }`,
      { before: BUILDER },
    )
  const MANY = { ...TASKS, workload: Array.from({ length: 1200 }, () => ({ length: 1000 })) }

  test('come with their decision, also far into a long run', async () => {
    const source = on(MANY, scoring('({ Twice: 2 * task, Luck: [task, -task] })'))
    const { facts, columns, options, log } = await viewDecision(workbench, source, 1100)
    expect(facts.at(-1)).toEqual({ label: 'Twice', value: 2200, isOwn: true })
    expect([columns.at(-1), ...options.map(({ values }) => values.at(-1))]).toEqual([
      { label: 'Luck', isOwn: true },
      1100,
      -1100,
    ])
    expect(log).toEqual(['placing 1100'])
  })

  test('are never computed in an ordinary run, and scores that change the run are refused', async () => {
    const spec = { model: 'mapping', workloads: [{ rows: MANY.workload }], fleets: [{ rows: MANY.fleet }] }
    const archive = await archiveOf({ ...spec, schedulers: [{ file: scoring('(log("scored"), { Luck: random() })') }] })
    await expect(openRun(workbench, { archive })).rejects.toThrow('context.explain must change nothing')
    await expect(openRun(workbench, on(MANY, scoring('({ Luck: random() })')))).rejects.toThrow('must change nothing')
  })

  test('follow a task through the batches of a run with arrivals', async () => {
    const workload = [0, 5, 5].map((arrival, task) => ({ arrival, length: 1000 * (task + 1) }))
    const source = on({ ...TASKS, workload }, scoring('({ Size: problem.size(task) })'))
    expect((await explainTask(workbench, source, 2)).decision?.facts.at(-1)).toMatchObject({
      label: 'Size',
      value: 3000,
    })
  })
})

test("a policy's decisions are seen alike by stepping and by asking for the task", async () => {
  const source = {
    model: 'mapping',
    workload: 'gocj',
    workloadParams: { tasks: 700 },
    fleet: 'ralba-16',
    scheduler: 'least-work',
    settings: { load: 0.9 },
  }
  const stepped = []
  for (let index = 500; index < 700; index++) stepped.push(await viewDecision(workbench, source, index))
  for (const view of [stepped[0], stepped[199]]) {
    // Another spelling of the same run gets a replay of its own.
    expect(
      (await explainTask(workbench, { ...source, params: {}, seed: view.index === 500 ? 1 : undefined }, view.item))
        .decision,
    ).toEqual(view)
  }
  // Its VM's work ends at the time that the decision foresaw.
  const { decision, finishSeconds } = await explainTask(workbench, source, stepped[9].item)
  expect(decision?.options[decision.choice].values[2]).toBeCloseTo(finishSeconds as number, 6)
})

describe('a workflow', () => {
  // Task 0 runs on machine 0 until 2 s, and its data takes 3 s to machine 1.
  const FORK = {
    workload: {
      tasks: [2, 1, 4].map((work) => ({ work })),
      edges: ['1', '2'].map((child) => ({ parent: '0', child, bytes: 3 })),
    },
    fleet: [1, 1].map((speed) => ({ speed, bandwidth: 1 })),
  }
  const planned = (plan: string) => on(FORK, pluginFile(`schedule: () => (${plan})`, { model: 'workflows' }))

  test('the chain has the runs, the transfer and the idle time that end at the makespan', async () => {
    const { chain, chainSummary } = await explainResult(
      workbench,
      planned('{ assignment: [0, 0, 1], taskStart: [0, 2, 6] }'),
    )
    expect(texts(chain)).toEqual([
      'Task 0 ran for 2 s on machine 0',
      'Task 2 waited 3 s for the data of task 0',
      'Task 2 waited 1 s with nothing in its way that the chart shows',
      'Task 2 ran for 4 s on machine 1',
    ])
    expect(chainSummary).toBe('The run ends at 10 s, after a chain of 2 tasks: 6 s of running and 4 s of waiting.')
  })

  test('a task that is moved in a finished plan takes its earliest start', async () => {
    const changed = await whatIf(workbench, planned('{ assignment: [0, 0, 1], taskStart: [0, 2, 6] }'), 2, 0)
    expect(valuesOf(changed, 'makespan')).toEqual([10, 7])
  })

  test('under shared links, a note says that the options and the chart have different times', async () => {
    const noteUnder = async (network: string) =>
      (await openRun(workbench, on({ ...FORK, settings: { network } }, 'workflows/heft'))).basisNote
    expect(await noteUnder('shared')).toContain('The options have the times of free links')
    expect(await noteUnder('free')).not.toContain('links')
  })

  test('of two tasks that overlap, the later one broke the rule', async () => {
    const { fault } = await openRun(workbench, planned('{ assignment: [0, 0, 0], taskStart: [0, 3, 2] }'))
    expect(fault).toMatchObject({ decision: 2, summary: 'Decision 2 broke the rule: Task 1 goes to machine 0.' })
  })

  test('a bad step on a builder is shown at its line', async () => {
    const plugin = pluginFile(
      `schedule(problem) {
        const builder = new WorkflowPlanBuilder(problem)
        builder.insert(0)
        builder.put(1, 1, 2)
        builder.insert(2)
        return builder.plan()
      }`,
      { model: 'workflows', before: `import { WorkflowPlanBuilder } from 'schedlab/plugin'` },
    )
    const { fault, timeline } = await openRun(workbench, on(FORK, plugin))
    expect(fault?.decision).toBe(1)
    expect(fault?.source?.lines[fault.source.line - fault.source.firstLine]).toContain('builder.put(1, 1, 2)')
    expect([...timeline.endSeconds]).toEqual([2, 3, 6])
  })
})

test('a batch job runs on cores of a VM, behind the job that held them', async () => {
  const workload = [20, 30].map((length, job) => ({ length, cores: 2 + job }))
  const source = on({ workload, fleet: [{ name: 'big', cores: 4, mips: 1 }] }, 'batch/fcfs')
  const { summary, waits } = await explainTask(workbench, source, 1)
  expect(summary).toBe('Job 1 was ready at 0 s. It started at 10 s on 3 cores of VM 0 · big, and finished at 20 s.')
  expect(texts(waits)).toEqual(['Job 1 waited 10 s behind job 0'])
})

describe('a queue', () => {
  // Lease 1 needs all nodes. Behind it, lease 2 would fit beside lease 0.
  const SITE = {
    workload: [
      [0, 100, 1],
      [0, 50, 2],
      [0, 10, 1],
    ].map(([submit, duration, nodes]) => ({ submit, duration, nodes })),
    fleet: [{ nodes: 2 }],
  }
  const fcfs = on(SITE, 'leases/fcfs')

  test('a decision lists the queue, and one job makes up most of the slowdown', async () => {
    const { options, running } = await viewDecision(workbench, fcfs, 0)
    expect(options.map(({ choice, obstacle }) => [choice, obstacle])).toEqual(
      [0, 1, 2, -1].map((choice) => [choice, undefined]),
    )
    expect(running.count).toBe(0)
    // The slowdowns are 100/100, 150/50 and 160/10.
    const { shares, chain } = await explainResult(workbench, fcfs)
    expect(shares?.parts).toEqual([{ item: 2, label: 'Lease 2', value: 16, share: 16 / 20 }])
    expect(chain.map(({ item }) => item)).toEqual([0, 1, 2])
  })

  test("the queue shows each job's user, where the workload has users", async () => {
    const workload = SITE.workload.map((job, row) => ({ ...job, user: ['ann', '', 'bob'][row] }))
    const { columns, options } = await viewDecision(workbench, on({ ...SITE, workload }, 'leases/fair-share'), 0)
    expect([columns.at(-1)?.label, ...options.map(({ values }) => values.at(-1))]).toEqual([
      'User',
      'ann',
      null,
      'bob',
      null,
    ])
    expect((await viewDecision(workbench, fcfs, 0)).columns.at(-1)?.label).toBe('Would end at')
  })

  test('a wait says for how long the scheduler left enough nodes idle', async () => {
    const waitsOf = async (lease: number) => texts((await explainTask(workbench, fcfs, lease)).waits)
    expect(await waitsOf(1)).toEqual(['Lease 1 waited 100 s behind lease 0'])
    expect(await waitsOf(2)).toEqual([
      'Lease 2 waited 150 s behind leases 0 and 1, though enough nodes were idle for 100 s of that',
    ])
  })

  test('the chain counts from the first submission, and says so', async () => {
    const late = on({ ...SITE, workload: [{ submit: 16, duration: 10, nodes: 1 }] }, 'leases/fcfs')
    expect((await explainResult(workbench, late)).chainSummary).toBe(
      'The run ends at 26 s, after a chain of 1 lease from 16 s on: 10 s of running and no waiting.',
    )
  })

  test('another job can start in its place', async () => {
    // Lease 2 runs until 10 s, lease 0 until 110 s and lease 1 until 160 s.
    const changed = await whatIf(workbench, fcfs, 0, 2)
    expect(valuesOf(changed, 'meanTurnaroundBE')).toEqual([410 / 3, 280 / 3])
    expect(changed.changed.text).toBe('Lease 0 goes on waiting, and lease 2 starts in its place')
    expect((await whatIf(workbench, fcfs, 2, -1)).status).toBe('stalled')
  })

  test('a number about each job becomes a column', async () => {
    const plugin = pluginFile(
      `decide(site, { explain, decideWith }) {
        for (const { lease, width } of site.queue) explain(lease, () => ({ Area: 10 * width }))
        return decideWith('fcfs')
      }, uses: ['fcfs']`,
      { model: 'leases' },
    )
    const { options } = await viewDecision(workbench, on(SITE, plugin), 0)
    expect(options.map(({ values }) => values.at(-1))).toEqual([10, 20, 10, null])
  })
})

describe('a run that breaks a rule', () => {
  const TRACE = { mips: 1000, ram: 3000, utilisation: [50, 50, 50, 50] }
  const HOST = { cores: 2, mips: 1000, ram: 4000, power: [80, 120] }
  const REQUEST = { duration: 10, deadline: 99, kind: 'cpu', cpu: 10, mem: 10, net: 10 }

  test.each<[string, Instance, string, string, string]>([
    ['mapping', TASKS, 'schedule() {\nreturn [0, 7, 0] }', 'Task 1 goes to VM 7', 'return [0, 7, 0]'],
    [
      'mapping',
      TASKS,
      'decide(state) {\nreturn [0, 0, 1].map((task) => ({ task, vm: 1 })) }',
      'Task 0 goes to VM 1',
      'return [0, 0, 1]',
    ],
    [
      'batch',
      { workload: [1, 1].map(() => ({ length: 10, cores: 1 })), fleet: [{ cores: 1, mips: 1 }] },
      'schedule() {\nreturn { vm: [0, 0], start: [0, 5] } }',
      'Job 1 goes to VM 0',
      'start: [0, 5]',
    ],
    [
      'online',
      { workload: [5, 0].map((arrival) => ({ ...REQUEST, arrival })), fleet: [{ count: 2 }] },
      'createPolicy() { return { choose(task) {\nreturn 9 * task.id } } }',
      'Task 0 goes to host 9',
      'return 9 * task.id',
    ],
    [
      'leases',
      { workload: [0, 5].map((submit) => ({ submit, duration: 10, nodes: 1 })), fleet: [{ nodes: 1 }] },
      'decide(site) { this.nodes ??= site.idle\nreturn [...site.queue].map((request) => ({ request, nodes: this.nodes })) }',
      'Lease 1 starts',
      'nodes: this.nodes',
    ],
    [
      'placement',
      { workload: [TRACE, TRACE], fleet: [HOST, HOST] },
      'createPolicy: () => ({ place: () => [1, 0],\nmigrate: () => [{ vm: 0, host: 0 }] })',
      'VM 0 goes to host 0',
      '',
    ],
  ])('in %s, it opens at that decision and line', async (model, instance, members, text, line) => {
    const { status, fault, decision } = await explain(workbench, on(instance, pluginFile(members, { model })))
    expect([status, decision?.text.replace(/ · .*/, '')]).toEqual(['invalid', text])
    expect(decision?.index).toBe(model === 'placement' ? 2 : 1)
    expect(fault?.source?.lines[fault.source.line - fault.source.firstLine]).toContain(line || 'migrate')
  })

  test('a timeout leaves the decisions before it, and blames no return', async () => {
    const scheduler = pluginFile('decide(state) { while (state.now > 0);\nreturn [{ task: 0, vm: 0 }] }')
    const request = { model: 'mapping', workload: 'gocj', fleet: 'ralba-16', scheduler, limits: { seconds: 0.25 } }
    expect(await openRun(workbench, request)).toMatchObject({
      status: 'timeout',
      decisionCount: 1,
      fault: { source: { line: 3 } },
    })
  })

  test('an exception leaves the decisions before it, and its own line', async () => {
    const members = `schedule(problem) { const builder = new PlanBuilder(problem); builder.assign(0)\nthrow new Error('oh') }`
    const { fault } = await openRun(workbench, on(TASKS, pluginFile(members, { before: BUILDER })))
    expect(fault).toMatchObject({ decision: 0, summary: 'The run failed after 1 decision.', source: { line: 4 } })
  })
})

describe('an archive', () => {
  const spec = { model: 'mapping', workloads: [{ rows: TASKS.workload }], fleets: [{ rows: TASKS.fleet }] }

  test('explains its runs, and a what-if leaves it as it was', async () => {
    const archive = await archiveOf({ ...spec, schedulers: [{ id: 'mct' }, { id: 'rr' }] })
    const [[mct, rr], bytes] = [await runsIn(archive), readFileSync(archive)]
    const report = await explain(
      workbench,
      { archive, run: mct.id },
      { task: 1, whatIf: 0, against: { archive, run: rr.id } },
    )
    expect([report.difference?.index, ...valuesOf(report.whatIf as WhatIf, 'makespan')]).toEqual([
      0,
      mct.metrics.makespan,
      6,
    ])
    expect(readFileSync(archive)).toEqual(bytes)
    await expect(openRun(workbench, { archive })).rejects.toThrow('it has 2 runs, so name one')
  })

  test("a what-if has the user's metrics, or says why not", async () => {
    const metric = (key: string, value: string) => ({
      file: join(
        scratch({
          'own.ts': `import { defineMetric } from 'schedlab/plugin'
            export default defineMetric({ key: '${key}', label: '${key}', better: 'lower', model: 'mapping', measure: ({ metrics }) => ${value} })`,
        }),
        'own.ts',
      ),
    })
    const metrics = [metric('twice', '2 * metrics.makespan'), metric('frail', 'metrics.makespan > 5 ? null.x : 1')]
    const archive = await archiveOf({ ...spec, schedulers: [{ id: 'mct' }], metrics })
    const solved = {
      model: 'mapping',
      workload: 'gocj',
      fleet: 'ralba-16',
      scheduler: 'mct',
      metricFiles: [metrics[0].file],
    }
    const [stored, fresh] = await Promise.all([{ archive }, solved].map((source) => whatIf(workbench, source, 1, 0)))
    expect([...valuesOf(stored, 'twice'), ...valuesOf(stored, 'frail')]).toEqual([8, 12, 1, null])
    expect(stored.note).toContain('The metric frail has no value: own.ts, line 2')
    expect(valuesOf(fresh, 'twice')).toEqual(valuesOf(fresh, 'makespan').map((seconds) => 2 * Number(seconds)))
  })

  test('a replay says where it departs from the stored run', async () => {
    const archive = await archiveOf({
      ...spec,
      schedulers: [{ id: 'mct' }, { file: pluginFile('schedule: () => [0, 7, 0]') }],
    })
    const [valid, invalid] = await runsIn(archive)
    const noteOn = async (path: string, run: string) => (await openRun(workbench, { archive: path, run })).basisNote
    for (const { id } of [valid, invalid]) expect(await noteOn(archive, id)).not.toContain('otherwise')
    const older = await edited(
      archive,
      `UPDATE meta SET value = value + 1 WHERE key = 'modelRevision';
       UPDATE results SET makespan = 5 WHERE status = 'ok';
       UPDATE results SET reason = 'in training: oh' WHERE status <> 'ok'`,
    )
    expect(await noteOn(older, valid.id)).toMatch(/the model has changed.*Makespan is 4 here, and 5 there/)
    expect(await noteOn(older, invalid.id)).toMatch(/fails otherwise.*in training: oh/)
    const other = await edited(archive, 'UPDATE results SET problemHash = randomblob(32)')
    await expect(noteOn(other, invalid.id)).rejects.toThrow('another problem')
  })

  test('an invalid front opens at the schedule that broke the rule', async () => {
    const file = pluginFile('schedule: () => ({ front: [[0, 0, 0], [0, 7, 0]] })')
    const archive = await archiveOf({ ...spec, schedulers: [{ file }], objectives: ['makespan', 'meanCompletion'] })
    const { fault, basisNote } = await openRun(workbench, { archive })
    expect(fault?.summary).toBe('Decision 1 broke the rule: Task 1 goes to VM 7.')
    expect(basisNote).toContain('at index 1 of its front')
  })

  test('a stored schedule has its hash also where jobs have owners, and shows who waited', async () => {
    const archive = await archiveOf({
      model: 'leases',
      workloads: [{ rows: [0, 1, 2, 15].map((submit) => ({ submit, duration: 10, nodes: 1, user: 'ann' })) }],
      fleets: [{ rows: [{ nodes: 1 }] }],
      schedulers: [
        {
          file: pluginFile(
            `params: { seconds: { type: 'number', default: 9 } }, uses: ['fcfs'], decide: (site, { decideWith }) => decideWith('fcfs')`,
            { model: 'leases' },
          ),
        },
      ],
    })
    expect(await openRun(workbench, { archive })).toMatchObject({ basis: 'timeline', decisionCount: 4 })
    expect((await viewDecision(workbench, { archive }, 1)).waiting).toEqual({ count: 2, items: [1, 2] })
  })

  test('a run that followed the clock is read from its stored plan', async () => {
    const archive = await archiveOf({ ...spec, schedulers: [{ id: 'sa', params: { seconds: 0.02 } }] })
    expect((await openRun(workbench, { archive })).basis).toBe('plan')
    expect(await listDecisions(workbench, { archive })).toHaveLength(3)
  })
})
