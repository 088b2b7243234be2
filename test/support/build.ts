import { execSync } from 'node:child_process'
import type { TestProject } from 'vitest/node'
import { findElectron } from './find-electron'

declare module 'vitest' {
  interface ProvidedContext {
    /** Empty where no window can open. */
    electronPath: string
  }
}

/** Tests of the command line and the window run the real builds. */
export default function setup(project: TestProject) {
  const run = (script: string) =>
    execSync(`npm run -s ${script}`, { stdio: 'inherit', env: { ...process.env, NODE_ENV: 'production' } })
  const electronPath = findElectron()
  run('build')
  if (electronPath) run('build:desktop')
  project.provide('electronPath', electronPath)
}
