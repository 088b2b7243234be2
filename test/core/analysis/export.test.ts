import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { markdownTable } from 'markdown-table'
import Papa from 'papaparse'
import { readSheet } from 'read-excel-file/node'
import { beforeAll, describe, expect, test } from 'vitest'
import writeExcelFile from 'write-excel-file/node'
import { Analysis } from '../../../core/analysis/analysis'
import { allFigures } from '../../../core/analysis/charts'
import { type FigureFormat, renderFigure, renderTable, type TableFormat } from '../../../core/analysis/export'
import { reportHtml } from '../../../core/analysis/export/report'
import { viewsOf } from '../../../core/analysis/run-views'
import { TABLES } from '../../../core/analysis/tables'
import { wholeTable } from '../../../core/analysis/tables/long-table'
import { scheduleTable } from '../../../core/analysis/tables/raw'
import type { ResultTable } from '../../../core/display/result-table'
import { ArchiveReader } from '../../../core/archive/reader'
import { fixture, scratch } from '../../support/files'
import { runAll } from '../../support/workbench'

const NAMES = ['=1+1', '<b>bold</b>', '50%_of #1 & co', 'Zoë 任务']
let analysis: Analysis
let schedule: ResultTable

beforeAll(async () => {
  const out = join(scratch(), 'names.schedlab')
  const [first] = await runAll(
    {
      name: '</title><script>1</script>',
      model: 'mapping',
      workloads: [{ file: fixture('inputs/tasks-awkward-names.csv') }],
      fleets: [{ rows: [{ mips: 3000 }, { mips: 1000 }] }],
      schedulers: ['mct', 'rr', 'rs', 'met'].map((id, index) => ({ id, label: NAMES[index] })),
      repetitions: 5,
    },
    { out },
  )
  analysis = new Analysis(await ArchiveReader.read(out))
  schedule = wholeTable(scheduleTable(viewsOf(analysis.archive, first.id)!.timeline()))
})

const saved = async (table: ResultTable, format: TableFormat) => Buffer.from(await renderTable(table, format))

