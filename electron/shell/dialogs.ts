// The window never names a file to write: the user does, in the system's dialog.
import { basename, extname } from 'node:path'
import { type BrowserWindow, dialog, shell } from 'electron'
import { z } from 'zod'
import { InputError } from '../../core/app/basics'
import { saveFile as writeFile } from '../../core/app/files'
import { experimentSchema } from '../../core/app/schemas'
import type { writeTable } from '../requests/results'
import { type Shell, shellRequest } from './context'

const OPEN_PROPERTIES = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory', 'createDirectory'],
} as const

async function saveAs(
  window: BrowserWindow,
  name: string,
  write: (path: string) => string | Promise<string>,
): Promise<string | null> {
  const extension = extname(name).slice(1)
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: basename(name.replace(/[/\\:*?"<>|]/g, '-')),
    filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
  })
  return canceled ? null : write(filePath)
}

async function writeThrough(core: Shell['core'], request: string, argument: object, out: string): Promise<string> {
  const reply = await core.request(request, { ...argument, out })
  if ('issues' in reply) throw new InputError(reply.issues)
  return out
}

/** Gives the chosen paths; none if the user cancels. */
export const chooseFiles = shellRequest(
  z.object({
    title: z.string(),
    kind: z.enum(['file', 'files', 'folder']).default('file'),
    extensions: z.array(z.string()).optional(),
  }),
  async ({ title, kind, extensions }, { window }) => {
    const { filePaths } = await dialog.showOpenDialog(window, {
      title,
      properties: [...OPEN_PROPERTIES[kind]],
      filters: extensions && [{ name: title, extensions }],
    })
    return filePaths
  },
)

/** Gives the path written, or null if the user cancels. */
export const saveFile = shellRequest(
  z.object({
    name: z.string(),
    content: z.union([z.string(), z.custom<Uint8Array>((value) => value instanceof Uint8Array)]),
  }),
  ({ name, content }, { window }) => saveAs(window, name, (path) => writeFile(path, content)),
)

/** Writes the JSON that `schedlab run` takes, with paths relative to where it is saved. */
export const saveExperiment = shellRequest(experimentSchema, async (spec, { window }) => {
  // This brings the whole catalogue with it, which would delay the window's start.
  const { saveExperimentFile } = await import('../../core/app/experiment-file')
  return saveAs(window, `${spec.name}.json`, (path) => saveExperimentFile(path, spec))
})

/** Saves the records of an archive, or of one run, in the format that `name` ends in. */
export const saveRecords = shellRequest(
  z.object({
    path: z.string(),
    run: z.string().optional(),
    name: z.string(),
    layout: z.enum(['swf', 'batsim']).optional(),
  }),
  ({ name, ...source }, { window, core }) =>
    saveAs(window, name, (out) => writeThrough(core, 'writeRecords', source, out)),
)

/** Saves a table of an archive. `writeTable` checks `table`. */
export const saveTable = shellRequest(
  z.object({ name: z.string(), table: z.custom<Omit<z.input<typeof writeTable.schema>, 'out'>>() }),
  ({ name, table }, { window, core }) => saveAs(window, name, (out) => writeThrough(core, 'writeTable', table, out)),
)

export const revealFile = shellRequest(z.string(), (path) => shell.showItemInFolder(path))
