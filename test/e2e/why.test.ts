import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { hasWindow, launchApp } from '../support/app'
import { pluginFile } from '../support/workbench'
import { openResults } from './results-window'

const LABELS_PX = 112

function dialogOf(page: Page) {
  const dialog = page.getByRole('dialog', { name: 'Why' })
  return {
    dialog,
    card: (name: string) => dialog.getByRole('region', { name, exact: true }),
    press: (name: string | RegExp) => dialog.getByRole('button', { name, exact: true }).click(),
    slider: dialog.getByRole('slider', { name: 'Decision' }),
  }
}

/** Puts each task where it finishes first, but the last one on `vmOfLast`. */
const greedy = (vmOfLast: string) =>
  pluginFile(
    `schedule(problem, context) {
  const plan = new PlanBuilder(problem)
  for (const task of [0, 1, 2]) {
    context.explain(task, () => ({ Finish: [0, 1].map((vm) => plan.completionTime(task, vm)) }))
    console.log('weighed task', task)
    if (task < 2) plan.assign(task)
    else plan.assign(task, ${vmOfLast})
  }
  return plan.plan()
}`,
    { before: `import { PlanBuilder } from 'schedlab/plugin'` },
  )

// On the fast VM the tasks take 1, 3 and 2 s, and on the slow one twice that.
test.skipIf(!hasWindow)('a run is stepped through, changed, set beside another, and opened at its fault', async () => {
  const { page, region, showTab, choose, click, errors, snapshot } = await openResults({
    model: 'mapping',
    workloads: [{ rows: [1000, 3000, 2000].map((length) => ({ length })) }],
    fleets: [{ rows: [{ mips: 500 }, { mips: 1000 }] }],
    schedulers: [
      { file: greedy('plan.bestVm(task)'), label: 'greedy' },
      { file: greedy('1'), label: 'crowded' },
      { file: pluginFile('schedule() {\n  const plan = [1, 7, 0]\n  return plan\n}'), label: 'broken' },
    ],
  })
  const { dialog, card, press, slider } = dialogOf(page)
  async function openRun(scheduler: string) {
    await showTab('Runs')
    await region('Runs').getByText(scheduler).click()
    await region('Schedule').getByText(scheduler).waitFor()
  }

  await openRun('greedy')
  const gantt = region('Schedule').getByRole('img', { name: /Gantt/ })
  const { width } = (await gantt.boundingBox())!
  await gantt.click({ position: { x: LABELS_PX + 0.6 * (width - LABELS_PX), y: 54 } })
  await card('Task 1').getByText('Task 1 waited 1 s behind task 0').waitFor()
  const chosen = card('Decision').getByRole('row').filter({ hasText: 'Chosen' })
  await expect.poll(() => chosen.innerText()).toMatch(/^VM 1 · 1000 MIPS\s+1\s+3\s+4\s+4\s+Chosen$/)
  const log = card('Decisions and log').locator('pre')
  expect(await log.allInnerTexts()).toEqual(['weighed task 0', 'weighed task 1'])

  await page.keyboard.press('ArrowRight')
  await card('Decision').getByText('Task 2 goes to VM 0').waitFor()
  await page.keyboard.press('Home')
  await card('Task 0').waitFor()
  expect(await log.allInnerTexts()).toEqual(['weighed task 0'])
  await slider.fill('1')
  await card('Decision').getByText('Task 1 goes to VM 1').waitFor()

  await press(/^What if: VM 0/)
  // Task 1 takes 6 s there, and the planner then finds the fast VM free for task 2.
  expect(
    await card('What if')
      .getByRole('row', { name: /^Makespan/ })
      .innerText(),
  ).toMatch(/4\s+6\s+\+50%/)
  await snapshot('why-what-if')
  await page.keyboard.press('Escape')
  await card('Task 1').waitFor()

  await press('What decided the result')
  await dialog.getByText(/^The run ends at 4 s/).waitFor()
  await page.keyboard.press('Escape')
  await dialog.waitFor({ state: 'hidden' })

  await choose('Compare with', 'crowded')
  await region('Schedule').getByText('crowded').waitFor()
  await region('Schedule').getByRole('button', { name: 'First difference' }).first().click()
  await dialog.getByRole('group', { name: 'crowded' }).getByRole('heading', { name: 'Task 2 goes to VM 1' }).waitFor()
  await dialog.getByRole('group', { name: 'greedy' }).getByRole('heading', { name: 'Task 2 goes to VM 0' }).waitFor()
  expect(await slider.inputValue()).toBe('2')
  await press('Close')

  await openRun('broken')
  await page.getByRole('heading', { name: 'This run broke a rule' }).waitFor()
  await click('Show where it failed')
  await card('Fault')
    .getByText(/^Decision \d broke the rule: Task 1 goes to VM 7/)
    .waitFor()
  await card('Decision')
    .getByRole('heading', { name: /^Task 1 goes to VM 7/ })
    .waitFor()
  expect(await card('Fault').locator('code[aria-current]').innerText()).toContain('return plan')
  await snapshot('why-fault')
  expect(errors).toEqual([])
})

