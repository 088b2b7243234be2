import type { ArchiveWriter } from './writer'

/** The pause between saves doubles from the first of these to the second. */
const FIRST_SAVE_DELAY_MS = 125
const SAVE_INTERVAL_MS = 2000
/** A save holds up the runs while it copies the whole archive, so saves grow rarer as that grows. */
const WORK_TO_COPY_RATIO = 30

/**
 * Saves the archive in the background from time to time, until a save fails or the returned function is called. The
 * last save is the caller's, and makes up for one that fails after that call.
 */
export function keepSaving(archive: ArchiveWriter, onError: (error: unknown) => void): () => void {
  let isStopped = false
  let timer = setTimeout(save, FIRST_SAVE_DELAY_MS, FIRST_SAVE_DELAY_MS)
  async function save(lastDelayMs: number): Promise<void> {
    const startMs = performance.now()
    const saved = archive.saveInBackground()
    const affordableMs = WORK_TO_COPY_RATIO * (performance.now() - startMs)
    const delayMs = Math.max(Math.min(2 * lastDelayMs, SAVE_INTERVAL_MS), affordableMs)
    try {
      await saved
      if (!isStopped) timer = setTimeout(save, delayMs, delayMs)
    } catch (error) {
      if (!isStopped) onError(error)
    }
  }
  return () => {
    isStopped = true
    clearTimeout(timer)
  }
}
