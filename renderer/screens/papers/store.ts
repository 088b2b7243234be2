import { defineStore } from 'pinia'
import { reactive } from 'vue'
import type { ArgumentOf, ResultOf } from '../../../electron/request-map'
import { request } from '../../bridge'
import { storedRef } from '../../stores/stored-ref'

export type Choice = ArgumentOf<'startPaper'>
export type Archives = ResultOf<'startPaper'>

interface Remembered {
  dataFolder?: string
  isQuick: boolean
  /** By `keyOf` the choice that gave them. */
  archives: Record<string, Archives>
}

export const keyOf = ({ paper, dataFolder, isQuick }: Choice): string => JSON.stringify([paper, dataFolder, isQuick])

/** The user's choices, and the archives that each has led to. They survive a restart. */
export const usePapers = defineStore('papers', () => {
  const remembered = storedRef<Remembered>('papers', () => ({ isQuick: true, archives: {} }))
  /** The keys of the choices whose inputs are being read. */
  const starting = reactive(new Set<string>())

  function choiceOf(paper: string): Choice {
    const { dataFolder, isQuick } = remembered.value
    return { paper, dataFolder, isQuick }
  }

  async function start(papers: string[]): Promise<void> {
    const choices = papers.map(choiceOf).filter((choice) => !starting.has(keyOf(choice)))
    for (const choice of choices) starting.add(keyOf(choice))
    try {
      for (const choice of choices) {
        remembered.value.archives[keyOf(choice)] = await request('startPaper', choice)
        starting.delete(keyOf(choice))
      }
    } finally {
      for (const choice of choices) starting.delete(keyOf(choice))
    }
  }

  return { remembered, starting, choiceOf, start }
})
