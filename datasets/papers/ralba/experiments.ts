import type { RunRecord } from '../../../core/archive/reader'
import type { ExperimentInput, InputSpec } from '../../../core/experiment/spec'
import type { Design } from '../../../core/papers/paper'
import { OVERHEADS } from './published'

export const RIVALS = ['sufferage', 'tasa', 'max-min', 'rasa', 'mct', 'min-min']
/** Chapter 2's heuristics. */
export const CLASSICS = [...RIVALS, 'lbimm', 'psselb', 'olb']
/** The nine of the study of load balance. */
export const BALANCED = ['ralba', ...RIVALS, 'psselb', 'olb']
export const DEFECTIVE = ['max-min-thesis', 'rasa-thesis']
export const SLA_RIVALS = ['sla-mct', 'sla-min-min', 'profit-mct']
export const BALANCE_SIZES = [256, 512, 1024]

/** By the key of the experiment. */
export const WORKLOAD_NAMES: Record<string, string> = {
  gocj: 'GoCJ',
  synthetic: 'synthetic',
  'synthetic-i': 'Synthetic-I',
  'synthetic-ii': 'Synthetic-II',
}

const classes = (...spreads: string[]): string[] =>
  ['c', 'i', 's'].flatMap((consistency) => spreads.map((spread) => `${consistency}-${spread}`))

/** Braun's matrices in the thesis's study of load balance, and in that of SLAs. */
export const BALANCE_MATRICES = classes('hilo', 'lohi')
export const SLA_MATRICES = classes('hihi', 'lohi')

const SLA_SCHEDULERS = ['sla-ralba', ...SLA_RIVALS, 'mct', 'min-min']
const CONSISTENCY: Record<string, string> = { c: 'consistent', i: 'inconsistent', s: 'semi-consistent' }

/** Runs on a file do not record its size. */
export const taskCountOf = ({ metrics }: RunRecord): number =>
  Math.round(Number(metrics.throughput) * Number(metrics.makespan))

const sizesUpTo1000 = (first: number, step: number): number[] =>
  Array.from({ length: (1000 - first) / step + 1 }, (_, index) => first + index * step)

function gocj({ trace }: Design, sizes: number[]): InputSpec[] {
  const files = sizes.flatMap((size) => trace(`gocj/GoCJ_Dataset_${size}.txt`) ?? [])
  return [files.length > 0 ? { file: files } : { generator: 'gocj', params: { tasks: sizes } }]
}

function matrix({ trace }: Design, name: string): InputSpec {
  const file = trace(`etc/512x16/u_${name.replace('-', '_')}.0`)
  if (file) return { file }
  const [taskSpread, machineSpread] = [name.slice(2, 4), name.slice(4)].map((word) => (word === 'hi' ? 'high' : 'low'))
  return { generator: 'braun', label: name, params: { consistency: CONSISTENCY[name[0]], taskSpread, machineSpread } }
}

function study(
  name: string,
  workloads: InputSpec[],
  fleet: string | null,
  ids: string[],
  repetitions: number,
): ExperimentInput {
  const fleets = fleet ? [{ preset: fleet }] : []
  return { name: `RALBA thesis: ${name}`, model: 'mapping', workloads, fleets, schedulers: [{ id: ids }], repetitions }
}

/** Each matrix has a fleet of its own, and so an experiment of its own. */
function uniformised(design: Design, name: string): ExperimentInput {
  const isPriced = SLA_MATRICES.includes(name)
  const ids = new Set([
    ...(BALANCE_MATRICES.includes(name) ? [...BALANCED, 'max-min-thesis'] : []),
    ...(isPriced ? SLA_SCHEDULERS : []),
  ])
  return {
    ...study(`HCSP ${name}`, [matrix(design, name)], `hcsp-${name}`, [...ids], isPriced && !design.isQuick ? 10 : 1),
    settings: { etcMode: 'uniformised', ...(isPriced && { slaLevels: 'random' }) },
  }
}

export function experiments(design: Design): Record<string, ExperimentInput> {
  const { isQuick } = design
  // The headline claims are means over all GoCJ sizes, so even quick mode keeps those.
  const allSizes = sizesUpTo1000(100, 50)
  const sizes = isQuick ? [100, 500, 1000] : allSizes
  const generated = (generator: string, tasks: number | number[]): InputSpec[] => [{ generator, params: { tasks } }]
  const onFiftyVms = (key: string, workloads: InputSpec[], ids: string[]): Record<string, ExperimentInput> => ({
    [key]: study(WORKLOAD_NAMES[key], workloads, 'ralba-50', [...ids, ...DEFECTIVE], isQuick ? 1 : 5),
  })
  const slaSizes = isQuick ? [300, 500, 800] : sizesUpTo1000(200, 100)
  const matrices = BALANCE_MATRICES.map((name) => matrix(design, name))
  return {
    ...onFiftyVms('gocj', gocj(design, allSizes), ['ralba', ...CLASSICS, 'rs', 'rr']),
    ...onFiftyVms('synthetic', generated('synthetic-ralba', sizes), ['ralba', ...RIVALS, 'rs', 'rr']),
    ...onFiftyVms('synthetic-i', generated('synthetic-i', sizes), CLASSICS),
    ...onFiftyVms('synthetic-ii', generated('synthetic-ii', sizes), CLASSICS),
    balance: study('16 VMs', generated('gocj', BALANCE_SIZES), 'ralba-16', BALANCED, isQuick ? 2 : 10),
    overhead: study(
      'overhead',
      generated('gocj', 1000),
      'ralba-50',
      ['rr', ...Object.keys(OVERHEADS)],
      isQuick ? 5 : 30,
    ),
    sla: {
      ...study('SLA on GoCJ', gocj(design, slaSizes), 'ralba-30', SLA_SCHEDULERS, isQuick ? 2 : 10),
      settings: { slaLevels: 'random' },
    },
    ...Object.fromEntries(classes('hihi', 'hilo', 'lohi').map((name) => [name, uniformised(design, name)])),
    native: study('HCSP matrices as they are', matrices, null, ['ralba', ...RIVALS], 1),
  }
}
