import type { Database, SqlJsStatic, SqlValue, Statement } from 'sql.js'

export type { SqlValue }

/**
 * Nothing is ever rolled back, so a journal would be copying for nothing. The cache holds the indexes of hashes, whose
 * pages are visited at random. sql.js forgets both settings when it exports.
 */
const BEGIN = 'PRAGMA journal_mode = OFF; PRAGMA cache_size = -16384; BEGIN'

let sqlite: Promise<SqlJsStatic> | undefined

/** A SQLite database in memory. Writes gather in one transaction, which `export` commits. */
export class MemoryDatabase {
  readonly #database: Database
  readonly #statements = new Map<string, Statement>()
  #isInTransaction = false

  private constructor(database: Database) {
    this.#database = database
  }

  static async open(bytes?: Uint8Array): Promise<MemoryDatabase> {
    sqlite ??= import('sql.js').then(({ default: load }) => load())
    return new MemoryDatabase(new (await sqlite).Database(bytes))
  }

  /** Runs several statements, without parameters. */
  script(sql: string): void {
    this.#begin()
    this.#database.exec(sql)
  }

  run(sql: string, values: SqlValue[] = []): void {
    this.#begin()
    this.#prepared(sql).run(values)
  }

  all<Row>(sql: string, values: SqlValue[] = []): Row[] {
    const statement = this.#prepared(sql)
    statement.bind(values)
    const names = statement.getColumnNames()
    const rows: Row[] = []
    while (statement.step()) {
      const row: Record<string, SqlValue> = {}
      statement.get().forEach((cell, index) => (row[names[index]] = cell))
      rows.push(row as Row)
    }
    return rows
  }

  /** Visits each row as an array of its cells. */
  each<Row>(sql: string, values: SqlValue[], visit: (row: Row) => void): void {
    const statement = this.#prepared(sql)
    statement.bind(values)
    while (statement.step()) visit(statement.get() as Row)
  }

  /** The first cell of the first row. */
  value<Value extends SqlValue>(sql: string, values: SqlValue[] = []): Value | undefined {
    const statement = this.#prepared(sql)
    statement.bind(values)
    const cell = statement.step() ? statement.get()[0] : undefined
    statement.reset()
    return cell as Value | undefined
  }

  export(): Uint8Array {
    if (this.#isInTransaction) this.#database.exec('COMMIT')
    this.#isInTransaction = false
    // sql.js frees every prepared statement when it exports.
    this.#statements.clear()
    return this.#database.export()
  }

  close(): void {
    this.#database.close()
  }

  #begin(): void {
    if (!this.#isInTransaction) this.#database.exec(BEGIN)
    this.#isInTransaction = true
  }

  #prepared(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }
}
