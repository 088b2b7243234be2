import { printParseErrorCode, visit } from 'jsonc-parser'
import { InputError } from '../base/errors'
import { LIMITS } from '../base/limits'
import { FileIssues } from './file-issues'
import { readText, type SourceFile } from './source-file'
import { megabytes } from './unpack'

const MAX_DEPTH = 100

type Container = unknown[] | Record<string, unknown>

const HINTS: [RegExp, string][] = [
  [/^[“”„'‘’]/, 'text needs straight double quotes, "like this"'],
  [/^"[^"\n]*\\/, 'in a path, write / or \\\\ for each \\'],
  [/^(True|False|None)\b/, 'write true, false and null'],
]

/**
 * JSON as people type it: comments and trailing commas are allowed. The library's own `parse` would pass over a repeated
 * key in silence, and not survive deep nesting.
 */
export function parseJson(text: string, file: string): unknown {
  const issues = new FileIssues(file)
  const root: unknown[] = []
  const enclosing: Container[] = []
  let current: Container = root
  let currentKey = ''
  const add = (value: unknown): void => {
    if (Array.isArray(current)) current.push(value)
    else current[currentKey] = value
  }
  const open = (container: Container): void => {
    if (enclosing.push(current) > MAX_DEPTH)
      throw new InputError({ file, message: `it is nested over ${MAX_DEPTH} deep` })
    add(container)
    current = container
  }
  const close = (): void => void (current = enclosing.pop() ?? root)
  visit(
    text,
    {
      onObjectBegin: () => open({}),
      onArrayBegin: () => open([]),
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue: add,
      onObjectProperty(key, _offset, _length, lineIndex) {
        if (Object.hasOwn(current, key)) issues.add({ line: lineIndex + 1, message: `the key "${key}" is given twice` })
        currentKey = key
      },
      onError(error, offset, _length, lineIndex) {
        const cause = printParseErrorCode(error)
          .replace(/(?<=.)[A-Z]/g, ' $&')
          .toLowerCase()
        const hint = HINTS.find(([pattern]) => pattern.test(text.slice(offset, offset + 300)))?.[1]
        throw new InputError({ file, line: lineIndex + 1, message: `not valid JSON: ${hint ?? cause}` })
      },
    },
    { allowTrailingComma: true },
  )
  issues.throwIfAny()
  return root[0]
}

export function readJson(file: string): unknown {
  return parseJson(readText(file, LIMITS.documentBytes), file)
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** The text of a file whose content takes many times its size in memory. */
export function documentText(file: SourceFile, language = 'JSON'): string {
  const { length } = file.bytes
  if (length <= LIMITS.documentBytes) return file.text()
  throw file.error(`it has ${megabytes(length)}; the limit for ${language} is ${megabytes(LIMITS.documentBytes)}`)
}
