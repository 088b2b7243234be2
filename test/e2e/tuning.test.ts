import { join } from 'node:path'
import { expect, test } from 'vitest'
import { hasWindow, launchApp } from '../support/app'
import { scratch } from '../support/files'

const study = {
  name: 'Two searches',
  model: 'mapping',
  workloads: [{ generator: 'braun', params: { tasks: 40, machines: 4 } }],
  schedulers: [{ id: ['sa', 'ga'], params: { evaluations: 100 } }, { id: 'min-min' }],
  repetitions: 8,
}

test.skipIf(!hasWindow)('one switch tunes every rival, and the results show what that gained', async () => {
  // A saved table adds a button to the narrow Training card.
  const home = scratch({ 'workspace/workloads/mapping/saved.csv': 'length\n1000' })
  const { page, errors, answerDialogs, snapshot } = await launchApp({ home })
  await page.setViewportSize({ width: 1280, height: 800 })
  await page.getByRole('button', { name: 'New experiment' }).click()
  await answerDialogs(join(scratch({ 'study.json': JSON.stringify(study) }), 'study.json'))
  await page.getByRole('button', { name: 'Import…' }).click()
  await page.getByText('24 runs').waitFor()
  await page.getByRole('switch', { name: 'Tune every rival' }).click()
  await page.getByLabel('runs each').fill('60')
  await page.getByLabel('runs each').blur()
  await page.getByText('120 runs for tuning').waitFor()
  const training = page.getByRole('region', { name: 'Training' })
  await training.getByRole('button', { name: 'Add saved' }).waitFor()
  for (const part of [training, training.getByRole('heading', { name: 'Training' })])
    expect(await part.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0)
  await training.scrollIntoViewIfNeeded()
  await snapshot('tuning-training')

  await page.getByRole('checkbox', { name: /^Tabu search/ }).click()
  await page.getByText('180 runs for tuning').waitFor()
  await page.getByRole('button', { name: 'Remove tabu' }).click()
  await page.getByRole('button', { name: /^Simulated annealing tuned/ }).click()
  await page.getByLabel('max of cooling in tuning').fill('0.5')
  await page.getByLabel('max of cooling in tuning').blur()
  await snapshot('tuning-builder')

  await page.getByRole('button', { name: 'Run', exact: true }).click()
  await page.getByRole('button', { name: 'Tuning', exact: true }).click()
  await page.getByText('Wins / ties / losses').waitFor()
  await page.getByText('0.0001 to 0.5, log scale').waitFor()
  await page
    .getByRole('img', { name: /best so far/ })
    .locator('canvas')
    .first()
    .waitFor()
  await page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden' })
  await snapshot('tuning-results')
  expect(errors).toEqual([])
})
