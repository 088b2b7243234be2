import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { wholeTable } from '../../../core/analysis/tables/long-table'
import { runsTable } from '../../../core/analysis/tables/raw'
import { exportTable, saveExport } from '../../../core/app/export'
import { analyse } from '../../../core/app/results'
import { storedRuns } from '../../../core/app/stored-runs'
import { csvLines } from '../../../core/io/row-files'
import { schedlab } from '../../support/cli'
import { scratch } from '../../support/files'
import { workbench } from '../../support/workbench'
import { archiveOf, edited, oneWorkload, runsIn, STUDY } from '../archive/support'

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

test.each([
  ['its plan', ''],
  ['no plan', "UPDATE blobs SET zlib = x'00' WHERE id IN (SELECT pluginBlob FROM schedulers);"],
])('scripts get the runs of an archive that has %s, without the bounds that a run beats', async (_, damage) => {
  const path = await edited(await archiveOf(STUDY), `${damage} UPDATE results SET makespan = 0 WHERE rowid = 1`)
  const stored = await runsIn(path)
  const { problemHash } = stored.find(({ metrics }) => metrics.makespan === 0)!
  const archive = await workbench.archive(path)
  if (damage) expect(() => archive.plan).toThrow()
  expect((await storedRuns(workbench, path)).runs).toEqual(
    stored.map((run) => (run.problemHash === problemHash ? { ...run, bounds: {}, gapPercent: null } : run)),
  )
})
