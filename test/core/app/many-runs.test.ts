import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { wholeTable } from '../../../core/analysis/tables/long-table'
import { runsTable } from '../../../core/analysis/tables/raw'
import { exportTable, saveExport } from '../../../core/app/export'
import { analyse } from '../../../core/app/results'
import { csvLines } from '../../../core/io/row-files'
import { schedlab } from '../../support/cli'
import { scratch } from '../../support/files'
import { workbench } from '../../support/workbench'
import { oneWorkload, runsIn } from '../archive/support'

test('runs that are written in several pieces are those of the whole JSON and the whole table', async () => {
  const cwd = scratch({ 'e.json': oneWorkload(600) })
  const path = join(cwd, 'many.schedlab')
  const printed = (await schedlab(['run', 'e.json', '--out', path, '--format', 'json'], { cwd })).stdout
  expect(printed).toBe(`${JSON.stringify({ archive: path, runs: await runsIn(path) })}\n`)

  const { columns, rows } = wholeTable(runsTable(await analyse(workbench, path)))
  const whole = csvLines([columns.map(({ label }) => label), ...rows.map((row) => row.map(({ value }) => value))])
  expect(whole.trimEnd().split('\n')).toHaveLength(601)
  expect(await exportTable(workbench, path, { table: 'runs', format: 'csv' })).toBe(whole)
  expect(readFileSync(await saveExport(workbench, path, { table: 'runs', out: `${path}.csv` }), 'utf8')).toBe(whole)
})
