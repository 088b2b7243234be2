import type { RunRecord } from '../archive/reader'

/** The keys of the metrics for which some run has a value. */
export function valuedMetricKeys(runs: RunRecord[]): Set<string> {
  const keys = new Set<string>()
  for (const { metrics } of runs) for (const key in metrics) if (metrics[key] !== null) keys.add(key)
  return keys
}
