import type { ArchiveWriter } from './writer'

/** The pause between saves doubles from the first of these to the second. */
const FIRST_SAVE_DELAY_MS = 125
const SAVE_INTERVAL_MS = 2000
/** A save rewrites the whole file, so saves grow rarer as it grows. */
const WORK_TO_SAVE_RATIO = 25

/** Saves the archive from time to time, until a save fails or the returned function is called. */
export function keepSaving(archive: ArchiveWriter, onError: (error: unknown) => void): () => void {
  let timer = setTimeout(save, FIRST_SAVE_DELAY_MS, FIRST_SAVE_DELAY_MS)
  function save(lastDelayMs: number): void {
    const startMs = performance.now()
    try {
      archive.save()
    } catch (error) {
      return onError(error)
    }
    const affordableMs = WORK_TO_SAVE_RATIO * (performance.now() - startMs)
    const delayMs = Math.max(Math.min(2 * lastDelayMs, SAVE_INTERVAL_MS), affordableMs)
    timer = setTimeout(save, delayMs, delayMs)
  }
  return () => clearTimeout(timer)
}
