import { execSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { codeBlocks } from '../support/docs'
import { fixture, ROOT, scratch } from '../support/files'

const INSTALL_MS = 15 * 60_000

/** Without the settings that npm and the test runner give their children, as in a user's shell. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|npm_(?!config_(registry|cache|cafile)))/.test(name)),
)
const shell = (command: string, cwd: string) =>
  execSync(command, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] })

const SOURCES = {
  tarball() {
    const folder = scratch()
    return join(folder, shell(`npm pack --silent --pack-destination "${folder}"`, ROOT).trim().split('\n').at(-1)!)
  },
  'git URL': () => `git+${pathToFileURL(ROOT)}`,
}

test.each(Object.keys(SOURCES))(
  'installed from a %s, it runs without Electron and has its types',
  { timeout: INSTALL_MS },
  (source) => {
    const [script] = codeBlocks('docs/library.md', 'js')
    const project = scratch({
      'package.json': { type: 'module' },
      'study.js': script,
      'study.ts': script,
      'errors.mts': codeBlocks('docs/library.md', 'ts')[0],
      'my-mct.ts': readFileSync(fixture('my-mct.ts')),
      'wrong.ts': readFileSync(fixture('my-mct.ts'), 'utf8').replace('params.noise', 'params.nois'),
    })
    shell(`npm install "${SOURCES[source]()}"`, project)
    expect(existsSync(join(project, 'node_modules/electron'))).toBe(false)

    const { runs } = JSON.parse(
      shell('npx --no schedlab run ralba-vs-classics --out first.schedlab --format json', project),
    )
    expect(runs.filter(({ status }) => status === 'ok')).toHaveLength(60)
    shell('npx --no schedlab report first.schedlab --out report.html', project)
    expect(readFileSync(join(project, 'report.html'), 'utf8')).toContain('<svg')
    expect(shell('node study.js', project)).toContain('Across 5 instances, ralba has the lowest mean makespan')
    const schema = JSON.parse(readFileSync(join(project, 'node_modules/schedlab/dist/experiment.schema.json'), 'utf8'))
    expect(schema.required).toEqual(['model', 'workloads', 'schedulers'])

    const typeCheck = (files: string) =>
      shell(
        `node "${join(ROOT, 'node_modules/typescript/bin/tsc')}" --noEmit --strict --module nodenext ${files}`,
        project,
      )
    expect(typeCheck('my-mct.ts study.ts errors.mts')).toBe('')
    expect(() => typeCheck('wrong.ts')).toThrow(
      expect.objectContaining({ stdout: expect.stringContaining("Property 'nois' does not exist") }),
    )
  },
)
