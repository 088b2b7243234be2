// Metrics that some valid runs were never measured by. A ranking on the other runs would pass for one on all.
import type { ArchiveReader, Run } from '../archive/reader'
import { countOf } from '../base/format'
import type { MetricSpec } from '../models/model'
import { inSentence } from './words'

export interface PartialMetrics {
  /** The runs, with no value at all for such a metric. */
  runs: Run[]
  /** Stands in place of the verdict, if `metric` is one of them. */
  sentence?: string
}

function causeOf({ meta }: ArchiveReader, { key, isOwn }: MetricSpec): string {
  if (!isOwn) return 'Runs that were stored before the model gained it lack it; run the experiment into a new file'
  const fault = meta.ownMetrics?.find(({ manifest }) => manifest.key === key)?.fault
  return fault ? `It failed on ${fault}` : 'They are still to be measured; schedlab extend does that'
}

export function withoutPartialMetrics(archive: ArchiveReader, runs: Run[], metric: MetricSpec): PartialMetrics {
  const keys = archive.partialKeys
  if (keys.length === 0) return { runs }
  const valid = runs.filter(({ status }) => status === 'ok')
  const lacking = new Map(keys.map((key) => [key, valid.filter((run) => run.metric(key) === null)]))
  const mixed = [...lacking].filter(([, own]) => own.length > 0 && own.length < valid.length)
  const blanks = { metrics: Object.fromEntries(mixed.map(([key]) => [key, null])) }
  const blanked = (run: Run): Run => (run.status === 'ok' ? run.with(blanks) : run)
  const unmeasured = lacking.get(metric.key) ?? []
  const share = `${unmeasured.length.toLocaleString('en-US')} of ${countOf(valid.length, 'valid run')}`
  return {
    runs: mixed.length > 0 ? runs.map(blanked) : runs,
    sentence:
      unmeasured.length > 0
        ? `There is no verdict on ${inSentence(metric.label)}, which is missing for ${share}. ${causeOf(archive, metric)}.`
        : undefined,
  }
}
