// 'schedlab/plugin': all that a scheduler can import. Members are added here, never changed or removed.

/** Rises by one with each release that adds to this API. */
export const API_VERSION = 2

export * from './context'
export * from './min-heap'
export * from './params'
export * from './random'
export * from './scheduler'
export * from './sort'

export * from './mapping'
export * from './batch'
export * from './leases'
export * from './online'
export * from './placement'
