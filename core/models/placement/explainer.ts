import { countOf } from '../../base/format'
import { machineNamer } from '../machine-names'
import type { Explainer } from '../why/explainer'
import { inSeconds, withNoun } from '../why/wording'
import type { Outcome, Problem } from './problem'
import records from './records'

export default {
  itemNoun: 'VM',
  laneNoun: 'host',
  choiceNamer(_, { fleet }) {
    const nameOf = machineNamer('host', fleet)
    return (host) => (host === -1 ? 'no host' : withNoun('host', nameOf(host)))
  },
  story({ vms, horizonSeconds }, { initial, moveVm, moveHost }, vm, nameHost) {
    const arrivalSeconds = vms.lives?.arrivalSeconds[vm] ?? 0
    if (arrivalSeconds >= horizonSeconds) return 'arrives after the end of the run'
    const first = `arrived at ${inSeconds(arrivalSeconds)} and got ${nameHost(initial[vm])}`
    const hosts = moveHost.filter((_, move) => moveVm[move] === vm)
    const moves = hosts.length === 1 ? 'once,' : `${countOf(hosts.length, 'time')}, last`
    if (hosts.length > 0) return `${first}. It moved ${moves} to ${nameHost(hosts[hosts.length - 1])}`
    return initial[vm] < 0 ? first : `${first}. It never moved`
  },
  parts(problem, outcome) {
    const values = Float64Array.from(records(problem, outcome, {}).machines, ({ energyKWh }) => energyKWh)
    return { metric: 'energyKWh', quantity: { label: 'Energy', unit: 'kWh' }, of: 'lane', values }
  },
} satisfies Explainer<Problem, Outcome>
