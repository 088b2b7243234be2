import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { DIAMOND, projectWithToyModel } from '../core/models/toy-project'
import { hasWindow, launchApp } from '../support/app'
import { dataFile, hasData, scratch } from '../support/files'
import { workflowText } from '../support/workflow-texts'

async function openInputs(options?: Parameters<typeof launchApp>[0]) {
  const launched = await launchApp(options)
  const { app, page, show, answerDialogs } = launched
  await show('Inputs')
  const button = (name: string) => page.getByRole('button', { name, exact: true }).filter({ visible: true })
  const cell = (row: number, column: number) => page.locator(`[row-index="${row}"] [col-id="${column}"]`)
  return {
    ...launched,
    button,
    cell,
    /** Leaves the cell open. */
    async typeInto(row: number, column: number, text: string) {
      await cell(row, column).dblclick()
      await cell(row, column).getByRole('textbox').fill(text)
    },
    async paste(row: number, column: number, text: string) {
      await app.evaluate(({ clipboard }, copied) => clipboard.writeText(copied), text)
      await cell(row, column).click()
      await page.keyboard.press('Control+v')
    },
    async chooseModel(name: string) {
      await page.getByRole('combobox', { name: 'Model' }).click()
      await page.locator('.n-base-select-option:visible').getByText(name).click()
    },
    async startImport(file: string) {
      await answerDialogs(file)
      await button('Import…').click()
    },
    saveByMenu: () =>
      app.evaluate(({ Menu }) =>
        Menu.getApplicationMenu()!
          .items.flatMap((menu) => menu.submenu?.items ?? [])
          .find(({ label }) => label === 'Save')!
          .click(),
      ),
  }
}

