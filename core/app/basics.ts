// What front ends need in order to start, parse and present. All of it is quick to load.
export { workspaceRoot } from '../archive/workspace-root'
export { InputError, type InputIssue, messageOf } from '../base/errors'
export { countOf, formatNumber, labelWithUnit } from '../base/format'
export { type LazyList, slicesOf } from '../base/lazy-list'
export { LIMITS } from '../base/limits'
export type { DecimalMark } from '../base/numbers'
export { type ResultTable, textOf } from '../display/result-table'
