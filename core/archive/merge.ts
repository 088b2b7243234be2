import { groupBy } from '../base/arrays'
import { InputError, type InputIssue } from '../base/errors'
import { countOf } from '../base/format'
import { planIdentity, runsOf } from '../experiment/plan'
import { shardIndexOf, shardName } from '../experiment/shard'
import { unitsOf } from '../experiment/units'
import { tunedCases } from '../experiment/tuning'
import { hashOf } from '../base/codec'
import { BlobChecker } from './blob-checker'
import { chainOrder } from './chains'
import type { ArchiveReader, RunRow } from './reader'
import { ArchiveWriter } from './writer'

type Holdings = Map<string, RunRow>

/** The parts that are not of the experiment that most of them share. */
function foreignParts(parts: ArchiveReader[]): InputIssue[] {
  const groups = groupBy(parts, ({ plan }) => JSON.stringify([planIdentity(plan), chainOrder(plan)]))
  const [[first], ...others] = [...groups.values()].sort((a, b) => b.length - a.length)
  return others.flat().map(({ path, meta }) => ({
    file: path,
    message: `it holds another experiment ("${meta.spec.name}") than ${first.path}`,
  }))
}

function outdatedParts(parts: ArchiveReader[]): InputIssue[] {
  return parts
    .filter(({ meta, model }) => meta.modelRevision !== model.revision)
    .map(({ path, meta }) => ({
      file: path,
      message: `it holds revision ${meta.modelRevision} of the model, whose results can differ; run it anew, or merge with the Schedlab that ran it`,
    }))
}

/** Each shard tunes for itself. They agree, unless a trial hit a limit on one machine only. */
function otherwiseTunedParts([first, ...others]: ArchiveReader[]): InputIssue[] {
  const winners = new Map(tunedCases(first.plan).map(({ identity, params }) => [identity, hashOf(params)]))
  return others.flatMap(({ path, plan }) =>
    tunedCases(plan)
      .filter(({ identity, params }) => winners.get(identity) !== hashOf(params))
      .map(({ variant }) => ({
        file: path,
        message: `its tuning of ${variant} has another winner than in ${first.path}. If one is unfinished, resume it; if trials hit a limit, raise that and run anew`,
      })),
  )
}

/** The races of the first part, and the trials on test instances from all. */
function copyTrials(parts: ArchiveReader[], merged: ArchiveWriter): void {
  for (const one of tunedCases(merged.plan)) {
    for (const part of parts) {
      for (const trial of part.trialsOf(one)) if (part === parts[0] || trial.runId) merged.addTrial(one, trial)
    }
  }
}

function collect(parts: ArchiveReader[]): Holdings {
  const holdings: Holdings = new Map()
  for (const part of parts) {
    for (const row of part.runRows()) {
      const earlier = holdings.get(row.id)
      if (!earlier?.isOk) holdings.set(row.id, row)
      else if (row.isOk && row.replayable && part.hashOfRow(row) !== earlier.archive.hashOfRow(earlier)) {
        throw new InputError({
          file: part.path,
          message: `run ${row.id} has another result in ${earlier.archive.path}`,
        })
      }
    }
  }
  return holdings
}

function missingRuns(parts: ArchiveReader[], holdings: Holdings): InputIssue[] {
  const { plan, meta } = parts.find((part) => part.meta.shard) ?? parts[0]
  const count = meta.shard?.count ?? 1
  const missing = [...unitsOf(plan)].flatMap((unit) =>
    unit.filter(({ id }) => !holdings.has(id)).map(() => shardIndexOf(unit[0].position, count)),
  )
  return [
    ...groupBy(
      missing.sort((a, b) => a - b),
      (index) => index,
    ),
  ].map(([index, runs]) => {
    const name = shardName({ index, count })
    const part = parts.find(({ meta: { shard } }) => shardName(shard ?? { index: 1, count: 1 }) === name)
    return part
      ? { file: part.path, message: `shard ${name} lacks ${countOf(runs.length, 'run')}; run it again to resume it` }
      : { message: `shard ${name} is missing` }
  })
}

/** Joins shards into the archive that one unbroken run would have written. The caller closes it. */
export async function mergeArchives(parts: ArchiveReader[], path: string): Promise<ArchiveWriter> {
  const unfit = [...foreignParts(parts), ...outdatedParts(parts)]
  if (unfit.length > 0) throw new InputError(unfit)
  const holdings = collect(parts)
  const [{ plan, meta }] = parts
  const rows = Array.from(runsOf(plan), ({ id }) => holdings.get(id))
  if (!rows.every((row) => row !== undefined)) throw new InputError(missingRuns(parts, holdings))
  const otherwiseTuned = otherwiseTunedParts(parts)
  if (otherwiseTuned.length > 0) throw new InputError(otherwiseTuned)

  const merged = await ArchiveWriter.open(path, plan)
  try {
    merged.markAsShard(undefined)
    merged.markAsPartial(parts.flatMap(({ partialKeys }) => partialKeys))
    for (const { manifest, fault } of parts.flatMap((part) => part.meta.ownMetrics ?? [])) {
      if (fault) merged.noteMetricFault(manifest.key, fault)
    }
    copyTrials(parts, merged)
    const finished = merged.finishedRunIds()
    const lacking = rows.filter(({ id }) => !finished.has(id))
    const checker = new BlobChecker()
    try {
      merged.copyRuns(lacking, checker)
    } finally {
      await checker.finish()
    }
    merged.setMeta({ versions: meta.versions })
    merged.save()
    return merged
  } catch (error) {
    merged.close()
    throw error
  }
}
