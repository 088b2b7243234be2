import { Command, Option } from 'commander'
import { countOf, formatNumber, labelWithUnit } from '../../app/basics'
import { typedValues } from '../../app/entries'
import {
  checkPlugin,
  DEFAULT_STUDIO_SECONDS,
  DEFAULT_TRIES,
  findPluginLoss,
  ganttLines,
  graphLines,
  instanceTables,
  lossForScripts,
  type LossSearch,
  type SampleRows,
  saveInstance,
  type TestOptions,
} from '../../app/studio'
import { createPlugin, describePlugin, listTemplates } from '../../app/studio-files'
import { explainLoss } from '../../app/why'
import { type Workbench, withWorkbench } from '../../app/workbench'
import { printExplanation } from '../explaining'
import {
  command,
  type CommonOptions,
  type Pairs,
  pairsOption,
  positiveNumber,
  positiveWholeNumber,
  wholeNumber,
} from '../options'
import { EXIT, print, printJson, printTable, tell } from '../output'

interface NewOptions extends CommonOptions {
  model: string
  template?: string
  fork?: string
  out?: string
}

interface TryOptions extends CommonOptions {
  param?: Pairs
  timeout: number
  out?: string
}

const SHOWN_ROWS = 20

async function create(workbench: Workbench, id: string, options: NewOptions): Promise<void> {
  const file = await createPlugin(workbench, { ...options, id }, options.out)
  if (options.format === 'json') return printJson({ id, model: options.model, file })
  const next = options.template === 'metric' ? 'extend ARCHIVE --metric-file' : 'plugin check'
  print(`Wrote ${file}\nIts folder type-checks in any editor. Next: schedlab ${next} "${file}"`)
}

async function testOptions(workbench: Workbench, file: string, { param, timeout }: TryOptions): Promise<TestOptions> {
  const { manifest } = await describePlugin(workbench, file)
  return { file, params: typedValues(manifest.params, param), seconds: timeout }
}

function printInstance(model: string, instance: SampleRows): void {
  const show = (cell: unknown): string => (typeof cell === 'number' ? formatNumber(cell) : [cell].flat().join(' '))
  for (const { noun, columns, rows } of instanceTables(model, instance)) {
    print()
    if (rows.length === 0) print(`No ${noun}s.`)
    else {
      printTable(
        [noun[0].toUpperCase() + noun.slice(1), ...columns.map(labelWithUnit)],
        rows.slice(0, SHOWN_ROWS).map((row, index) => [String(index), ...columns.map(({ key }) => show(row[key]))]),
      )
    }
    if (rows.length > SHOWN_ROWS) print(`and ${rows.length - SHOWN_ROWS} more`)
  }
}

function save(model: string, instance: SampleRows, file: string, { out, param = {} }: TryOptions): void {
  if (!out) return
  const { files, settings } = saveInstance(model, instance, out)
  const flags = (flag: string, values: object): string[] =>
    Object.entries(values).map((pair) => `${flag} ${pair.join('=')}`)
  const words = [
    ...files.map(({ role, path }) => `--${role} "${path}"`),
    ...flags('--setting', settings),
    `--seed ${instance.seed} --scheduler "${file}"`,
    ...flags('--param', param),
  ]
  tell(`Saved. To run it again: schedlab solve --model ${model} ${words.join(' ')}`)
}

async function check(workbench: Workbench, file: string, options: TryOptions): Promise<void> {
  const report = await checkPlugin(workbench, await testOptions(workbench, file, options))
  const { steps, failure, passed } = report
  if (!passed) process.exitCode = EXIT.failure
  if (options.format === 'json') printJson(report)
  else {
    printTable(
      ['Check', 'Result', ''],
      steps.map(({ name, status, detail }) => [name, status, detail]),
    )
    print(`\n${report.scheduler} ${passed ? 'passes' : 'fails'} the check.`)
    if (failure) {
      const { location, reason, log, instance } = failure
      print(`On the smallest failing instance: ${location ? `${location.file}, line ${location.line}: ` : ''}${reason}`)
      printInstance(report.model, instance)
      if (log.length > 0) print(`\nIts log ends:\n${log.slice(-SHOWN_ROWS).join('\n')}`)
    }
  }
  if (failure) save(report.model, failure.instance, file, options)
}

