import { execSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { ElectronApplication, Page } from 'playwright-core'
import { ArchiveWriter } from '../../../core/archive/writer'
import type { Workbench } from '../../../core/app/workbench'
import { runExperiment } from '../../../core/app/runner'
import { parseExperiment } from '../../../core/experiment/spec'
import { findElectron } from '../../support/find-electron'
import { type BenchCase, tenRivals } from '../harness'

// Loaded as it is: Playwright cannot be bundled.
const load = createRequire(import.meta.url)

// The page is blank until the start screen is whole. Playwright's own waiting would round up, by as much as 0.5 s.
const FIRST_PAINT_MS = `new Promise((resolve) =>
  new PerformanceObserver((list) => {
    for (const { startTime } of list.getEntriesByName('first-contentful-paint')) resolve(performance.timeOrigin + startTime)
  }).observe({ type: 'paint', buffered: true }))`

// The charts in view are drawn together, in the frame after the verdict and the ranking arrive.
const FIRST_CHART_MS = `new Promise((resolve) =>
  new MutationObserver(() => {
    if (document.querySelector('canvas')) requestAnimationFrame(() => setTimeout(() => resolve(Date.now())))
  }).observe(document.body, { childList: true, subtree: true }))`

type Timing = (page: Page, launchMs: number) => Promise<number>

/** Each try has a new window at its start screen, with nothing in its caches. */
async function bestOfThreeSeconds({ workspace }: Workbench, elapsedMs: Timing) {
  execSync('npm run -s build:desktop')
  const flags = [
    '--disable-gpu',
    `--user-data-dir=${join(workspace.root, 'profile')}`,
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ]
  const { _electron } = load('playwright-core')
  const times: number[] = []
  while (times.length < 3) {
    const launchMs = Date.now()
    const app: ElectronApplication = await _electron.launch({
      executablePath: findElectron(),
      args: ['out/main/main.js', `--workspace=${workspace.root}`, ...flags],
    })
    const page = await app.firstWindow()
    await page.getByRole('button', { name: 'Run this example' }).waitFor()
    times.push(await elapsedMs(page, launchMs))
    await app.close()
  }
  return Math.min(...times) / 1000
}

async function dashboardSeconds(workbench: Workbench, runs: number) {
  const plan = await workbench.plan(parseExperiment(tenRivals(runs)), '.')
  const archive = await ArchiveWriter.open(workbench.workspace.archivePathFor(plan), plan)
  await runExperiment(archive, { executor: workbench.pool })
  archive.close()
  return bestOfThreeSeconds(workbench, async (page) => {
    const experiment = page.getByRole('button', { name: 'Large' })
    await experiment.waitFor()
    // As long as a person takes to find it.
    await page.waitForTimeout(2000)
    const drawnMs = page.evaluate<number>(FIRST_CHART_MS)
    const clickMs = await experiment.evaluate((button: HTMLElement) => (button.click(), Date.now()))
    return (await drawnMs) - clickMs
  })
}

export default [
  {
    name: 'window usable after launch',
    unit: 's',
    atMost: 2,
    needsWindow: true,
    measure: (workbench) =>
      bestOfThreeSeconds(workbench, async (page, launchMs) => (await page.evaluate<number>(FIRST_PAINT_MS)) - launchMs),
  },
  {
    name: 'window: from a click on 100,000 runs to their dashboard',
    unit: 's',
    atMost: 1,
    needsWindow: true,
    measure: (workbench) => dashboardSeconds(workbench, 100_000),
  },
  {
    name: 'window: from a click on 1,000,000 runs to their dashboard',
    unit: 's',
    atMost: 5,
    needsWindow: true,
    isSlow: true,
    measure: (workbench) => dashboardSeconds(workbench, 1_000_000),
  },
] satisfies BenchCase[]
