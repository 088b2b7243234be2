import { defineStore } from 'pinia'
import type { ExperimentSpec } from '../../core/experiment/spec'
import { plainCopy } from '../bridge'
import { useCatalogue } from './catalogue'
import { useNavigation } from './navigation'
import { useSettings } from './settings'
import { storedRef } from './stored-ref'

/** One entry for each id or file, which is what the builder's cards edit. */
function splitLists<Entry extends object>(entries: Entry[]): Entry[] {
  return entries.flatMap((entry) => {
    const list = Object.entries(entry).find(([key, value]) => key !== 'rows' && Array.isArray(value))
    return list ? list[1].map((one: string) => plainCopy({ ...entry, [list[0]]: one })) : [entry]
  })
}

function editable(spec: ExperimentSpec): ExperimentSpec {
  const { workloads, fleets, schedulers, ...rest } = plainCopy(spec)
  const training = rest.training && { ...rest.training, workloads: splitLists(rest.training.workloads) }
  return {
    ...rest,
    training,
    workloads: splitLists(workloads),
    fleets: splitLists(fleets),
    schedulers: splitLists(schedulers),
  }
}

/** The experiment in the builder. It survives a restart. */
export const useDraft = defineStore('draft', () => {
  const catalogue = useCatalogue()
  const spec = storedRef('draft-experiment', () => editable(catalogue.examples[0].spec))

  function edit(next: ExperimentSpec): void {
    spec.value = editable(next)
    useNavigation().show('builder')
  }

  function startNew(model: string = spec.value.model): void {
    const { limits } = useSettings().values
    edit({
      name: 'Untitled experiment',
      model,
      workloads: [],
      fleets: [],
      schedulers: [],
      repetitions: 1,
      seed: 1,
      limits,
    })
  }

  return { spec, edit, startNew }
})
