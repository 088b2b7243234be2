import { existsSync } from 'node:fs'
import { InputError } from '../common/errors'
import { fileNamesOf } from '../experiment/paths'
import type { Plan } from '../experiment/plan'
import { isPluginPath, type Plugin } from '../loader/library'
import { ArchiveReader } from './reader'

function namedById({ spec, schedulers, training }: Plan): Plugin[] {
  const entries = [...spec.schedulers, ...(spec.training?.schedulers ?? [])]
  const ownFiles = entries.flatMap(fileNamesOf)
  return [...schedulers, ...(training?.schedulers ?? [])].flatMap(({ plugin, helpers }) => [
    ...(ownFiles.includes(plugin.source.entry) ? [] : [plugin]),
    ...Object.entries(helpers).flatMap(([reference, helper]) => (isPluginPath(reference) ? [] : [helper])),
  ])
}

/**
 * The schedulers that an archive's experiment named by id, as they were when it ran. A release may revise a built-in
 * one, and the experiment must still go on with the code that began it.
 */
export async function storedBuiltIns(path: string): Promise<Plugin[]> {
  if (!existsSync(path)) return []
  let archive: ArchiveReader | undefined
  try {
    archive = await ArchiveReader.read(path)
    return namedById(archive.plan)
  } catch (error) {
    // The writer says what is wrong with the file.
    if (error instanceof InputError) return []
    throw error
  } finally {
    archive?.close()
  }
}
