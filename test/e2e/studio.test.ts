import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { MODELS } from '../../core/models/registry'
import { hasWindow, launchApp } from '../support/app'

const PATIENT = { timeout: 40_000 }

const scheduler = (body: string) => `import { defineScheduler } from 'schedlab/plugin'
export default defineScheduler({ id: 'my-scheduler', name: 'Mine', model: 'mapping', schedule(problem) {
${body}
} })`

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })
const shownCode = async (page: Page) => (await page.locator('.view-lines').innerText()).replaceAll('\u00a0', ' ')

async function replaceCode(app: Awaited<ReturnType<typeof launchApp>>['app'], page: Page, text: string) {
  await app.evaluate(({ clipboard }, pasted) => clipboard.writeText(pasted), text)
  await page.locator('.view-lines').click()
  await page.keyboard.press('ControlOrMeta+A')
  await page.keyboard.press('ControlOrMeta+V')
  await page.getByRole('tab', { name: /●/ }).waitFor()
}

async function openNewPlugin() {
  const launched = await launchApp()
  const { page, show } = launched
  await show('Plugins')
  await button(page, 'New plugin…').click()
  await page.getByText('Local search').waitFor()
  await button(page, 'Create').click()
  await page.locator('.view-lines').getByText('PlanBuilder').first().waitFor()
  return { ...launched, file: join(launched.workspace, 'plugins/my-scheduler/my-scheduler.ts') }
}

test.skipIf(!hasWindow)('a new plugin is ranked, type-checked, checked and shown where it loses', async () => {
  const { app, page, show, errors, snapshot } = await openNewPlugin()
  const standing = page.getByRole('status', { name: 'Standing' })
  await expect.poll(() => standing.innerText(), PATIENT).toMatch(/Rank\s+[12] of 6\s+Makespan/)
  await page.getByRole('img', { name: 'Finish time (s)' }).waitFor()
  const colourOf = (text: string) => page.locator('.view-lines').getByText(text).first().getAttribute('class')
  expect(await colourOf('Your idea goes here')).not.toBe(await colourOf('PlanBuilder'))
  await snapshot('studio')

  await replaceCode(
    app,
    page,
    scheduler(
      `console.log('VMs:', problem.vmCount)\nproblem.executionTime('first', 0)\nreturn new Array(problem.taskCount).fill(1)`,
    ),
  )
  await page.locator('.squiggly-error').waitFor()
  expect(await page.locator('.squiggly-error').count()).toBe(1)
  await page.keyboard.press('F8')
  await page.getByText("Argument of type 'string' is not assignable to parameter of type 'number'").first().waitFor()
  await page.keyboard.press('Escape')
  await page.locator('.view-lines').getByText('executionTime').hover()
  await page.getByText(/Seconds that task takes on vm/).waitFor()

  await page.keyboard.press('ControlOrMeta+S')
  await expect.poll(() => standing.innerText(), PATIENT).toMatch(/Rank\s+6 of 6.*% worse than at the last save/s)
  expect(await page.getByRole('region', { name: 'Console' }).innerText()).toContain('VMs: 16')

  await button(page, 'Check').click()
  await page.getByRole('alert').getByText('task 0 was given VM 1; there are 1').waitFor()
  await snapshot('studio-check')

  await button(page, 'Find where it loses…').click()
  await button(page, 'Search').click()
  await page.getByText(/Makespan is [\d.]+% worse than under mct/).waitFor()
  expect(await page.getByTitle(/^First difference/).count()).toBe(2)
  await snapshot('studio-loss')
  await page.getByRole('region', { name: 'The instance' }).getByRole('button', { name: 'Save as a workload' }).click()
  await page.getByText('Saved as “my-scheduler-loses-to-mct”').waitFor()
  await page.getByRole('dialog').getByRole('button', { name: 'close' }).click()
  await show('Inputs')
  await page.getByRole('group', { name: 'Saved' }).getByText('my-scheduler-loses-to-mct').click()
  await page.getByRole('columnheader', { name: /^Length/ }).waitFor()
  expect(errors).toEqual([])
})

