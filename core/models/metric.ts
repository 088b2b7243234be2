import type { MetricSpec } from './model'

export const HEADLINE = { headline: true } as const

/** Declares a metric. Lower is better unless `more` says otherwise. */
export function metric(
  key: string,
  label: string,
  unit: string,
  definition: string,
  more?: Partial<Pick<MetricSpec, 'better' | 'headline'>>,
): MetricSpec {
  return { key, label, unit, better: 'lower', definition, ...more }
}
