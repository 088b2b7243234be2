// Prints an explanation for people.
import { countOf, formatNumber, labelWithUnit } from '../app/basics'
import type {
  Causes,
  DecisionOption,
  DecisionView,
  Explanation,
  ItemList,
  Quantity,
  Reading,
  RunFault,
  Stretch,
  WhatIf,
} from '../app/public-types'
import { print, printTable } from './output'

const SHOWN_OPTIONS = 20
const SHOWN_LINKS = 30
const SHOWN_PARTS = 10
const SHOWN_ITEMS = 10

const shown = (value: Reading): string => (typeof value === 'string' ? value : formatNumber(value))

const heading = (quantity: Quantity): string => `${labelWithUnit(quantity)}${quantity.isHidden ? '*' : ''}`

const listed = (state: string, { count, items }: ItemList): string =>
  `${formatNumber(count)} ${state}: ${items.slice(0, SHOWN_ITEMS).join(', ')}${count > SHOWN_ITEMS ? ', …' : ''}`

function printRest(count: number, noun: string): void {
  if (count > 0) print(`… and ${countOf(count, `other ${noun}`)}; --format json has them.`)
}

function printStretches(stretches: Stretch[]): void {
  const length = ({ fromSeconds, toSeconds }: Stretch): number => toSeconds - fromSeconds
  const longest = new Set(stretches.toSorted((a, b) => length(b) - length(a)).slice(0, SHOWN_LINKS))
  printTable(
    ['From (s)', 'To (s)', ''],
    stretches
      .filter((one) => longest.has(one))
      .map(({ fromSeconds, toSeconds, text }) => [shown(fromSeconds), shown(toSeconds), text]),
  )
  if (stretches.length > longest.size)
    print(`These are the longest of ${formatNumber(stretches.length)}; --format json has them all.`)
}

function printDecision({
  index,
  seconds,
  text,
  facts,
  columns,
  options,
  rankedBy = -1,
  comparison,
  waiting,
  running,
  log,
}: DecisionView): void {
  print(`Decision ${index}, at ${shown(seconds)} s: ${text}.`)
  if (facts.length > 0) print(facts.map((fact) => `${heading(fact)}: ${shown(fact.value)}`).join('; '))
  if (waiting.count > 0) print(listed('yet to place', waiting))
  if (running.count > 0) print(listed('running', running))
  for (const line of log) print(`Log: ${line}`)
  if (options.length === 0) return
  const group = ({ isChosen, obstacle }: DecisionOption): number => (isChosen ? 0 : obstacle ? 2 : 1)
  const merit = ({ values }: DecisionOption): number => Number(values[rankedBy] ?? 0)
  const kept = new Set(options.toSorted((a, b) => group(a) - group(b) || merit(a) - merit(b)).slice(0, SHOWN_OPTIONS))
  print()
  printTable(
    ['Choice', '', ...columns.map(heading), ''],
    options
      .filter((option) => kept.has(option))
      .map(({ choice, label, values, isChosen, obstacle }) => [
        String(choice),
        label,
        ...values.map(shown),
        [isChosen && '← chosen', obstacle].filter(Boolean).join(', but '),
      ]),
  )
  printRest(options.length - kept.size, 'choice')
  if ([...facts, ...columns].some(({ isHidden }) => isHidden)) print('* The scheduler could not see this.')
  if (comparison) print(comparison)
}

function printCauses({ chain, chainSummary, shares }: Causes): void {
  if (chainSummary) {
    print(chainSummary)
    printStretches(chain)
  }
  if (!shares) return
  if (chainSummary) print()
  print(shares.summary)
  printTable(
    ['', heading(shares.quantity), 'Share'],
    shares.parts
      .slice(0, SHOWN_PARTS)
      .map(({ label, value, share }) => [label, shown(value), `${(100 * share).toFixed(1)}%`]),
  )
  if (shares.parts.length > SHOWN_PARTS) print(`These are the first ${SHOWN_PARTS}; --format json has more.`)
}

function printFault(status: string, { reason, summary, source }: RunFault): void {
  print(`${status}: ${reason}`)
  print(summary)
  if (!source) return
  print(`${source.file}, line ${source.line}:`)
  const width = String(source.firstLine + source.lines.length).length
  source.lines.forEach((text, at) => {
    const line = source.firstLine + at
    print(
      `${line === source.line ? '>' : ' '} ${String(line).padStart(width)} | ${text.replaceAll('\t', '  ')}`.trimEnd(),
    )
  })
}

function printWhatIf({ changed, note, status, reason, metrics }: WhatIf): void {
  print(`What if: ${changed.text}. ${note}`)
  if (status !== 'ok') return print(`That run is not valid (${status}): ${reason}`)
  const change = (before: number | null, after: number | null): string =>
    before && after !== null && after !== before
      ? `${after > before ? '+' : ''}${((100 * (after - before)) / Math.abs(before)).toFixed(2)}%`
      : ''
  printTable(
    ['Metric', 'Original', 'Changed', 'Change'],
    metrics.map((one) => [
      labelWithUnit(one),
      shown(one.original),
      shown(one.changed),
      change(one.original, one.changed),
    ]),
  )
}

export function printExplanation(report: Explanation): void {
  const { scheduler, decisionCount, basisNote, status, fault, causes, task, decisions, whatIf, difference } = report
  const section = <Part>(part: Part | undefined, printPart: (part: Part) => void): void => {
    if (part === undefined) return
    print()
    printPart(part)
  }
  print(`${scheduler} took ${countOf(decisionCount, 'decision')}. ${basisNote}`)
  section(fault, (part) => printFault(status, part))
  section(causes, printCauses)
  section(task, ({ summary, waits, decisions: own }) => {
    print(summary)
    if (waits.length > 0) printStretches(waits)
    if (own.length > 1)
      print(
        `${listed('decisions about it', { count: own.length, items: own.map(({ index }) => index) })}. This is the last.`,
      )
  })
  section(report.decision ?? task?.decision, printDecision)
  section(decisions, (all) => {
    for (const { index, seconds, text, log } of all)
      print([...log.map((line) => `  Log: ${line}`), `${index}, at ${shown(seconds)} s: ${text}`].join('\n'))
  })
  section(difference, ({ summary }) => print(summary))
  section(whatIf, printWhatIf)
}
