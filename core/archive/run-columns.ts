import type { ParamValues } from '../api/params'
import { Numbering } from '../base/numbering'
import { rememberLast } from '../base/remember-last'
import { type Plan, runCount, type Scenario, type SchedulerCase } from '../experiment/plan'
import type { FrontPoint } from '../models/front'
import type { Bounds, Metrics, Model } from '../models/model'
import { hitLimit, RUN_STATUSES, type RunStatus } from '../runtime/protocol'
import type { MemoryDatabase, SqlValue } from './database'
import { FRONT_COLUMN, parseFront } from './fronts'
import { columnsOf } from './open'
import type { RunRecord } from './run-record'
import { type StoredRow, TablePages } from './table-pages'

type Cells = Pick<StoredRow, 'cell'>

function copyOf(row: Cells, columnCount: number): Cells {
  const cells = Array.from({ length: columnCount }, (_, column) => row.cell<SqlValue>(column))
  return { cell: <Value>(column: number) => cells[column] as Value }
}

function positionsById(database: MemoryDatabase, plan: Plan, table: 'scenarios' | 'schedulers'): number[] {
  const positions: number[] = []
  database.each<number[]>(`SELECT id, position FROM ${table}`, [], ([id, position]) => {
    if (plan[table][position]) positions[id] = position
  })
  return positions
}

/**
 * The fields that analyses go through, each as an array by the runs' positions in the plan. The others, which are long
 * texts for the most part, stay in the database's pages until they are asked for.
 */
export class RunColumns {
  /** -1 where the archive lacks the run. */
  readonly rowIds: Float64Array
  readonly seeds: Float64Array
  /** Places in `RUN_STATUSES`. */
  readonly statuses: Uint8Array
  readonly problems: Int32Array
  readonly schedulerMs: Float64Array
  readonly evaluations: Float64Array
  readonly usedRandom: Uint8Array
  readonly replayable: Uint8Array
  readonly bounds: Bounds[]
  /** Only the metrics that some valid run has a value for. NaN stands for none. */
  readonly metrics: Record<string, Float64Array> = Object.setPrototypeOf({}, null)
  stateHashes: string[] | undefined
  fronts: FrontPoint[][] | undefined
  readonly #database: MemoryDatabase
  readonly #problemHashes = new Numbering()
  /** The place of each column in a row. */
  readonly #at: Record<string, number>
  readonly #blankMetrics: Metrics
  /** The plan's also have the defaults of the settings that the model has gained since. */
  readonly #storedSettings: Map<Scenario, ParamValues>
  /** By position, the rows that a resumed experiment may delete while an export still reads them. */
  readonly #copies = new Map<number, Cells>()
  /** By the database's count of writes, since a write can move any row. */
  readonly #pagesAfter = rememberLast<number, TablePages>(() => new TablePages(this.#database, 'results'))

  constructor(
    database: MemoryDatabase,
    readonly model: Model,
    readonly plan: Plan,
  ) {
    const count = runCount(plan)
    this.rowIds = new Float64Array(count).fill(-1)
    this.seeds = new Float64Array(count)
    this.statuses = new Uint8Array(count)
    this.problems = new Int32Array(count)
    this.schedulerMs = new Float64Array(count)
    this.evaluations = new Float64Array(count)
    this.usedRandom = new Uint8Array(count)
    this.replayable = new Uint8Array(count)
    this.bounds = new Array(count)
    this.#database = database
    const stored = database.all<{ settings: string }>('SELECT settings FROM scenarios ORDER BY position')
    this.#storedSettings = new Map(stored.map(({ settings }, at) => [plan.scenarios[at], JSON.parse(settings)]))
    // Copies of one object share its layout, which keeps them small and quick. V8 gives a parsed one the tightest.
    const tight = <Value>(entries: [string, Value][]): Record<string, Value> =>
      JSON.parse(JSON.stringify(Object.fromEntries(entries)))
    this.#at = tight(columnsOf(database, 'results').map((column, place) => [column, place]))
    this.#blankMetrics = tight(model.metrics.map(({ key }) => [key, null]))
  }

  schedulerAt(position: number): SchedulerCase {
    const { schedulers } = this.plan
    return schedulers[position % schedulers.length]
  }

  scenarioAt(position: number): Scenario {
    const { scenarios, schedulers, spec } = this.plan
    return scenarios[(position / (spec.repetitions * schedulers.length)) | 0]
  }

  repetitionAt(position: number): number {
    const { schedulers, spec } = this.plan
    return ((position / schedulers.length) | 0) % spec.repetitions
  }

  cell<Value extends SqlValue>(position: number, column: string): Value {
    return this.#rowAt(position).cell<Value>(this.#at[column])
  }

