import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { hasWindow, launchApp } from '../support/app'
import { scratch } from '../support/files'
import { workflowText } from '../support/workflow-texts'

test.skipIf(!hasWindow)(
  'a workflow is drawn by hand, studied on rented VMs, and a plugin is shown where it loses',
  async () => {
    const { page, workspace, errors, show, answerDialogs, snapshot } = await launchApp()
    const shown = { visible: true }
    const button = (name: string) => page.getByRole('button', { name, exact: true }).filter(shown)
    const region = (name: string) => page.getByRole('region', { name, exact: true }).filter(shown)
    const graph = (name: string | RegExp) => page.getByRole('img', { name }).filter(shown)
    const task = (row: number) => page.locator(`[data-kind="node"][data-row="${row}"] rect`).filter(shown)
    async function choose(label: string, option: string) {
      await page.getByRole('combobox', { name: label }).filter(shown).click()
      await page.locator('.n-base-select-option:visible').filter({ hasText: option }).first().click()
    }
    async function connect(from: number, to: number) {
      await task(from).hover({ force: true })
      await page.mouse.down()
      await task(to).hover({ force: true })
      await page.mouse.up()
    }
    async function fill(label: string, text: string) {
      await page.getByRole('group', { name: 'Selection' }).getByLabel(label).fill(text)
      await page.keyboard.press('Enter')
    }
    async function exportSvg(card: string) {
      const file = join(scratch(), 'chart.svg')
      await answerDialogs(file)
      await region(card).getByRole('button', { name: 'Export', exact: true }).click()
      await page.locator('.n-dropdown-option:visible').getByText('SVG', { exact: true }).first().click()
      await page.getByText(`Saved ${file}`).waitFor()
      await page.locator('.n-dropdown-menu').waitFor({ state: 'hidden' })
      return readFileSync(file, 'utf8')
    }

    await show('Inputs')
    await choose('Model', 'Workflows')
    await answerDialogs(join(scratch({ 'large.dax': workflowText('dax', 5000) }), 'large.dax'))
    await button('Import…').click()
    await graph(/^Graph of 5,000 tasks.*grouped by/).waitFor()
    await snapshot('workflows-import')
    await button('Cancel').click()
    await page.getByRole('group', { name: 'Generators' }).getByText('Montage').click()
    await graph(/^Graph of 100 tasks/).waitFor()
    await snapshot('workflows-montage')

    await button('New table').click()
    for (const work of ['40', '20', '10', '1']) {
      await button('Add task').click()
      await fill('Work (s)', work)
    }
    await task(4).click({ force: true })
    await page.keyboard.press('Delete')
    for (const [from, to] of [
      [0, 1],
      [0, 2],
      [1, 3],
      [2, 3],
    ]) {
      await connect(from, to)
      await fill('Data (bytes)', '25000000')
    }
    await page.getByText('Critical path: 3 tasks, 51 s').waitFor()
    await connect(3, 0)
    await page.getByText(/That edge is refused.*"t0" → "t1" → "t3" → "t0"/).waitFor()
    await task(1).click({ force: true })
    await snapshot('workflows-editor')
    await button('Delete').click()
    await graph('Graph of 3 tasks, 2 edges').waitFor()
    await button('Undo').click()
    expect(await exportSvg('Table')).toContain('Critical path: 3 tasks, 51 s')
    await page.getByRole('tab', { name: 'edges' }).click()
    await page.locator('[row-index="3"] [col-id="1"]').getByText('t3').waitFor()
    await button('Use in experiment').click()
    await button('Run').waitFor()
    expect(JSON.parse(readFileSync(join(workspace, 'workloads/workflows/my-workload.json'), 'utf8'))).toEqual({
      tasks: [1, 40, 20, 10].map((work, row) => ({ name: `t${row}`, work })),
      edges: ['01', '02', '13', '23'].map(([from, to]) => ({ parent: `t${from}`, child: `t${to}`, bytes: 25e6 })),
    })

    // Without a fleet it runs on plain-8, where t2 goes to the second fastest machine: 1/4 + 2 + 20/3 + 2 + 10/4 s.
    await page.getByRole('checkbox', { name: 'HEFT heft', exact: true }).click()
    await button('Run').click()
    await page.getByRole('cell', { name: '13.417', exact: true }).first().waitFor()

    await show('Plugins')
    await button('New plugin…').click()
    await choose('Model', 'Workflows')
    await button('Create').click()
    await expect
      .poll(() => page.getByRole('status', { name: 'Standing' }).innerText(), { timeout: 60_000 })
      .toMatch(/Rank\s+\d/)
    await button('Find where it loses…').click()
    await button('Search').click()
    await page.getByText(/Makespan is [\d.]+% worse than under \w+/).waitFor()
    await graph(/^Graph of \d tasks/).waitFor()
    await snapshot('workflows-loss')
    await page.getByRole('dialog').getByRole('button', { name: 'close' }).click()

    await choose('Workload', 'rented VMs')
    await page.getByText('Billed after release').waitFor()
    await snapshot('workflows-trial')
    await button('Make an experiment').click()
    await page.getByLabel('Repetitions').fill('1')
    await button('Run').click()
    await region('Schedule').getByText('Booting').waitFor()
    await button('Open this run').click()
    await graph(/^Graph of 30 tasks/).waitFor()
    await snapshot('workflows-run')
    await task(11).click({ force: true })
    await region('Schedule').getByText('Parents').waitFor()
    await snapshot('workflows-selected')
    expect(await exportSvg('Schedule')).toMatch(/Booting.*Parents.*Children/s)
    const gantt = graph(/^Gantt/)
    await gantt.press('Escape')
    await region('Schedule').getByText('Parents').waitFor({ state: 'hidden' })
    // On the first VM, after its boot.
    await gantt.click({ position: { x: 0.4 * (await gantt.boundingBox())!.width, y: 12 } })
    await page.getByRole('dialog', { name: 'Why' }).getByText('Chosen').waitFor()
    await page.keyboard.press('Escape')
    await region('Graph').getByText('Selected').waitFor()
    expect(errors).toEqual([])
  },
)