async function loses(
  workbench: Workbench,
  file: string,
  options: TryOptions & LossSearch & { explain?: boolean },
): Promise<void> {
  const tested = await testOptions(workbench, file, options)
  const report = await findPluginLoss(workbench, { ...options, ...tested })
  const { scheduler, rival, metric, tried, failedRuns, loss } = report
  const run = loss && { plugin: file, params: tested.params, instance: loss.instance }
  const explanations = run && options.explain ? await explainLoss(workbench, run, options.rival ?? rival) : undefined
  if (failedRuns > 0) tell(`warning: ${scheduler} failed on ${countOf(failedRuns, 'instance')}; run plugin check`)
  if (options.format === 'json') {
    const shown = lossForScripts(report)
    printJson({ ...shown, loss: shown.loss && { ...shown.loss, explanations } })
  } else if (!loss) print(`${scheduler} was never worse than ${rival} on ${countOf(tried, 'small instance')}.`)
  else {
    const [own, other] = loss.values.map(formatNumber)
    const share = loss.percent === null ? '' : `, ${loss.percent.toFixed(1)}% worse`
    print(`${labelWithUnit(metric)}: ${own} for ${scheduler} against ${other} for ${rival}${share}.`)
    if (loss.divergence) print(loss.divergence.description)
    if (loss.usedRandom) print(`This is under seed ${loss.instance.seed}; another may give other schedules.`)
    if (loss.graph) {
      print(`\nEach ${loss.graph.noun}, indented by its depth, and what it sends to its children:`)
      print(graphLines(loss.graph).join('\n'))
      ganttLines(loss.timelines).forEach((lines, side) => print(['', [scheduler, rival][side], ...lines].join('\n')))
    }
    printInstance(report.model, loss.instance)
    for (const explanation of explanations ?? []) {
      print()
      printExplanation(explanation)
    }
  }
  if (loss) save(report.model, loss.instance, file, options)
}

function tryCommand(name: string, description: string): Command {
  return command(name, description)
    .argument('<file>', "the plugin's .ts file")
    .addOption(pairsOption('--param <name=value>', 'a parameter of the plugin'))
    .option('--timeout <seconds>', 'the time limit of each run', positiveNumber, DEFAULT_STUDIO_SECONDS)
    .option('--out <folder>', 'save the instance that was found, as a workload file and a fleet file')
}

export default function pluginCommand(): Command {
  const templates = [...new Set(listTemplates().map(({ id }) => id))].join(', ')
  return new Command('plugin')
    .description('start, check and probe a scheduler of your own')
    .exitOverride()
    .addCommand(
      command('new', 'write a folder with a working scheduler')
        .argument('[id]', 'its id, in kebab-case', 'my-scheduler')
        .option('--model <id>', 'the kind of problem (see: list models)', 'mapping')
        .option('--template <id>', `what to start from; the model's simplest by default (${templates})`)
        .addOption(new Option('--fork <id>', 'start from a copy of this scheduler instead').conflicts('template'))
        .option('--out <folder>', "the new folder (default: one named by the id, among the workspace's plugins)")
        .action((id: string, options: NewOptions) =>
          withWorkbench({ ...options, jobs: 1 }, (workbench) => create(workbench, id, options)),
        ),
    )
    .addCommand(
      tryCommand(
        'check',
        'try it on seeded instances and edge cases, for determinism, and for how its time grows',
      ).action((file: string, options: TryOptions) =>
        withWorkbench({ ...options, jobs: 1 }, (workbench) => check(workbench, file, options)),
      ),
    )
    .addCommand(
      tryCommand('loses', 'find a small instance on which it is worst against a rival')
        .option('--rival <id|file>', 'the rival (default: the first baseline of its kind)')
        .option('--metric <key>', 'the metric (default: the one that would rank a study of it)')
        .option('--tries <n>', 'how many instances to try', positiveWholeNumber, DEFAULT_TRIES)
        .option('--seed <n>', 'the seed of the search and of the runs', wholeNumber, 1)
        .option('--explain', 'show the first decision in which the two differ, as each of them saw it')
        .action((file: string, options: TryOptions & LossSearch) =>
          withWorkbench(options, (workbench) => loses(workbench, file, options)),
        ),
    )
}
