// Archives come from others and from failing disks, so nothing in one is queried before its shape is known.
import { z } from 'zod'
import { asInputError, readBytes } from '../io/source-file'
import { InputError, messageOf } from '../base/errors'
import { LIMITS } from '../base/limits'
import { RUN_STATUSES, type RunStatus } from '../runtime/protocol'
import { MemoryDatabase } from './database'
import { applyJournal, readJournal } from './journal'
import { FORMAT_VERSION, migrate } from './migrations'
import { leaveWalMode, refuseIfHalfWritten } from './other-programs'
import { FRONT_COLUMN } from './fronts'
import { storedMetricSchema } from './own-metrics'
import { APPLICATION_ID, runsView, TABLES } from './schema'
import { TablePages } from './table-pages'

/** The most that Node reads or writes in one piece. Writers stop well short of it. */
const MAX_READABLE_BYTES = 2 ** 31 - 1

/** Loose, so that a later release can add to it without a new format. */
const metaSchema = z.object({
  spec: z.object({
    name: z.string(),
    model: z.string(),
    repetitions: z.int().min(1).max(LIMITS.runs),
    seed: z.number(),
    limits: z.object({ seconds: z.number().positive(), memoryMb: z.int().positive() }),
  }),
  warnings: z.array(z.string()),
  plannedRuns: z.int().min(0).max(LIMITS.runs),
  modelRevision: z.int().min(0),
  versions: z.record(z.string(), z.string()),
  ownMetrics: z.array(storedMetricSchema).optional(),
  laterMetrics: z.array(z.string()).optional(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
  annotations: z
    .object({ name: z.string(), tags: z.array(z.string()), notes: z.string() })
    .partial()
    .optional(),
})

/** Why a file of this size, which starts with these bytes, cannot be opened. The offsets are SQLite's. */
export function headerProblem(head: Buffer, size: number): string | undefined {
  if (size === 0) return 'the file is empty'
  if (head.length < 100 || head.readUInt32BE(68) !== APPLICATION_ID || head.readUInt32BE(60) === 0) {
    return 'this is not a Schedlab archive'
  }
  const version = head.readUInt32BE(60)
  if (version > FORMAT_VERSION) {
    return `it has format ${version}, and this Schedlab reads up to ${FORMAT_VERSION}; update Schedlab`
  }
  return size < head.readUInt16BE(16) * head.readUInt32BE(28) ? 'the file is cut short' : undefined
}

/** Gives what `read` gives. Whatever goes wrong in it is the file's fault. */
export function unlessDamaged<Value>(file: string, read: () => Value): Value {
  try {
    return read()
  } catch (error) {
    if (error instanceof InputError) throw new InputError(error.issues.map((issue) => ({ file, ...issue })))
    throw new InputError({ file, message: `the file is damaged or was edited: ${messageOf(error)}` })
  }
}

export const columnsOf = (database: MemoryDatabase, table: string): string[] =>
  database.all<{ name: string }>(`PRAGMA table_info(${table})`).map(({ name }) => name)

const objectsOf = (database: MemoryDatabase): { type: string; name: string; sql: string | null }[] =>
  database.all('SELECT type, name, sql FROM sqlite_schema')

/** SQLite's own checks. The quick one leaves out the indexes, which a writer must be able to rely on. */
type Check = 'quick_check' | 'integrity_check'

type Layout = Map<string, string[]>
let knownLayout: Promise<Layout> | undefined

/** The columns of each table in a new archive. */
async function emptyLayout(): Promise<Layout> {
  const database = await MemoryDatabase.open()
  database.script(TABLES)
  const tables = objectsOf(database).filter(({ type }) => type === 'table')
  const layout = new Map(tables.map(({ name }) => [name, columnsOf(database, name)]))
  database.close()
  return layout
}

/** The keys of the metrics that the file has columns for. */
export function storedMetrics(database: MemoryDatabase): string[] {
  const columns = columnsOf(database, 'results')
  return columns.slice(columns.indexOf('nextStateBlob') + 1).filter((column) => column !== FRONT_COLUMN)
}

/** A view or trigger in a table's place could run for ever. Tables and views of the user's own are never queried. */
function checkObjects(database: MemoryDatabase, layout: Layout, check: Check): void {
  for (const { type, name, sql } of objectsOf(database)) {
    if (type === 'trigger') throw new Error(`it has a trigger, ${name}`)
    if (layout.has(name.toLowerCase()) && !/^CREATE TABLE/i.test(sql ?? '')) throw new Error(`${name} is not a table`)
  }
  const verdict = database.value<string>(`PRAGMA ${check}(1)`)
  if (verdict !== 'ok') throw new Error(String(verdict).split('\n').at(-1))
}

function checkTables(database: MemoryDatabase, layout: Layout): void {
  for (const [table, expected] of layout) {
    const columns = columnsOf(database, table)
    const lost = expected.find((column) => !columns.includes(column))
    if (lost) throw new Error(`it has no ${columns.length > 0 ? `column ${table}.${lost}` : `table ${table}`}`)
  }
  const metrics = storedMetrics(database)
  const view = objectsOf(database).find(({ name }) => name === 'runs')?.sql ?? ''
  const squeezed = (sql: string): string => sql.replace(/\s+/g, '')
  if (squeezed(view) !== squeezed(runsView(metrics)) || metrics.some((key) => !/^\w+$/.test(key))) {
    throw new Error('its runs view is not the one that Schedlab wrote')
  }
}

function checkRows(database: MemoryDatabase): void {
  const rows = database.all<{ key: string; value: string }>('SELECT key, value FROM meta')
  const { data, error } = metaSchema.safeParse(Object.fromEntries(rows.map((row) => [row.key, JSON.parse(row.value)])))
  if (error) throw new Error(`its ${error.issues[0].path.join('.')} is missing or wrong`)
  const at = Object.fromEntries(columnsOf(database, 'results').map((column, place) => [column, place]))
  const { id, status, scenarioId, schedulerId, repetition } = at
  const metrics = storedMetrics(database).map((key) => at[key])
  const [scenarios, schedulers] = ['scenarios', 'schedulers'].map(
    (table) => new Set(database.all<{ id: number }>(`SELECT id FROM ${table}`).map((row) => row.id)),
  )
  // SQL would take over twice as long.
  new TablePages(database, 'results').scan(0, (row) => {
    const makesSense =
      row.isText(status) &&
      RUN_STATUSES.includes(row.cell<RunStatus>(status)) &&
      scenarios.has(row.number(scenarioId)) &&
      schedulers.has(row.number(schedulerId)) &&
      row.number(repetition) >= 0 &&
      row.number(repetition) <= data.spec.repetitions - 1 &&
      metrics.every((column) => row.isNumberOrNull(column))
    if (!makesSense) throw new Error(`the row of run ${row.cell(id)} makes no sense`)
  })
}

/** Refuses what is not a whole archive of a known format. */
export function readArchiveBytes(path: string): Buffer {
  asInputError(path, () => refuseIfHalfWritten(path))
  const bytes = readBytes(path, MAX_READABLE_BYTES)
  const message = headerProblem(bytes, bytes.length)
  if (message) throw new InputError({ file: path, message })
  leaveWalMode(bytes)
  return bytes
}

/** The archive in memory, with the runs of its journal, in the current format. */
export async function openDatabase(path: string, check: Check = 'quick_check'): Promise<MemoryDatabase> {
  const journal = readJournal(path)
  const bytes = readArchiveBytes(path)
  const version = bytes.readUInt32BE(60)
  const layout = await (knownLayout ??= emptyLayout())
  const database = await MemoryDatabase.open(bytes)
  try {
    unlessDamaged(path, () => {
      checkObjects(database, layout, check)
      if (journal) applyJournal(database, journal)
      migrate(database, version)
      checkTables(database, layout)
      checkRows(database)
    })
    return database
  } catch (error) {
    database.close()
    throw error
  }
}