describe('a table', () => {
  test('as CSV has full precision, and no name that is a formula', async () => {
    const { data } = Papa.parse<any>(String(await saved(schedule, 'csv')), { header: true, skipEmptyLines: true })
    expect(data.map((row) => row['Task name'])).toEqual(["'=1+1", ...NAMES.slice(1)])
    expect(Number(data[0]['End (s)'])).toBe(1000 / 3000)
  })

  test('as CSV leaves negative numbers alone', async () => {
    const table = { ...schedule, columns: [{ label: 'x' }], rows: [[{ value: -1.5 }], [{ value: '-cmd' }]] }
    expect(String(await saved(table, 'csv'))).toBe(`x\n-1.5\n"'-cmd"\n`)
  })

  test('as xlsx holds names as text and numbers as numbers', async () => {
    const parts = unzipSync(await saved(schedule, 'xlsx'))
    const [sheet, strings] = ['xl/worksheets/sheet1.xml', 'xl/sharedStrings.xml'].map((part) => strFromU8(parts[part]))
    expect(sheet).not.toContain('<f>')
    expect(sheet).toContain(`<v>${1000 / 3000}</v>`)
    for (const text of ['>=1+1<', '&lt;b&gt;bold', '50%_of #1 &amp; co', 'Zoë 任务']) expect(strings).toContain(text)
  })

  test('as LaTeX has booktabs rules, escaped names and the best in bold', async () => {
    const text = String(await saved(TABLES.ranking(analysis), 'tex'))
    expect(text).toMatch(/\\toprule[^]*\\midrule[^]*\\bottomrule/)
    expect(text).toContain('\\textless{}b\\textgreater{}bold')
    expect(text).toContain('50\\%\\_of \\#1 \\& co')
    expect(text).toContain('\\textbf{')
  })

  const latexOf = async (...names: string[]) =>
    String(await saved({ ...schedule, columns: [{ label: 'x' }], rows: names.map((value) => [{ value }]) }, 'tex'))

  test.each([
    ['α ≥ 2', '$\\alpha$ $\\geq$ 2'],
    ['Zoe\u0308\u202F1', 'Zoë 1'],
    ['[a]--"b",,', '{[}a]-{}-\\char34{}b\\char34{},{},'],
  ])('as LaTeX spells %s so that pdfLaTeX prints it', async (name, spelling) => {
    const text = await latexOf(name)
    expect(text).toContain(`    ${spelling} \\\\\n`)
    expect(text).not.toContain('XeLaTeX')
  })

  test('as LaTeX names a letter that needs another engine, and breaks across pages when it is long', async () => {
    expect(await latexOf('Zoë 任务')).toContain('% "任" needs XeLaTeX')
    expect(await latexOf(...Array(35).fill('a'))).toMatch(/graphicx}\n\\begin{table}/)
    expect(await latexOf(...Array(36).fill('a'))).toMatch(/longtable}\n\\begin{longtable}/)
  })

  // Where pdfLaTeX is installed, it measures the tables itself.
  test.skipIf(spawnSync('pdflatex', ['--version']).error)('as LaTeX stays within the page, however wide', async () => {
    const runs = wholeTable(TABLES.runs(analysis))
    const rows = runs.rows.filter((row) => !JSON.stringify(row).includes('任'))
    const tables = await Promise.all([rows, [...rows, ...rows, ...rows]].map((rows) => saved({ ...runs, rows }, 'tex')))
    const preamble = '\\documentclass{article}\\usepackage[T1]{fontenc}\\usepackage{booktabs,graphicx,longtable}'
    const cwd = scratch({ 'page.tex': `${preamble}\\begin{document}\n${tables.join('')}\\end{document}` })
    const { stdout, status } = spawnSync('pdflatex', ['-draftmode', '-interaction=nonstopmode', 'page.tex'], { cwd })
    expect([status, String(stdout).match(/Overfull \\hbox.*/g)]).toEqual([0, null])
  })

  test('as LaTeX splits a wide table into parts that each name the row, and loses no column', async () => {
    const runs = wholeTable(TABLES.runs(analysis))
    const text = String(await saved(runs, 'tex'))
    const heads = [...text.matchAll(/\\toprule\n +(.*) \\\\/g)].map(([, head]) => head.split(' & '))
    expect(heads.length).toBeGreaterThan(1)
    expect(heads.map(([first]) => first)).toEqual(heads.map(() => 'Run'))
    expect(heads.flatMap((head) => head.slice(1))).toHaveLength(runs.columns.length - 1)
  })

  test('as Markdown has one layout, whichever piece holds the widest cell', async () => {
    const texts = Array.from({ length: 600 }, (_, at) => ['a'.repeat(at === 300 ? 9 : 1), String(at), ''])
    const columns = [{ label: 'x', isText: true }, { label: 'y' }, { label: 'z' }]
    const rows = texts.map((row) => row.map((value) => ({ value })))
    const whole = markdownTable([['x', 'y', 'z'], ...texts], { align: ['l', 'r', 'r'] })
    expect(String(await saved({ id: 't', title: 'T', caption: 'C.', columns, rows }, 'md'))).toBe(
      `**T.** C.\n\n${whole}\n`,
    )
  })

  test.each([
    ['xlsx', 'an Excel sheet takes up to 1,048,575 rows. Export it as CSV or Markdown'],
    ['tex', 'take up to 2,000,000 cells. Export it as CSV, Excel or Markdown'],
  ] as const)('too long for %s is refused before a row is made', async (format, message) => {
    const rows = { length: 1_048_576, slice: () => expect.unreachable() }
    await expect(renderTable({ ...schedule, rows }, format)).rejects.toThrow(message)
  })

  test('as xlsx has the parts that the library would write, however many pieces it takes', async () => {
    const texts = [' padded ', '<&>\u0001', 'Zoë 任务', '']
    const cellAt = (row: number, at: number) => ({
      value: [texts[row % 4], row / 7, null, `row ${row}`.repeat(30)][at % 4],
      isBest: at === 1 && row % 3 === 0,
    })
    const columns = Array.from({ length: 28 }, (_, at) => ({ label: `${at}`.padStart(60, 'c') }))
    const rows = Array.from({ length: 1500 }, (_, row) => columns.map((_, at) => cellAt(row, at)))
    const sheet = [columns.map(({ label }) => ({ value: label, isBest: true })), ...rows].map((row) =>
      row.map(({ value, isBest }) =>
        value === null ? null : { value, ...(isBest && { fontWeight: 'bold' as const }) },
      ),
    )
    const options = { sheet: schedule.id, columns: columns.map(() => ({ width: 63 })), stickyRowsCount: 1 }
    const partsOf = (bytes: Uint8Array) =>
      Object.entries(unzipSync(bytes))
        .map(([name, part]) => name + strFromU8(part))
        .sort()
    const expected = partsOf(await writeExcelFile(sheet, options).toBuffer())
    expect(partsOf(await saved({ ...schedule, columns, rows }, 'xlsx'))).toEqual(expected)
  })

  test('as xlsx can be read back, even a text that names a property of every object', async () => {
    const rows = ['constructor', '__proto__'].map((value) => [{ value }])
    const bytes = await saved({ ...schedule, columns: [{ label: 'toString' }], rows }, 'xlsx')
    expect(await readSheet(bytes)).toEqual([['toString'], ['constructor'], ['__proto__']])
  })

  test('as xlsx keeps a text that Excel would take for the code of a letter', async () => {
    const parts = unzipSync(await saved({ ...schedule, columns: [{ label: 'vm_x1024_x2048_x2' }], rows: [] }, 'xlsx'))
    expect(strFromU8(parts['xl/sharedStrings.xml'])).toContain('<t>vm_x005F_x1024_x005F_x2048_x2</t>')
  })

  test('as LaTeX and Markdown carries significance marks', async () => {
    const table = {
      ...schedule,
      columns: [{ label: 'a|b' }],
      rows: [[{ value: -2, mark: '−' as const }], [{ value: 1, isBest: true, mark: '+' as const }]],
    }
    expect(String(await saved(table, 'tex'))).toContain('$-$2\\rlap{$^{-}$} \\\\\n    \\textbf{1}\\rlap{$^{+}$}')
    expect(String(await saved(table, 'md'))).toContain('|      a\\|b |\n| --------: |\n|    -2 (−) |\n| **1** (+) |\n')
  })
})

