import { defineScheduler, easyBackfilling, type IntensityStep, type LeaseQueue, type LeaseSite } from 'schedlab/plugin'
import { CANCEL } from './parts/params'
import { SECONDS_PER_HOUR, SLACK, slackSeconds, stepsWithin } from './parts/shifting'

const DAY_SECONDS = 24 * SECONDS_PER_HOUR

/** Whether the step is at or under the percentile of the day that it ends, or of as much of that as the series has. */
function isClean(site: LeaseSite, { end, gramsPerKWh }: IntensityStep, percentile: number): boolean {
  let [cleanerSeconds, allSeconds] = [0, 0]
  for (const step of stepsWithin(site, end - DAY_SECONDS, end)) {
    allSeconds += step.end - step.start
    if (step.gramsPerKWh < gramsPerKWh) cleanerSeconds += step.end - step.start
  }
  return 100 * cleanerSeconds < percentile * allSeconds
}

/** The head of a queue that is in order of age. It copies nothing, so a long queue is searched as quickly as ever. */
function submittedBy(queue: LeaseQueue, time: number): LeaseQueue {
  let length = 0
  for (let high = queue.length; length < high;) {
    const middle = (length + high) >> 1
    if (queue.get(middle).submit <= time) length = middle + 1
    else high = middle
  }
  return {
    length,
    keepsOrder: true,
    leastWidth: queue.leastWidth,
    get: (position) => queue.get(position),
    has: (request) => request.submit <= time && queue.has(request),
    nextFitting: (from, fits) => Math.min(length, queue.nextFitting(from, fits)),
    [Symbol.iterator]: () => Array.from({ length }, (_, position) => queue.get(position)).values(),
  }
}

export default defineScheduler({
  id: 'carbon-threshold',
  name: 'Carbon threshold',
  model: 'leases',
  family: 'Carbon-aware',
  description:
    'EASY, but a job starts only while the intensity is low for the last day, or once its slack is spent. It uses no forecast.',
  needs: ['carbon'],
  params: {
    percentile: {
      type: 'number',
      default: 30,
      min: 1,
      max: 100,
      unit: '%',
      description: "The percentile of the last day's intensity up to which jobs start",
    },
    slack: SLACK,
    onPreempt: CANCEL,
  },
  rules: ({ onPreempt }) => ({ onPreempt }),
  decide(site, { params }) {
    const { now, queue, carbon } = site
    if (queue.leastWidth > site.idle.size) return []
    const [step] = carbon?.steps(now, now + 1) ?? []
    if (!step || isClean(site, step, params.percentile)) return easyBackfilling(site)

    const slack = slackSeconds(params.slack)
    const due = submittedBy(queue, now - slack)
    if (due.length < queue.length) site.wakeAt(Math.min(step.end, queue.get(due.length).submit + slack))
    return easyBackfilling({ ...site, queue: due })
  },
})