test.skipIf(!hasWindow)('edits from elsewhere reload, a conflict asks, and unsaved text survives a crash', async () => {
  const { app, page, home, file, snapshot } = await openNewPlugin()
  writeFileSync(join(file, '../part.ts'), `export function fail(): number[] {\n  throw new Error('no plan yet')\n}`)
  writeFileSync(file, `import { fail } from './part'\n${scheduler('return fail()')}`)
  await expect.poll(() => shownCode(page), PATIENT).toContain('return fail()')
  await button(page, 'part.ts, line 2').click()
  await expect.poll(() => shownCode(page), PATIENT).toContain('no plan yet')
  await page.locator('.squiggly-error').waitFor()

  await page.getByRole('tab', { name: 'my-scheduler.ts' }).click()
  await replaceCode(app, page, scheduler('return [] // mine'))
  writeFileSync(file, scheduler('return [] // theirs'))
  await page.getByText('was changed outside Schedlab').waitFor()
  await button(page, 'Save').click()
  await snapshot('studio-conflict')
  expect(readFileSync(file, 'utf8')).toContain('// theirs')
  await button(page, 'Keep mine').click()
  await expect.poll(() => readFileSync(file, 'utf8'), PATIENT).toContain('// mine')

  await replaceCode(app, page, scheduler('return [] // never saved'))
  await expect.poll(() => readFileSync(join(home, 'workspace/editor.json'), 'utf8'), PATIENT).toContain('never saved')
  app.process().kill('SIGKILL')
  await app.waitForEvent('close')

  const restarted = await launchApp({ home })
  await restarted.show('Plugins')
  await expect.poll(() => shownCode(restarted.page), PATIENT).toContain('// never saved')
  expect(readFileSync(file, 'utf8')).toContain('// mine')

  const list = restarted.page.getByRole('navigation', { name: 'Plugin files' })
  await list.getByText('part.ts').hover()
  await button(restarted.page, 'Rename my-scheduler/part.ts').click()
  await restarted.page.getByLabel('Path').fill('my-scheduler/helper.ts')
  await button(restarted.page, 'OK').click()
  await list.getByText('helper.ts').hover()
  await button(restarted.page, 'Delete my-scheduler/helper.ts').click()
  await button(restarted.page, 'Delete').click()
  await list.getByText('helper.ts').waitFor({ state: 'detached' })
  expect(['part.ts', 'helper.ts'].filter((name) => existsSync(join(file, '..', name)))).toEqual([])
})

test.skipIf(!hasWindow)(
  "a sweep becomes an experiment, and an archived run's source returns to the editor",
  async () => {
    const { page, file, workspace, errors, snapshot } = await openNewPlugin()
    await page.getByLabel('waitWeight').fill('0.5, 1')
    await page.getByRole('row', { name: /my-scheduler \(waitWeight=0.5\)/ }).waitFor()
    await button(page, 'Make an experiment').click()
    await page.getByText('210 runs').waitFor()
    await button(page, 'Run').click()
    const row = page
      .getByRole('region', { name: 'Ranking' })
      .getByRole('row', { name: /my-scheduler \(waitWeight=1\)/ })
    await row.waitFor()
    const original = readFileSync(file, 'utf8')
    writeFileSync(file, scheduler('return []'))

    await row.getByText('my-scheduler').click()
    await button(page, 'Open source').click()
    await expect.poll(() => shownCode(page), PATIENT).toContain("id: 'my-scheduler-2'")
    expect(readFileSync(join(workspace, 'plugins/my-scheduler-2/my-scheduler-2.ts'), 'utf8')).toBe(
      original.replace('my-scheduler', 'my-scheduler-2').replace('My scheduler', 'My scheduler 2'),
    )
    await page.getByRole('status', { name: 'Standing' }).waitFor()
    await snapshot('studio-restored')
    expect(errors).toEqual([])
  },
)

test.skipIf(!hasWindow)('a plugin of every other model is ranked from its template', async () => {
  const { page, show, errors, snapshot } = await launchApp()
  await show('Plugins')
  for (const { id, name } of MODELS.slice(1)) {
    await button(page, 'New plugin…').click()
    await page.getByLabel('Id', { exact: true }).fill(`my-${id}`)
    await page.getByRole('combobox', { name: 'Model' }).click()
    await page.locator('.n-base-select-option:visible').filter({ hasText: name }).click()
    await button(page, 'Create').click()
    await page.getByRole('row', { name: new RegExp(`^\\d+ my-${id} [\\d.,]+`) }).waitFor()
    await page.getByRole('dialog').waitFor({ state: 'hidden' })
  }
  await snapshot('studio-placement')
  expect(errors).toEqual([])
})

test.skipIf(!hasWindow)('the editor is not loaded until a plugin is opened', async () => {
  const { page, show } = await launchApp()
  const isEditorLoaded = () => page.evaluate(() => 'MonacoEnvironment' in globalThis)
  await button(page, 'Run this example').click()
  await page.locator('canvas').first().waitFor()
  expect(await isEditorLoaded()).toBe(false)

  await show('Plugins')
  await button(page, 'New plugin…').click()
  await button(page, 'Create').click()
  await page.locator('.view-lines').waitFor()
  expect(await isEditorLoaded()).toBe(true)
})
