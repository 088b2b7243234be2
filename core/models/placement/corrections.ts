import type { Correction } from '../model'

type Run = Parameters<Correction['touches']>[0]

/** The code of a built-in scheduler holds every selector, so its parameter or its name has to say which one it uses. */
function maySelectByCorrelation({ id, params, source }: Run): boolean {
  if ('selection' in params) return params.selection === 'mc'
  return !/^(thas|(thr|mad|iqr|lrr?)-(mmt|mu|rs))$/.test(id) && source.includes('correlationSelector')
}

export const CORRECTIONS: readonly Correction[] = [
  {
    text: 'under the cloudsim rules, selection mc passes over a VM with a constant history, as CloudSim does',
    touches: (run) => run.settings.rules === 'cloudsim' && maySelectByCorrelation(run),
  },
  {
    text: 'increase=stale judges by the load at the tick whether a host is empty, as CloudSim 3.0 does',
    touches: ({ params, source }) => ('increase' in params ? params.increase === 'stale' : source.includes('stale')),
  },
]