describe('a chart at 127 × 50.8 mm', () => {
  const render = (format: FigureFormat) =>
    renderFigure(allFigures(analysis, 'light')[0], format, { widthMm: 127, heightMm: 50.8 })
  const drawn = async (format: FigureFormat) => Buffer.from((await render(format)).content)

  test('is an SVG of that size, with names as text', async () => {
    const svg = String(await drawn('svg'))
    expect(svg).toMatch(/^<svg width="127mm" height="50.8mm"/)
    for (const text of ['&lt;b&gt;bold&lt;/b&gt;', 'Zoë 任务', 'Makespan (s)']) expect(svg).toContain(text)
  })

  test('is a PNG of 1,500 × 600 dots that states 300 to the inch', async () => {
    const png = await drawn('png')
    expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1500, 600])
    expect(png.readUInt32BE(png.indexOf('pHYs') + 4)).toBe(11811)
  })

  test('is a PDF page of 360 × 144 points, with its font embedded', async () => {
    const pdf = (await drawn('pdf')).toString('latin1')
    expect(pdf).toContain('/MediaBox [0 0 360 144]')
    expect(pdf).toContain('/FontFile2')
    expect(pdf).not.toContain('Helvetica')
  })

  test('comes with a warning when the font lacks a letter', async () => {
    expect((await render('pdf')).warning).toContain('lacks "任"')
  })
})

test('a report stands alone, cites its schedulers and shows names as typed', () => {
  const html = reportHtml(analysis)
  expect(html).not.toContain(fixture('inputs'))
  expect(html).not.toMatch(/<script|<b>bold|\s(src|href)=/)
  for (const text of ['On this one instance', '<svg', '&lt;b&gt;bold&lt;/b&gt;', 'Zoë 任务', 'Tasks over makespan'])
    expect(html).toContain(text)
  expect(html).toMatch(new RegExp(`<li>${analysis.plan.schedulers[0].plugin.manifest.citation.slice(0, 8)}`))
})
