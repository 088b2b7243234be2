import { max, mean } from '../../common/arrays'
import { rememberLast } from '../../common/remember-last'
import { ratio } from '../judging'
import type { Bounds, Metrics, MetricSpec } from '../model'
import { fitnessOf, fitnessWeights, lowerBounds } from './bounds'
import { execute } from './execution'
import { fleetTotal, hasPower, type Outcome, type Problem, SECONDS_PER_HOUR } from './problem'

export const METRICS: readonly MetricSpec[] = [
  {
    key: 'makespan',
    label: 'Makespan',
    unit: 's',
    better: 'lower',
    definition: 'The time at which the last job finishes.',
    headline: true,
  },
  {
    key: 'energyWh',
    label: 'Energy',
    unit: 'Wh',
    better: 'lower',
    definition:
      "What all VMs, idle ones too, use until the makespan. A VM's power is linear in its busy cores. It needs power figures.",
    headline: true,
  },
  {
    key: 'fitness',
    label: 'Fitness',
    unit: '',
    better: 'lower',
    definition:
      'What the searches minimise: the weighted sum of makespan and energy, by default each over its lower bound, so that 1 cannot be beaten.',
    headline: true,
  },
  {
    key: 'utilisation',
    label: 'Utilisation',
    unit: '',
    better: 'higher',
    definition:
      "Busy core-seconds over the fleet's cores and the makespan. Slower cores are busy for longer, so read it beside the makespan.",
    headline: true,
  },
  {
    key: 'meanWait',
    label: 'Mean wait',
    unit: 's',
    better: 'lower',
    definition: 'The mean start time; every job is ready at time 0.',
  },
]

const boundsOf = rememberLast(lowerBounds)

export function bounds(problem: Problem): Bounds {
  const all = boundsOf(problem)
  const { energyWh, ...times } = all
  const fitness = fitnessOf(fitnessWeights(problem, all), all.makespan, energyWh)
  return hasPower(problem.classes) ? { ...all, fitness } : { ...times, fitness }
}

export function measure(problem: Problem, outcome: Outcome): Metrics {
  const { cores, classes } = problem
  const { seconds, finish, watts } = execute(problem, outcome)
  const makespan = Math.max(0, max(finish))
  const jobJoules = seconds.reduce((total, duration, job) => total + duration * watts[job], 0)
  const coreSeconds = seconds.reduce((total, duration, job) => total + duration * cores[job], 0)
  const energyWh = (fleetTotal(classes, classes.idleWatts) * makespan + jobJoules) / SECONDS_PER_HOUR
  return {
    makespan,
    energyWh: hasPower(classes) ? energyWh : null,
    fitness: fitnessOf(fitnessWeights(problem, boundsOf(problem)), makespan, energyWh),
    utilisation: Math.min(1, ratio(coreSeconds, fleetTotal(classes, classes.cores) * makespan)),
    meanWait: cores.length > 0 ? mean(outcome.start) : 0,
  }
}
