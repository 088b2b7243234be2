import { readFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { consolidationPolicy, leastPowerSearch, type OverloadDetector, type PlacementCentre } from 'schedlab/plugin'
import { thresholdDetector, utilisationSelector } from 'schedlab/plugin'
import { demandReader } from '../../../../core/models/placement/check/inputs'
import { Replay } from '../../../../core/models/placement/check/replay'
import drive from '../../../../core/models/placement/engine'
import judge from '../../../../core/models/placement/judge'
import type { Outcome, Problem } from '../../../../core/models/placement/problem'
import { CentreState } from '../../../../core/models/placement/state'
import { reference, ROOT } from '../../../support/files'
import { generated, problemOf, randomScenario } from '../../../support/placement'
import { expectClose } from '../../../support/workbench'

/** Drives THR-MU in this process, where a test can watch the engine or break it. */
function driven(problem: Problem, atTick: (centre: PlacementCentre) => void = () => {}): Outcome {
  const createPolicy = (centre: PlacementCentre) => {
    const pieces = { detector: thresholdDetector(), selector: utilisationSelector(), search: leastPowerSearch() }
    const { place, migrate } = consolidationPolicy(centre, pieces)
    return { place, migrate: () => (atTick(centre), migrate()) }
  }
  return drive(problem, { scheduler: { createPolicy }, context: {} } as any)
}

afterEach(() => vi.restoreAllMocks())

test("the checker imports none of the engine's files, and takes only types and a constant from the problem", () => {
  const folder = join(ROOT, 'core/models/placement')
  const files = new Set([join(folder, 'check/measure.ts')])
  for (const file of files) {
    const imports = readFileSync(file, 'utf8').matchAll(/^import (?!type)\{([^}]*)\} from '(\..*)'/gm)
    for (const [, names, path] of imports) {
      if (path === '../problem') expect(names.replaceAll(/type \w+|SAMPLE_SECONDS|[\s,]/g, '')).toBe('')
      else files.add(join(dirname(file), `${path}.ts`))
    }
  }
  const foreign = [...files].map((file) => relative(folder, file).replaceAll('\\', '/'))
  expect(foreign.filter((path) => !path.startsWith('check/')).sort()).toEqual([
    '../../api/math.ts',
    '../../base/errors.ts',
    '../../base/format.ts',
    '../../base/numbers.ts',
    '../../base/remember-last.ts',
    '../../data/intensity.ts',
    '../carbon/grid.ts',
    '../judging.ts',
  ])
})

test.each([
  ['physical', 'total'],
  ['cloudsim', 'dynamic'],
])('under the %s rules with %s heat, it finds the temperatures that the policy was shown', (rules, heat) => {
  const traced = generated('workload', 'synthetic-planetlab', { vms: 60 })
  const settings = { rules, heat, horizon: 9000 }
  for (const problem of [randomScenario(settings), problemOf(traced, generated('fleet', 'thas-50'), settings)]) {
    const shown = new Map<number, number[]>()
    const outcome = driven(problem, ({ now, temperature }) =>
      shown.set(
        now(),
        Array.from({ length: 50 }, (_, host) => temperature(host)),
      ),
    )
    const found = new Map<number, number[]>()
    const replay = new Replay(problem, outcome)
    for (const [, seconds] of replay.intervals()) if (shown.has(seconds)) found.set(seconds, [...replay.kelvin])
    expect(outcome.moveVm.length).toBeGreaterThan(10)
    expect(found).toEqual(shown)
  }
})

test('a policy that first asks for temperatures late is shown the same as one that asked from the start', () => {
  const arriving = generated('workload', 'arriving-vms', { vms: 150, days: 1 })
  const problem = problemOf(arriving, generated('fleet', 'servers-200', { hosts: 8 }), { horizon: 30_000 })
  const shownFrom = (firstSeconds: number) => {
    const shown: number[] = []
    const createPolicy = (centre: PlacementCentre) => {
      const detector: OverloadDetector = (draft, host) => {
        const kelvin = centre.now() >= firstSeconds ? draft.forecast(host) : NaN
        if (centre.now() >= 10_000) shown.push(kelvin)
        return draft.demandRatio(host) > 0.2
      }
      return consolidationPolicy(centre, { detector, selector: utilisationSelector(), search: leastPowerSearch() })
    }
    const { moveTick } = drive(problem, { scheduler: { createPolicy }, context: {} } as any)
    expect(moveTick[0]).toBeLessThan(30)
    return shown
  }
  expect(new Set(shownFrom(0)).size).toBeGreaterThan(100)
  expect(shownFrom(10_000)).toEqual(shownFrom(0))
})

test("it draws random demand as Java's generator does", () => {
  const { draws } = reference('placement-golden').randomDemand
  const vms = draws.map((_: unknown, demandSeed: number) => ({ mips: 1, ram: 1, demandSeed }))
  const read = demandReader(problemOf(vms, generated('fleet', 'thas-50')))
  const demand = new Float64Array(vms.length)
  for (const event of draws[0].keys()) {
    read(event, [...demand.keys()], demand)
    demand.forEach((mips, vm) => expectClose(mips, draws[vm][event]))
  }
})

test('it refuses a run in which a faulty engine let moves end without using RAM', () => {
  const problem = randomScenario({ horizon: 9000 })
  expect(judge.check(problem, driven(problem))).toBeUndefined()
  const { endMove } = CentreState.prototype
  vi.spyOn(CentreState.prototype, 'endMove').mockImplementation(function (this: CentreState, vm, host) {
    endMove.call(this, vm, host)
    this.remove(vm)
  })
  expect(judge.check(problem, driven(problem))?.reason).toMatch('MB of RAM')
})

const problem = randomScenario({ horizon: 9000 })
const honest = driven(problem)

test.each<[string, Partial<Outcome>, RegExp]>([
  ['all VMs on one host', { initial: honest.initial.map(() => 1) }, /host 1 would need/],
  ['a VM left out', { initial: honest.initial.with(49, -1) }, /VM 49 was left unplaced/],
  ['all moves to one host', { moveHost: honest.moveHost.map(() => 49) }, /host 49: the host would need/],
  ['all moves at the first tick', { moveTick: honest.moveTick.map(() => 1) }, /at 300.0 s, VM \d+ cannot move/],
  ['a move after the end', { moveTick: honest.moveTick.with(-1, 30) }, /at tick 30, which is out of order/],
  ['a move without its VM', { moveVm: honest.moveVm.slice(1) }, /the moves have \d+ ticks/],
])('it refuses a valid outcome forged to have %s', (_, forged, reason) =>
  expect(judge.check(problem, { ...honest, ...forged })).toEqual({
    status: 'invalid',
    reason: expect.stringMatching(reason),
  }),
)

test('figures that an outcome brings along are ignored', () => {
  const boasting = { ...honest, energyKWh: 0, metrics: { energyKWh: 0 } }
  expect(judge.measure(problem, boasting)).toEqual(judge.measure(problem, honest))
})