describe.skipIf(!hasWindow)('the Inputs screen', () => {
  test('pasting keeps rows and one decimal mark, and Save takes the open cell', async () => {
    const { page, workspace, errors, button, cell, typeInto, paste, saveByMenu } = await openInputs()
    await button('New table').click()
    await paste(0, 1, '10\r\n\r\n30\r\n40\r\n')
    await page.getByText('Row 1, Length: the cell is empty').waitFor()
    expect(await cell(3, 1).innerText()).toBe('40')
    await paste(0, 1, '1.500\r\n2.250,5\r\n900,25\r\n')
    await cell(2, 1).getByText('900.25').waitFor()
    await typeInto(3, 1, '77')
    await saveByMenu()
    await page.getByText('Saved “my-workload”').waitFor()
    expect(readFileSync(join(workspace, 'workloads/mapping/my-workload.csv'), 'utf8')).toBe(
      'name,length\n,1500\n,2250.5\n,900.25\n,77\n',
    )
    expect(errors).toEqual([])
  })

  test('users are pasted and edited, and fair share follows them', async () => {
    const { page, errors, show, snapshot, button, paste, typeInto, chooseModel, saveByMenu } = await openInputs()
    const why = page.getByRole('dialog', { name: 'Why' })
    async function expectSecondStart(row: RegExp) {
      await button('Run').click()
      await button('Step through').click()
      await why.getByRole('heading', { name: 'Lease 0 starts' }).waitFor()
      await page.keyboard.press('ArrowRight')
      await expect
        .poll(() => why.getByRole('row').filter({ hasText: 'Chosen' }).innerText(), { timeout: 30_000 })
        .toMatch(row)
      await snapshot('why-users')
      await page.keyboard.press('Escape')
    }
    await chooseModel('Leases and cluster logs')
    await button('New table').click()
    await paste(0, 0, 'submit\tduration\tnodes\tuser\n0\t100\t1\tann\n1\t100\t1\tann\n2\t100\t1\tbob')
    await page.getByLabel('Site size').fill('1')
    await button('Use in experiment').click()
    await page.getByRole('checkbox', { name: /^Fair share/ }).click()
    // Ann has had the node, so Bob's job passes her second.
    await expectSecondStart(/^Lease 2\s.*\sbob\s+Chosen$/s)

    await show('Inputs')
    await typeInto(1, 4, 'cat')
    await saveByMenu()
    await page.getByText('Saved “my-workload”').waitFor()
    await show('Experiment')
    await expectSecondStart(/^Lease 1\s.*\scat\s+Chosen$/s)
    expect(errors).toEqual([])
  })

  test('a workflow is imported from a file, or pasted with its parents', async () => {
    const { page, workspace, errors, snapshot, button, cell, paste, chooseModel, startImport, saveByMenu } =
      await openInputs()
    const folder = scratch({
      'flow.csv': 'name,work,parents\nfetch,10,\nclean,30,fetch\nreport,5,fetch clean',
      'jobs.csv': workflowText('alibaba', 12),
    })
    await chooseModel('Workflows')
    await startImport(join(folder, 'flow.csv'))
    await page.getByRole('combobox', { name: 'Column of Parents' }).getByText('parents').waitFor()
    await snapshot('import-parents')
    await button('Cancel').click()
    await startImport(join(folder, 'jobs.csv'))
    await page.getByText('j_1/M2_1', { exact: true }).first().waitFor()
    await snapshot('import-jobs')
    await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click()
    await page.getByRole('tab', { name: 'tasks' }).click()
    await cell(1, 0).getByText('j_1/M2_1').waitFor()
    await paste(0, 0, 'name\twork\tparents\na\t1\t\nb\t2\ta\n')
    await cell(1, 0).getByText('b', { exact: true }).waitFor()
    await saveByMenu()
    await page.getByText(/^Saved “/).waitFor()
    const { edges } = JSON.parse(readFileSync(join(workspace, 'workloads/workflows/jobs.json'), 'utf8'))
    expect([edges, errors]).toEqual([[{ parent: 'a', child: 'b' }], []])
  })

  test('running with a table that has unsaved edits asks, and can save them first', async () => {
    const { page, show, button, typeInto, paste } = await openInputs()
    await show('Start')
    await button('New experiment').click()
    await page.getByRole('checkbox', { name: 'Round robin rr', exact: true }).click()
    for (const [role, text] of [
      ['Fleets', 'one\t1\t100'],
      ['Workloads', 'task\t500'],
    ]) {
      await show('Inputs')
      await page.locator('.roles').getByText(role).click()
      await button('New table').click()
      await paste(0, 0, text)
      await button('Use in experiment').click()
      await button('Run').waitFor()
    }
    await show('Inputs')
    await typeInto(0, 1, '4200')
    await show('Experiment')
    await button('Run').click()
    await button('Save and run').click()
    await page.getByRole('cell', { name: '42', exact: true }).first().waitFor()
  })

  test('an unsaved table survives closing, and gives way to another only when the user agrees', async () => {
    const first = await openInputs()
    await first.button('New table').click()
    await first.paste(0, 0, 'kept\t5\nbad\tn/a\n')
    await first.page.getByText('2 rows').waitFor()
    await first.typeInto(0, 1, '123')
    const closed = first.app.waitForEvent('close')
    await first.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close())
    await closed

    const { page, workspace, button, cell } = await openInputs({ home: first.home })
    await page.getByText('Row 1, Length: "n/a" is not a number').waitFor()
    await button('Google Cloud Jobs').click()
    await button('Cancel').click()
    expect(await Promise.all([cell(0, 0).innerText(), cell(0, 1).innerText()])).toEqual(['kept', '123'])
    await page.getByText('Fleets', { exact: true }).click()
    await button('Discard').click()
    await expect.poll(() => existsSync(join(workspace, 'input-draft.json')), { timeout: 30_000 }).toBe(false)
  })

  test.skipIf(!hasData)(
    "KTH's size survives import and editing, and using it asks before it replaces a draft",
    async () => {
      const { page, workspace, errors, show, snapshot, button, typeInto, chooseModel, startImport } = await openInputs()
      await show('Experiment')
      await page.getByRole('checkbox', { name: /^Opportunistic/ }).click()
      await show('Inputs')
      await chooseModel('Leases')
      await startImport(dataFile('swf/KTH-SP2-1996-2.1-cln.swf.gz'))
      await page.getByRole('dialog').getByLabel('take', { exact: true }).fill('2000')
      await page.getByRole('dialog').getByText('2,000 leases').waitFor()
      await button('Import').click()
      const size = page.getByLabel('Site size')
      expect(await size.inputValue()).toBe('100')
      await typeInto(0, 0, 'renamed')
      await snapshot('editor-header')
      await size.fill('0')
      await page.getByText('must be at least 1').waitFor()
      expect(await button('Save').isDisabled()).toBe(true)
      await size.fill('100')
      await button('Use in experiment').click()
      await button('Replace').click()
      const saved = readFileSync(join(workspace, 'workloads/leases/KTH-SP2-1996-2.1-cln.csv'), 'utf8')
      expect(saved).toMatch(/^# processors: 100\n(.*\n)+renamed,/m)
      await page.getByRole('checkbox', { name: 'EASY backfilling easy', exact: true }).click()
      await button('Run').click()
      await page
        .getByRole('cell', { name: /^5,237/ })
        .first()
        .waitFor()
      expect(errors).toEqual([])
    },
  )

  test('each table of a dataset is edited, with references by name', async () => {
    const entry = [join(projectWithToyModel('build:desktop'), 'out/main/main.js')]
    const inputs = await openInputs({ entry })
    const { page, workspace, errors, snapshot, button, cell, typeInto, chooseModel, startImport } = inputs
    await chooseModel('Toy workflows')
    await startImport(join(scratch({ 'flow.json': DIAMOND }), 'flow.json'))
    await page.getByRole('dialog').getByText('4 tasks').waitFor()
    await button('Import').click()
    await typeInto(0, 0, 'fetch')
    await cell(1, 0).click()
    await button('Delete rows').click()
    await page.getByRole('tab', { name: 'edges' }).click()
    await cell(0, 0).getByText('fetch').waitFor()
    await typeInto(1, 1, 'joint')
    await page.keyboard.press('Enter')
    await page.getByText('Row 1 of edges, Child: there is no task "joint"').waitFor()
    await snapshot('editor-dataset')
    await button('Undo').click()
    await button('Save').click()
    await page.getByText('Saved “flow”').waitFor()
    expect(JSON.parse(readFileSync(join(workspace, 'workloads/toy/flow.json'), 'utf8'))).toEqual({
      tasks: [{ name: 'fetch', work: 4 }, ...DIAMOND.tasks.slice(2)],
      edges: [{ parent: 'fetch', child: 'right', delay: 0 }, DIAMOND.edges[3]],
    })
    expect(errors).toEqual([])
  })
})
