import { execFileSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { CLI } from '../../support/cli'
import { ROOT, scratch } from '../../support/files'

const SOLVE = 'solve --model mapping --workload gocj --fleet ralba-50 --scheduler mct --format json --workspace .'

/** Gives the run's hash, and whether V8 refused the bytecode of the chunks that have some. */
function solveWith(cli: string, ...nodeFlags: string[]) {
  const cwd = scratch({
    'probe.mjs': `import { chunks } from ${JSON.stringify(pathToFileURL(cli))}
      process.on('exit', () => console.log(JSON.stringify([...chunks.values()].map((one) => one.script.cachedDataRejected))))`,
  })
  const output = execFileSync(process.execPath, [...nodeFlags, 'probe.mjs', ...SOLVE.split(' ')], {
    cwd,
    encoding: 'utf8',
  })
  const [{ hash }, refusals] = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  return { hash, refusals: [...new Set(refusals)].filter((one) => one !== null) }
}

test("solve starts from the build's bytecode, and gives the same run where V8 refuses it", () => {
  const { hash, refusals } = solveWith(CLI)
  expect(refusals).toEqual([false])

  const copy = scratch({ 'package.json': { type: 'module' } })
  cpSync(join(ROOT, 'dist'), copy, { recursive: true })
  for (const name of readdirSync(join(copy, 'assets')).filter((name) => name.includes('.cjs.')))
    writeFileSync(join(copy, 'assets', name), 'from another version of V8'.repeat(9))
  expect(solveWith(join(copy, 'cli.js'))).toEqual({ hash, refusals: [true] })
})

test('a worker starts from its image, also under a memory limit for which V8 refuses the bytecode', () => {
  expect(readdirSync(join(ROOT, 'dist', 'assets')).filter((name) => name.includes('.cjs-worker.'))).toHaveLength(1)
  const words = [CLI, ...SOLVE.split(' '), '--memory', '300']
  const { hash } = JSON.parse(execFileSync(process.execPath, words, { cwd: scratch(), encoding: 'utf8' }))
  expect(hash).toBe(solveWith(CLI).hash)
})

test('solve starts on a Node that lacks process.getBuiltinModule, as 21 and 22.2 do', () => {
  const preload = join(scratch({ 'older.cjs': 'delete process.getBuiltinModule' }), 'older.cjs')
  expect(solveWith(CLI, '--require', preload).hash).toMatch(/^[\da-f]{64}$/)
})

test('no chunk or bytecode names the folder that it was built in', () => {
  const assets = join(ROOT, 'dist', 'assets')
  expect(readdirSync(assets).filter((name) => readFileSync(join(assets, name)).includes(assets))).toEqual([])
})
