import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { ArchiveReader } from '../../core/archive/reader'
import { Workspace } from '../../core/archive/workspace'
import { MODELS } from '../../core/models/registry'
import { STUDY } from '../core/archive/support'
import { hasWindow, launchApp } from '../support/app'
import { scratch } from '../support/files'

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
  // The editor forgets a pointer that arrives while the error's panel is still closing.
  const isExplained = async () => {
    await page.mouse.move(0, 0)
    await page.locator('.view-lines').getByText('executionTime').hover()
    return page
      .getByText(/Seconds that task takes on vm/)
      .waitFor({ timeout: 5000 })
      .then(() => true)
  }
  await expect.poll(isExplained, PATIENT).toBe(true)

  await page.keyboard.press('ControlOrMeta+S')
  await expect.poll(() => standing.innerText(), PATIENT).toMatch(/Rank\s+6 of 6.*% worse than at the last save/s)
  expect(await page.getByRole('region', { name: 'Console' }).innerText()).toContain('VMs: 16')

  await button(page, 'Check').click()
  await page.getByRole('alert').getByText('task 0 was given VM 1; there is only VM 0').waitFor()
  await snapshot('studio-check')

  await button(page, 'Find where it loses…').click()
  await button(page, 'Search').click()
  await page.getByText(/Makespan is [\d.]+% worse than under max-min/).waitFor()
  expect(await page.getByTitle(/^First difference/).count()).toBe(2)
  await snapshot('studio-loss')
  await page.getByRole('region', { name: 'The instance' }).getByRole('button', { name: 'Save as a workload' }).click()
  await page.getByText('Saved as “my-scheduler-loses-to-max-min”').waitFor()
  await page.getByRole('dialog').getByRole('button', { name: 'close' }).click()

  await replaceCode(app, page, scheduler('return new Array(problem.taskCount).fill(0)'))
  await page.getByRole('heading', { name: 'An earlier version failed' }).waitFor()
  await snapshot('studio-check-outdated')
  await page.getByRole('tab', { name: 'Result' }).click()
  await page.getByText('As last saved, without your edits').waitFor()
  await snapshot('studio-outdated')
  await button(page, 'Find where it loses…').click()
  await page.getByText('Learn from its worst case').waitFor()
  await page.getByRole('dialog').getByRole('button', { name: 'close' }).click()
  await show('Inputs')
  await page.getByRole('group', { name: 'Saved' }).getByText('my-scheduler-loses-to-max-min').click()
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
      .getByRole('row', { name: /My scheduler \(waitWeight=1\)/ })
    await row.waitFor()
    const original = readFileSync(file, 'utf8')
    writeFileSync(file, scheduler('return []'))

    await row.getByText('My scheduler').click()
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

test.skipIf(!hasWindow)('running or extending asks about unsaved edits, also after a restart', async () => {
  const home = scratch({
    'workspace/plugins/mine.ts': scheduler('return [] // saved'),
    'workspace/plugins/other.ts': scheduler('return new Array(problem.taskCount).fill(0)')
      .replace('my-scheduler', 'other')
      .replace('Mine', 'Other'),
  })
  const study = { ...STUDY, workloads: [STUDY.workloads[1]], schedulers: [{ id: 'my-scheduler' }], repetitions: 1 }
  const folder = scratch({
    'own.json': study,
    'plain.json': { ...study, name: 'Plain', schedulers: [{ id: 'other' }] },
  })
  const first = await launchApp({ home })
  await first.show('Plugins')
  await first.page.getByRole('navigation', { name: 'Plugin files' }).getByText('mine.ts').click()
  await first.click('Show where it failed')
  const fault = first.page.getByRole('region', { name: 'Fault' })
  expect(await fault.locator('code[aria-current]').innerText()).toContain('return [] // saved')
  await first.page.keyboard.press('Escape')
  await fault.waitFor({ state: 'hidden' })
  await replaceCode(first.app, first.page, scheduler('return new Array(problem.taskCount).fill(0) // newer'))
  await first.closeWindow()

  const { page, workspace, errors, show, click, menu, answerDialogs, snapshot } = await launchApp({ home })
  async function run(file: string) {
    await answerDialogs(join(folder, file))
    await menu('Open…')
    await click('Run')
  }
  const statusesOf = async (name: string) => {
    const found = (await new Workspace(workspace).listExperiments()).find((one) => one.name === name)
    return found && (await ArchiveReader.read(found.path)).runs().map(({ status }) => status)
  }
  await page.getByRole('button', { name: 'Run this example' }).waitFor()
  await run('own.json')
  await page.getByText('The editor holds changes to mine.ts').waitFor()
  await snapshot('save-before-running')
  await click('Run the saved version')
  await expect.poll(() => statusesOf('Study'), PATIENT).toEqual(['invalid'])

  // The edits belong to another plugin.
  await run('plain.json')
  await expect.poll(() => statusesOf('Plain'), PATIENT).toEqual(['ok'])
  await show('History')
  await page.getByRole('option', { name: /^Plain/, selected: true }).waitFor()
  await click('Extend')
  await page.getByRole('dialog').locator('.n-select').first().click()
  await page.keyboard.type('(my-scheduler)')
  await page.getByText('Mine (my-scheduler)', { exact: true }).click()
  await click('Run 1 missing run')
  await click('Save and run')
  await expect.poll(() => statusesOf('Plain'), PATIENT).toEqual(['ok', 'ok'])
  expect(errors).toEqual([])
})

test.skipIf(!hasWindow)('a fresh fork finds the files that it imports', async () => {
  const { page, errors, click, snapshot } = await openNewPlugin()
  for (const [model, label] of [
    ['mapping', '(min-min)'],
    ['placement', '(thr-mmt)'],
  ]) {
    await click('New plugin…')
    await page.getByLabel('Id', { exact: true }).fill(`my-${model}`)
    await page.getByRole('combobox', { name: 'Model' }).click()
    await page
      .locator('.n-base-select-option:visible')
      .getByText(MODELS.find(({ id }) => id === model)!.name)
      .click()
    await page.getByText('Fork a scheduler').click()
    await page.getByRole('combobox', { name: 'Scheduler to fork' }).click()
    await page.keyboard.type(label)
    await page.locator('.n-base-select-option:visible').getByText(label).click()
    await click('Create')
    await page.getByRole('row', { name: new RegExp(`^\\d+ my-${model} `) }).waitFor()
    await page.getByRole('dialog').waitFor({ state: 'hidden' })
    // The first fork's unsaved mistake does not outdate the second's result.
    expect(await page.getByText('As last saved').count()).toBe(0)
    // A real mistake above the imports shows when the compiler has had its say.
    await page.locator('.view-lines').click()
    await page.keyboard.press('ControlOrMeta+Home')
    await page.keyboard.insertText('export const wrong: string = 1\n')
    await page.keyboard.press('Escape')
    await page.locator('.squiggly-error').first().waitFor()
    await page.keyboard.press('Alt+F8')
    expect(await page.locator('.peekview-title').innerText()).toBe(`my-${model}.ts\n1 of 1 problem`)
    await page.keyboard.press('Escape')
  }
  await snapshot('studio-fork')
  expect(errors).toEqual([])
})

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
