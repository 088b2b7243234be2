import { execSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { BenchCase } from '../harness'

// Loaded as it is: Playwright cannot be bundled.
const load = createRequire(import.meta.url)

// The page is blank until the start screen is whole. Playwright's own waiting would round up, by as much as 0.5 s.
const FIRST_PAINT_MS = `new Promise((resolve) =>
  new PerformanceObserver((list) => {
    for (const { startTime } of list.getEntriesByName('first-contentful-paint')) resolve(performance.timeOrigin + startTime)
  }).observe({ type: 'paint', buffered: true }))`

export default [
  {
    name: 'window usable after launch (needs a display)',
    unit: 's',
    atMost: 2,
    isSlow: true,
    async measure({ workspace }) {
      execSync('npm run -s build:desktop')
      const flags = [
        '--disable-gpu',
        `--user-data-dir=${join(workspace.root, 'profile')}`,
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ]
      const [{ _electron }, executablePath] = [load('playwright-core'), load('electron')]
      const seconds: number[] = []
      while (seconds.length < 3) {
        const startMs = Date.now()
        const app = await _electron.launch({
          executablePath,
          args: ['out/main/main.js', `--workspace=${workspace.root}`, ...flags],
        })
        const page = await app.firstWindow()
        await page.getByRole('button', { name: 'Run this example' }).waitFor()
        seconds.push(((await page.evaluate(FIRST_PAINT_MS)) - startMs) / 1000)
        await app.close()
      }
      return Math.min(...seconds)
    },
  },
] satisfies BenchCase[]