  recordAt(position: number): RunRecord {
    const [scenario, scheduler] = [this.scenarioAt(position), this.schedulerAt(position)]
    const [row, at] = [this.#rowAt(position), this.#at]
    const status = RUN_STATUSES[this.statuses[position]]
    const metrics: Metrics = status === 'ok' ? { ...this.#blankMetrics } : {}
    for (const key in this.metrics)
      if (!Number.isNaN(this.metrics[key][position])) metrics[key] = this.metrics[key][position]
    const record: RunRecord = {
      id: row.cell<string>(at.id),
      scheduler: scheduler.label,
      variant: scheduler.variant,
      plugin: scheduler.plugin.manifest.id,
      params: scheduler.params,
      scenario: scenario.label,
      workload: scenario.workload.label,
      workloadParams: scenario.workload.params,
      fleet: scenario.fleet?.label ?? null,
      settings: this.#storedSettings.get(scenario) as ParamValues,
      repetition: row.cell(at.repetition),
      seed: row.cell(at.seed),
      status,
      reason: row.cell<string | null>(at.reason),
      metrics,
      bounds: this.bounds[position],
      gapPercent: row.cell<number | null>(at.gapPercent),
      hash: row.cell<string | null>(at.hash),
      problemHash: row.cell<string | null>(at.problemHash),
      elapsedMs: row.cell(at.elapsedMs),
      schedulerMs: row.cell(at.schedulerMs),
      evaluations: row.cell(at.evaluations),
      usedRandom: this.usedRandom[position] === 1,
      replayable: this.replayable[position] === 1,
      stateHash: this.stateHashes?.[position],
    }
    if (this.fronts?.[position]) record.front = this.fronts[position]
    return record
  }

  /** Takes in the rows from `firstRowId` on. */
  read(firstRowId: number): void {
    const { plan, model } = this
    const [database, at, count] = [this.#database, this.#at, this.rowIds.length]
    const scenarioPositions = positionsById(database, plan, 'scenarios')
    const schedulerPositions = positionsById(database, plan, 'schedulers')
    const boundsIn = rememberLast((json: string): Bounds => JSON.parse(json))
    const columnCount = Object.keys(at).length
    const readMetrics = this.#metricsReader()
    this.#pages.scan(firstRowId, (row) => {
      const round = scenarioPositions[row.number(at.scenarioId)] * plan.spec.repetitions + row.number(at.repetition)
      const exact = round * plan.schedulers.length + schedulerPositions[row.number(at.schedulerId)]
      const position = exact | 0
      if (position !== exact) throw new Error(`the row of run ${row.cell(at.id)} makes no sense`)
      const status = row.cell<RunStatus>(at.status)
      this.rowIds[position] = row.id
      this.seeds[position] = row.number(at.seed)
      this.statuses[position] = RUN_STATUSES.indexOf(status)
      this.problems[position] = this.#problemHashes.numberOf(row.cell<string | null>(at.problemHash))
      this.schedulerMs[position] = row.number(at.schedulerMs)
      this.evaluations[position] = row.number(at.evaluations)
      this.usedRandom[position] = Number(row.number(at.usedRandom) === 1)
      this.replayable[position] = Number(row.number(at.replayable) === 1)
      this.bounds[position] = boundsIn(row.cell<string>(at.bounds))
      if (hitLimit(status) || this.schedulerAt(position).plugin.manifest.learns)
        this.#copies.set(position, copyOf(row, columnCount))
      const stateBlob = row.cell<number | null>(at.stateBlob)
      if (stateBlob !== null) {
        this.stateHashes ??= new Array(count)
        this.stateHashes[position] = database.value('SELECT lower(hex(hash)) FROM blobs WHERE id = ?', [
          stateBlob,
        ]) as string
      }
      if (status !== 'ok') return
      readMetrics(row, position)
      const front = plan.spec.objectives && row.cell<string | null>(at[FRONT_COLUMN])
      if (front) (this.fronts ??= new Array(count))[position] = parseFront(model, row.cell<string>(at.id), front)
    })
  }

  get #pages(): TablePages {
    return this.#pagesAfter(this.#database.writeCount)
  }

  #rowAt(position: number): Cells {
    return this.#copies.get(position) ?? this.#pages.row(this.rowIds[position])
  }

  #metricsReader(): (row: StoredRow, position: number) => void {
    const keys = this.model.metrics.map(({ key }) => key).filter((key) => Object.hasOwn(this.#at, key))
    const places = keys.map((key) => this.#at[key])
    const blank = (): Float64Array => new Float64Array(this.rowIds.length).fill(NaN)
    const columns: (Float64Array | undefined)[] = keys.map(() => undefined)
    return (row, position) => {
      for (let index = 0; index < places.length; index++) {
        const value = row.number(places[index])
        if (!Number.isNaN(value)) (columns[index] ??= this.metrics[keys[index]] ??= blank())[position] = value
      }
    }
  }
}
