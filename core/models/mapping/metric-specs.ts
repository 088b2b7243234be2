import { HEADLINE, metric } from '../metric'
import type { MetricSpec } from '../model'

const DYNAMIC_ONLY = 'For dynamic problems.'

export const METRICS: readonly MetricSpec[] = [
  metric(
    'makespan',
    'Makespan',
    's',
    'The last finish minus the first arrival, which is 0 in a static problem.',
    HEADLINE,
  ),
  metric(
    'arur',
    'ARUR',
    '',
    'Average resource utilisation ratio: the mean busy time of all VMs, idle ones too, over the makespan. ' +
      'It rewards keeping slow VMs busy, so read it beside the makespan.',
    { ...HEADLINE, better: 'higher' },
  ),
  metric('throughput', 'Throughput', 'tasks/s', 'Tasks over makespan.', { better: 'higher' }),
  metric('meanCompletion', 'Mean completion', 's', 'The mean of the times at which the tasks finish.', HEADLINE),
  metric(
    'meanCompletionVip',
    'Mean completion, VIP',
    's',
    'The mean finish time of the VIP tasks. It needs VIP flags.',
  ),
  metric(
    'meanCompletionOrdinary',
    'Mean completion, ordinary',
    's',
    'The mean finish time of the tasks that are not VIP. It needs VIP flags.',
  ),
  metric(
    'degreeOfImbalance',
    'Degree of imbalance',
    '',
    'The longest busy time of a VM minus the shortest, over the mean.',
  ),
  metric(
    'cost',
    'Cost',
    '',
    'The time that each VM spends on tasks, lost work included, multiplied by its price per second. It needs prices.',
    HEADLINE,
  ),
  metric(
    'energy',
    'Energy',
    'J',
    'Every VM draws its busy power while it works, nothing while it is down, and its idle power for the rest of the makespan. It needs power figures.',
  ),
  metric(
    'missedDeadlines',
    'Missed deadlines',
    '',
    'The number of tasks that finish after their deadline. It needs deadlines.',
  ),
  metric('lastFinish', 'Last finish', 's', `The time at which the last VM finishes. ${DYNAMIC_ONLY}`),
  metric(
    'meanResponse',
    'Mean response',
    's',
    `The mean time from a task's arrival to its finish. ${DYNAMIC_ONLY}`,
    HEADLINE,
  ),
  metric(
    'p95Response',
    '95th-percentile response',
    's',
    `The least response time that 95% of the tasks stay within. ${DYNAMIC_ONLY}`,
  ),
  metric('meanWait', 'Mean wait', 's', `The mean time from a task's arrival to its last start. ${DYNAMIC_ONLY}`),
  metric('restarts', 'Restarts', '', `How often a failure cut a running task off. ${DYNAMIC_ONLY}`),
  metric('lostTime', 'Lost time', 's', `The VM time spent on tasks that a failure then cut off. ${DYNAMIC_ONLY}`),
  metric(
    'lostWork',
    'Lost work',
    'MI',
    'The work done on tasks that a failure then cut off. For dynamic problems without a matrix.',
  ),
]