// VM 0 has four cores and VM 1 two. The jobs take 10, 20 and 5 s, and the last needs three cores.
test.skipIf(!hasWindow)('a batch run is explained by VMs and their cores', async () => {
  const { page, click, errors, snapshot } = await openResults({
    model: 'batch',
    workloads: [
      {
        rows: [
          { length: 20, cores: 2 },
          { length: 40, cores: 2 },
          { length: 15, cores: 3 },
        ],
      },
    ],
    fleets: [
      {
        rows: [
          { name: 'big', cores: 4, mips: 1 },
          { name: 'small', cores: 2, mips: 1 },
        ],
      },
    ],
    schedulers: [{ file: pluginFile('schedule: () => [0, 0, 0]', { model: 'batch' }) }],
  })
  const { dialog, card, press } = dialogOf(page)
  await click('What decided it')
  await dialog.getByText('The run ends at 25 s, after a chain of 2 jobs').waitFor()
  await press('Job 2 ran for 5 s on 3 cores of VM 0 · big')
  await card('Job 2').getByText('Job 2 waited 20 s behind').waitFor()
  await card('Decision').getByText('it has only 2 cores').waitFor()
  await card('Decision').getByText('1 yet to place').waitFor()
  await snapshot('why-batch')

  await page.keyboard.press('ArrowLeft')
  await card('Job 1').waitFor()
  await press(/^What if: VM 1/)
  // Job 2 then starts when job 0 ends, and job 1 is the last.
  expect(
    await card('What if')
      .getByRole('row', { name: /^Makespan/ })
      .innerText(),
  ).toMatch(/25\s+20\s+-20%/)
  // A what-if that is out of sight does not swallow the key.
  await press('What decided the result')
  await page.keyboard.press('Escape')
  await dialog.waitFor({ state: 'hidden' })
  expect(errors).toEqual([])
})

test.skipIf(!hasWindow)('a plugin in the editor is explained on its trial, and where it loses', async () => {
  const { page, show, click, errors, snapshot } = await launchApp()
  const { dialog, card, press } = dialogOf(page)
  await show('Plugins')
  await click('New plugin…')
  await click('Create')
  await click('Step through')
  await card('Decision').getByText('decision 0').waitFor()
  await press('Close')

  await click('Find where it loses…')
  await click('Search')
  await click('Step through both')
  await dialog.getByText(/^They first differ at decision \d+\./).waitFor()
  await card('Decision').nth(1).getByText('Chosen').waitFor()
  await snapshot('why-loss')
  await page.keyboard.press('Escape')
  await dialog.waitFor({ state: 'hidden' })
  expect(await page.getByRole('dialog', { name: 'Find where it loses' }).isVisible()).toBe(true)
  expect(errors).toEqual([])
})
