import type { Run } from '../../archive/reader'
import { countOf } from '../../base/format'
import type { Cell, Column, ResultTable } from '../../display/result-table'
import { listedDefaults } from '../../experiment/tuning'
import { domainText } from '../../experiment/tuning-space'
import type { Analysis } from '../analysis'
import { compare } from '../comparison'
import { fixedCell, fromColumns, SCHEDULER_COLUMN, schedulerCell } from '../tables/table'
import { failureText, formatP, inSentence, joined } from '../words'
import type { Measured } from './goal'
import { meanGainPercent, milestonesOf, type Story, storiesOf, trainingGainPercent } from './story'

type Heading = Pick<ResultTable, 'id' | 'title' | 'caption'>

const text = (label: string): Column => ({ label, isText: true })
const gainCell = (percent: number | null): Cell => fixedCell(percent, 2, 'exceptZero')
const TRAINING_GAIN: Column = {
  label: 'Gain in training (%)',
  definition:
    'Over the defaults, on the training instances that both ran on. It flatters, since the winner was chosen there.',
}

export function settingsText({ byConfiguration }: Story, configuration: number): string {
  const values = Object.entries(byConfiguration.get(configuration)?.[0].params ?? {})
  return `${configuration === 1 ? 'the defaults: ' : ''}${values.map(([name, value]) => `${name}=${value}`).join(', ')}`
}

/** A table with the rows of every tuned scheduler. Undefined if it has none. */
function tableOf(
  analysis: Analysis,
  headingOf: (stories: Story[]) => Heading,
  columns: Column[],
  rowsOf: (story: Story) => (Cell | Cell['value'])[][],
): ResultTable | undefined {
  const stories = storiesOf(analysis.archive)
  const rows = stories.flatMap((story) => {
    const name = schedulerCell(analysis, story.scheduler.variant)
    return rowsOf(story).map((row) => [
      name,
      ...row.map((one) => (one && typeof one === 'object' ? one : { value: one })),
    ])
  })
  if (rows.length === 0) return undefined
  return fromColumns(
    headingOf(stories),
    [SCHEDULER_COLUMN, ...columns].map((column, at) => [column, rows.map((row) => row[at])]),
  )
}

const goalText = (stories: Story[]): string =>
  joined([...new Set(stories.map(({ metric }) => inSentence(metric.label)))])

/** The tuned scheduler's valid runs in view, each with the result of the defaults on its instance. */
function testPairs({ archive, runs }: Analysis, story: Story): { run: Run; pair: Measured[] }[] {
  const { scheduler, metric, atDefaults } = story
  const measured = (run: Run): Measured => ({ value: run.metric(metric.key), front: run.front ?? null })
  const instanceOf = ({ scenario, repetition }: Run): string => `${repetition} ${scenario}`
  const listed = listedDefaults(archive.plan, scheduler)?.variant
  const ofListed = new Map(
    runs.filter(({ variant }) => variant === listed).map((run) => [instanceOf(run), measured(run)]),
  )
  return runs
    .filter(({ variant }) => variant === scheduler.variant)
    .flatMap((run) => {
      const base = atDefaults.get(run.id) ?? ofListed.get(instanceOf(run))
      return base ? { run, pair: [measured(run), base] } : []
    })
}

const FINDINGS = { better: 'better', worse: 'worse', equal: 'no difference', unclear: 'not significant' }

/** The gain, the wins, ties and losses, the p-value and the finding. */
function testCells(analysis: Analysis, story: Story): (Cell | Cell['value'])[] {
  const { scheduler, metric, hasFailed, valuesOf, raced } = story
  const only = (finding: string): Cell['value'][] => [null, null, null, finding]
  if (!scheduler.tuning.survivors) return only('still being tuned')
  if (raced.every(hasFailed)) {
    const cause = raced[0].status === 'ok' ? `no trial has a value for ${inSentence(metric.label)}` : failureText(raced)
    return only(`not tuned: ${cause}`)
  }
  if (scheduler.tuning.survivors[0] === 1) return only('the defaults won')
  const pairs = testPairs(analysis, story)
  if (pairs.length === 0)
    return only(scheduler.plugin.manifest.learns ? 'list it untuned too, to compare' : 'no runs yet')
  for (const [side, name] of ['it fails', 'the defaults fail'].entries())
    if (pairs.some(({ pair }) => hasFailed(pair[side]))) return only(`${name} on test instances`)
  const runs = pairs.flatMap(({ run, pair }) =>
    valuesOf(pair).map((value, side) =>
      run.with({ variant: side ? 'defaults' : 'tuned', metrics: { [metric.key]: value } }),
    ),
  )
  const [{ wins, ties, losses, p, outcome }] = compare({ plan: analysis.plan, runs }, metric, 'defaults').duels
  return [
    gainCell(
      meanGainPercent(
        story,
        pairs.map(({ pair }) => pair),
      ),
    ),
    `${wins} / ${ties} / ${losses}`,
    p === null ? null : { value: p, text: formatP(p) },
    FINDINGS[outcome],
  ]
}

