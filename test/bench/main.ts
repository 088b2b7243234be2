// npm run bench [-- TEXT | --all]: measures the cases whose file or name contains TEXT.
import { execFileSync, fork } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { printTable } from '../../core/cli/output'
import { withWorkbench } from '../../core/app/workbench'
import { findElectron } from '../support/find-electron'
import { type BenchCase, hasData, PYTHON } from './harness'

const REFERENCE_YARDSTICK_MS = 1200
const ONE_FILE = '--file'

const [filter, role, onlyFile] = process.argv.slice(2)
const files = import.meta.glob<BenchCase[]>('./cases/*.ts', { import: 'default', eager: true })
const casesOf = (file: string) =>
  files[file].filter(
    ({ name, isSlow }) => filter === '--all' || (filter ? `${file} ${name}`.includes(filter) : !isSlow),
  )

const yardstickMs = () => Number(execFileSync(process.execPath, ['test/bench/yardstick.mjs'], { encoding: 'utf8' }))
const show = (value: number) => Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 })

/** The figure, or what this machine lacks for it. */
async function measured({ needsData, needsWindow, needsPython, measure }: BenchCase): Promise<number | string> {
  if (needsData && !hasData) return 'needs the public traces'
  if (needsWindow && !findElectron()) return 'needs a display and Electron'
  if (needsPython && !existsSync(PYTHON)) return 'needs python/.env, or a path in SCHEDLAB_PYTHON'
  const workspace = mkdtempSync(join(tmpdir(), 'schedlab-bench-'))
  // No case may find what an earlier one parsed, or leave anything in the user's cache.
  process.env.SCHEDLAB_CACHE = join(workspace, 'cache')
  return withWorkbench({ workspace }, measure).finally(() => rmSync(workspace, { recursive: true }))
}

function rowOf({ name, unit, atMost, atLeast }: BenchCase, raw: number | string, slowness: number): string[] {
  if (typeof raw === 'string') return [name, '', '', unit, '', raw]
  const figure = raw * ({ s: 1 / slowness, '/s': slowness }[unit] ?? 1)
  const target = atMost ?? atLeast
  const ratio = atMost !== undefined ? figure / atMost : (atLeast ?? NaN) / figure
  console.error(`${name}: ${show(figure)} ${unit}`)
  return [
    name,
    show(figure),
    target === undefined ? '' : show(target),
    unit,
    target ? ratio.toFixed(2) : '',
    ratio > 1 ? 'MISSED' : '',
  ]
}

/** Each file gets a process of its own, because the heap that earlier cases leave would slow the later ones. */
async function reportAll(): Promise<void> {
  const measuredYardstickMs = Math.min(yardstickMs(), yardstickMs())
  const rows: string[][] = []
  for (const file of Object.keys(files)) {
    const cases = casesOf(file)
    if (cases.length === 0) continue
    const child = fork(process.argv[1], [filter ?? '', ONE_FILE, file], { serialization: 'advanced' })
    child.on('message', (raw: number | string) =>
      rows.push(rowOf(cases.shift()!, raw, measuredYardstickMs / REFERENCE_YARDSTICK_MS)),
    )
    await once(child, 'close')
    if (cases.length > 0) process.exitCode = 1
    rows.push(...cases.map(({ name, unit }) => [name, '', '', unit, '', 'FAILED']))
  }
  console.log(
    `Yardstick ${measuredYardstickMs} ms; times are scaled to ${REFERENCE_YARDSTICK_MS} ms. A ratio of 1 or less meets its target.`,
  )
  printTable(['Work', 'Figure', 'Target', 'Unit', 'Ratio', ''], rows)
}

if (role === ONE_FILE) for (const one of casesOf(onlyFile)) process.send!(await measured(one))
else await reportAll()
