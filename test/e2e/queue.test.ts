import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ArchiveReader } from '../../core/archive/reader'
import { hasWindow, launchApp } from '../support/app'
import { schedlab } from '../support/cli'
import { scratch } from '../support/files'
import { hasRedis, PASSWORD, startRedis } from '../support/redis'

const STUDY = {
  name: 'Queued study',
  model: 'mapping',
  workloads: [{ generator: 'gocj', params: { tasks: 40 } }],
  fleets: [{ preset: 'ralba-50' }],
  schedulers: [{ id: 'mct' }, { id: 'rr' }],
  repetitions: 3,
}

test.skipIf(!hasWindow || !hasRedis)(
  'with a queue set, a missing server and a missing worker are named, and a worker gives the local hashes',
  async () => {
    const file = join(scratch({ 'study.json': STUDY }), 'study.json')
    const redis = await startRedis()
    const address = `redis://${new URL(redis.url).host}`
    const { page, workspace, show, answerDialogs, errors, snapshot } = await launchApp()
    const run = () => page.getByRole('button', { name: 'Run', exact: true }).click()
    await answerDialogs(file)
    await page.getByRole('button', { name: 'Open…' }).click()
    await page.getByText('6 runs').waitFor()
    await show('Settings')
    await page.getByLabel('Queue').fill(redis.url)
    await show('Experiment')
    await page
      .getByRole('status')
      .getByText(`on the queue at ${new URL(redis.url).host}`)
      .waitFor()

    await redis.stop()
    await run()
    expect(await page.getByRole('alert').innerText()).toMatch(
      new RegExp(`^cannot use the queue at ${address}: .*ECONNREFUSED.*empty Settings → Queue`, 's'),
    )
    await page.getByRole('alert').getByRole('button').click()

    await redis.start()
    await run()
    const noWorker = page.getByText(`is running. Start one with: schedlab worker --queue ${address}`)
    await noWorker.waitFor()
    await page.getByText('0 of 6 runs').waitFor()
    await snapshot('queue-without-worker')

    await redis.startWorker()
    await noWorker.waitFor({ state: 'hidden' })
    await page
      .getByRole('region', { name: 'Verdict' })
      .getByText(/^Across 3 instances/)
      .waitFor()
    await page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden' })

    const [{ path }] = (await schedlab(['list', 'experiments', '--format', 'json'], { workspace })).json()
    const hashes = (runs) => Object.fromEntries(runs.map(({ id, hash }) => [id, hash]))
    const local = (await schedlab(['run', file, '--format', 'json'])).json().runs
    expect(hashes((await ArchiveReader.read(path)).runs())).toEqual(hashes(local))
    expect(readFileSync(path, 'latin1')).not.toContain(PASSWORD)
    expect(errors).toEqual([expect.stringContaining('cannot use the queue')])
  },
)