export function tuningTable(analysis: Analysis): ResultTable | undefined {
  return tableOf(
    analysis,
    (stories) => ({
      id: 'tuning',
      title: 'Tuned against default',
      caption: `By ${goalText(stories)}, on the test workloads, which the tuning never saw. A positive gain is better. Each row has a test of its own.`,
    }),
    [
      { label: 'Runs spent' },
      { label: 'Budget' },
      { label: 'Configurations' },
      {
        label: 'Gain (%)',
        definition:
          'The mean over the test instances, in percent of the result of the defaults. If that is ever 0, the gain of the mean.',
      },
      text('Wins / ties / losses'),
      { label: 'p' },
      text('Finding'),
    ],
    (story) => [
      [story.raced.length, story.scheduler.tuning.runs, story.byConfiguration.size, ...testCells(analysis, story)],
    ],
  )
}

export function survivorsTable(analysis: Analysis): ResultTable | undefined {
  return tableOf(
    analysis,
    () => ({
      id: 'tuning-survivors',
      title: 'Surviving configurations',
      caption: 'No test told these from the first, which the experiment uses.',
    }),
    [{ label: 'Place' }, { label: 'Instances' }, TRAINING_GAIN, text('Parameters')],
    (story) =>
      (story.scheduler.tuning.survivors ?? []).map((configuration, place) => [
        place + 1,
        story.byConfiguration.get(configuration)?.length ?? 0,
        gainCell(trainingGainPercent(story, configuration)),
        settingsText(story, configuration),
      ]),
  )
}

export function tuningSpaceTable(analysis: Analysis): ResultTable | undefined {
  return tableOf(
    analysis,
    () => ({
      id: 'tuning-space',
      title: 'Tuned parameters',
      caption: 'A value at an end of its range suggests a wider range.',
    }),
    ['Parameter', 'Range', 'Default', 'Tuned'].map(text),
    ({ scheduler: { tuning, params } }) =>
      Object.entries(tuning.space).map(([name, domain]) => [
        name,
        domainText(domain),
        `${tuning.defaults[name]}`,
        tuning.survivors ? `${params[name]}` : null,
      ]),
  )
}

export function tuningProgressTable(analysis: Analysis): ResultTable | undefined {
  return tableOf(
    analysis,
    () => ({ id: 'tuning-progress', title: 'The best so far', caption: 'Each change of the leading configuration.' }),
    [{ label: 'Runs spent' }, TRAINING_GAIN, text('Parameters')],
    (story) =>
      milestonesOf(story).map(({ spent, configuration }) => [
        spent,
        gainCell(trainingGainPercent(story, configuration)),
        settingsText(story, configuration),
      ]),
  )
}

export function trialsTable(analysis: Analysis): ResultTable | undefined {
  return tableOf(
    analysis,
    (stories) => ({
      id: 'trials',
      title: 'Trials',
      caption: `The ${countOf(stories.flatMap(({ raced }) => raced).length, 'run')} of the races. The value is the ${goalText(stories)}.`,
    }),
    [
      ...['Trial', 'Race', 'Configuration', 'Instance'].map((label) => ({ label })),
      ...['Scenario', 'Seed', 'Status', 'Reason'].map(text),
      { label: 'Value' },
      text('Parameters'),
    ],
    (story) =>
      story.raced.map(({ number, race, configuration, instance, scenario, seed, status, reason, value }) => [
        ...[number, race, configuration, instance, scenario, `${seed}`, status, reason, value],
        settingsText(story, configuration),
      ]),
  )
}
