import { describe, expect, test } from 'vitest'
import { Analysis, type Question } from '../../../core/analysis/analysis'
import { rankingFigure } from '../../../core/analysis/charts/ranking'
import { TABLES, tablesOf } from '../../../core/analysis/tables'
import { briefRankingTable } from '../../../core/analysis/tables/ranking'
import type { RunRecord } from '../../../core/archive/reader'
import { type ResultTable, textOf } from '../../../core/display/result-table'
import { findModel } from '../../../core/models/registry'
import { archiveOf, runsOf, series } from './runs'

/** Ten runs in a model, each with these metrics, and with the first of them a little higher than in the run before. */
function runsIn(model: string, variant: string, metrics: Record<string, number>, rest: Partial<RunRecord> = {}) {
  const blank = Object.fromEntries(findModel(model).metrics.map(({ key }) => [key, null]))
  const [[key, value]] = Object.entries(metrics)
  return runsOf(variant, series(10, Number), rest).map((run, at) => ({
    ...run,
    metrics: { ...blank, ...metrics, [key]: value * (1 + (at - 4.5) / 100) },
  }))
}

const analyse = (model: string, runs: RunRecord[][], question?: Question) =>
  new Analysis(archiveOf(runs.flat(), model), question)

function column({ columns, rows }: ResultTable, label: string) {
  const at = columns.findIndex((one) => one.label.startsWith(label))
  return at < 0 ? undefined : rows.map((row) => `${row[at].isBest ? '*' : ''}${textOf(row[at])}${row[at].mark ?? ''}`)
}

describe('doing less', () => {
  const placed = (variant: string, energyKWh: number, unplaced = 0, overallSla = 0.0015, rest = {}) =>
    runsIn('placement', variant, { energyKWh, unplaced, overallSla }, rest)
  const rivals = [placed('lazy', 10, 50), placed('packs', 100), placed('spreads', 200)]

  test('a scheduler that leaves out more ranks last, in the sentence, the tables and the chart', () => {
    const analysis = analyse('placement', rivals)
    expect(analysis.verdict.sentence).toBe(
      'Across 10 instances, packs has the lowest mean energy among those that do the most work, 50% below spreads; ' +
        'it is significantly better than spreads (p = 0.0059). ' +
        'lazy cannot win, having done less of the work: it leaves out 50 of 1,000 VMs (5%) as unplaced.',
    )
    const ranking = TABLES.ranking(analysis)
    expect(column(ranking, 'Scheduler')).toEqual(['packs', 'spreads', 'lazy'])
    expect(column(ranking, 'Energy')).toEqual([
      expect.stringMatching(/^\*100/),
      expect.stringMatching(/^200.*−$/),
      expect.stringMatching(/^10[.0]*$/),
    ])
    expect(column(ranking, 'Unplaced')).toEqual(['0', '0', '50'])
    expect(column(briefRankingTable(analysis), 'Scheduler')).toEqual(['packs', 'spreads', 'lazy'])
    expect(column(TABLES.tests(analysis)!, 'Result')).toEqual(['significantly worse', 'unequal work'])
    expect((rankingFigure(analysis, 'light').option.yAxis as any).data).toEqual(['packs', 'spreads', 'lazy'])
  })

  test.each(['lazy', 'packs'])('nor does it win with %s as the baseline', (baseline) => {
    const analysis = analyse('placement', rivals.slice(0, 2), { baseline })
    expect(analysis.verdict.sentence).toMatch(/packs ranks first, because it leaves out the least work\. lazy cannot/)
    expect(
      TABLES.improvement(analysis)!
        .rows.flat()
        .some(({ mark }) => mark),
    ).toBe(false)
  })

  test('nor across scenarios', () => {
    const other = { scenario: 'other' }
    const analysis = analyse('placement', [
      ...rivals.slice(0, 2),
      placed('lazy', 1, 0, 0, other),
      placed('packs', 9, 0, 0, other),
    ])
    expect(analysis.verdict.sentence).toMatch(/packs ranks first.* leaves out 2.5% of the VMs as unplaced\.$/)
    expect(column(TABLES.ranking(analysis), 'Left out')).toEqual(['–', '2.50'])
  })

  test('when all leave most VMs unplaced, nobody wins', () => {
    const analysis = analyse('placement', [placed('a', 10, 881), placed('b', 20, 881)])
    expect(analysis.verdict.sentence).toBe(
      'Too much of the work is left out to name a winner on energy. Every scheduler leaves out 881 of 1,000 VMs (88.1%) as unplaced.',
    )
    for (const table of [TABLES.ranking(analysis), briefRankingTable(analysis)]) {
      expect(column(table, 'Rank')).toBeUndefined()
      expect(table.rows.flat().some(({ isBest, mark }) => isBest || mark)).toBe(false)
    }
  })

  test('a question about the work left out is answered', () => {
    const analysis = analyse('placement', [placed('a', 10, 900), placed('b', 20, 800)], { metric: 'unplaced' })
    expect(analysis.verdict.sentence).toMatch(/b has the lowest mean unplaced VMs/)
  })

  test('leases that all reject are stated, beside the size of the site', () => {
    const leases = (variant: string, meanTurnaroundBE: number) =>
      runsIn('leases', variant, { meanTurnaroundBE, rejectedBE: 150, rejectedAR: 0, nodeCount: 32 })
    const analysis = analyse('leases', [leases('easy', 10), leases('fcfs', 20)])
    expect(analysis.verdict.sentence).toMatch(
      /significantly better than fcfs .*\. Every scheduler leaves out 150 of 1,000 leases \(15%\) as too wide for the site\.$/,
    )
    expect(TABLES.ranking(analysis).caption).toContain('on 32 nodes')
    expect(briefRankingTable(analysis).title).toContain('32 nodes')
  })

  test('a trade-off against several rivals says whose figures it gives', () => {
    const runs = [placed('never', 80, 0, 0.099), placed('careful', 100), placed('wary', 120)]
    expect(analyse('placement', runs).verdict.sentence).toMatch(
      /over careful and wary is a trade-off, .* \(9.9% against 0.15%\); these figures are for careful\.$/,
    )
  })

  test('a lead bought with worse service is a trade-off, whichever is the baseline', () => {
    for (const baseline of [undefined, 'careful']) {
      const analysis = analyse('placement', [placed('never', 80, 0, 0.099), placed('careful', 100)], { baseline })
      expect(analysis.verdict.sentence).toBe(
        'Across 10 instances, never has the lowest mean energy, 20% below careful. ' +
          'The lead of never over careful is a trade-off, bought with worse overall SLA violation (9.9% against 0.15%).',
      )
      expect(
        TABLES.ranking(analysis)
          .rows.flat()
          .some(({ mark }) => mark),
      ).toBe(false)
    }
  })

  test('a difference that is not significant is called no lead, whatever else qualifies it', () => {
    /** The same values in the opposite order, and a little higher. */
    const against = (runs: RunRecord[], key: string) =>
      runs.map((run, at) => ({ ...run, metrics: { ...run.metrics, [key]: Number(runs[9 - at].metrics[key]) + 1 } }))
    const analysis = analyse('placement', [
      placed('never', 100, 0, 0.099),
      against(placed('careful', 100), 'energyKWh'),
    ])
    expect(analysis.verdict.sentence).toBe(
      'Across 10 instances, never has the lowest mean energy, 0.99% below careful, but is not significantly different from careful. ' +
        'Compared with careful, never has worse overall SLA violation (9.9% against 0.15%).',
    )
    expect(column(TABLES.tests(analysis)!, 'Result')).toEqual(['no significant difference'])

    const search = (variant: string, evaluations: number) =>
      runsIn('mapping', variant, { makespan: 100 }, { params: { evaluations } })
    expect(analyse('mapping', [search('a', 900), against(search('b', 100), 'makespan')]).verdict.sentence).toMatch(
      /not significantly different from b\. The comparison of a with b is unfair: search budgets are unequal \(900 /,
    )
  })

  test('a score that weighs the service makes no trade-off with it, but its other parts do', () => {
    const runs = [
      runsIn('online', 'a', { score: 1, energy: 5, violation: 90 }),
      runsIn('online', 'b', { score: 2, energy: 9, violation: 10 }),
    ]
    expect(analyse('online', runs).verdict.sentence).toMatch(/significantly better than b \(p = 0.002\)\.$/)
    expect(analyse('online', runs, { metric: 'energy' }).verdict.sentence).toContain('violation (90 s against 10 s)')
  })
})

describe('searches', () => {
  const GA = { evaluations: 200, seconds: 0, start: 'min-min', objective: 'makespan' }
  const against = (params: RunRecord['params'], schedulerMs = 1, makespan = 80) =>
    analyse('mapping', [
      runsIn('mapping', 'mine', { makespan }, { params, schedulerMs }),
      runsIn('mapping', 'ga', { makespan: 100 }, { params: GA }),
    ]).verdict

  test.each([
    [{ ...GA, evaluations: 5000 }, 1, 'search budgets are unequal (5,000 evaluations against 200 evaluations)'],
    [{ ...GA, start: 'sufferage' }, 1, 'the searches have different starts (sufferage against min-min)'],
    [{ ...GA, objective: 'cost' }, 1, 'the searches have different objectives (cost against makespan)'],
    [GA, 40, 'mine takes 40 times as long as ga'],
    [{}, 40, 'mine takes 40 times as long as ga'],
  ])('with %j and %d ms, the sentence says why in place of significance', (params, ms, reason) => {
    expect(against(params, ms).sentence).toBe(
      `Across 10 instances, mine has the lowest mean makespan, 20% below ga. The lead of mine over ga rests on an unfair comparison: ${reason}.`,
    )
  })

  const sentenceWith = (rest: Partial<RunRecord>, params = GA) =>
    analyse('mapping', [
      runsIn('mapping', 'mine', { makespan: 80 }, rest),
      runsIn('mapping', 'ga', { makespan: 100 }, { params, evaluations: 200 }),
    ]).verdict.sentence

  test('a random scheduler that counts no evaluations beats a search only if it is far quicker', () => {
    const sentenceAt = (schedulerMs: number) => sentenceWith({ usedRandom: true, evaluations: 0, schedulerMs })
    for (const ms of [0.5, 1, 2.9, 3.1, 400])
      expect(sentenceAt(ms)).toMatch(/comparison: mine draws random numbers and counts no evaluations, so no budget/)
    expect(sentenceAt(0.1)).toMatch(/significantly better than ga/)
  })

  test('declaring a budget and scoring past it is unfair too, but not on a shared clock', () => {
    expect(sentenceWith({ params: GA, usedRandom: true, evaluations: 2 })).toContain('counts hardly any evaluations')
    const timed = { ...GA, seconds: 1 }
    expect(sentenceWith({ params: timed, usedRandom: true, evaluations: 0 }, timed)).toContain('significantly better')
  })

  test('a scheduler without a budget may not spend more than the search that it beats, however quickly', () => {
    expect(sentenceWith({ evaluations: 400 })).toMatch(/mine spends 400 evaluations, where ga may spend 200\.$/)
    expect(sentenceWith({ evaluations: 200 })).toMatch(/significantly better than ga/)
  })

  test('a busy machine that holds up most runs of the leader does not make its lead unfair', () => {
    const mine = runsIn('mapping', 'mine', { makespan: 80 }, { params: GA })
    for (const run of mine.slice(0, 6)) run.schedulerMs = 30
    const { sentence } = analyse('mapping', [mine, runsIn('mapping', 'ga', { makespan: 100 }, { params: GA })]).verdict
    expect(sentence).toMatch(/significantly better than ga/)
  })

  test('on equal terms, or from a quick heuristic, a lead is significant', () => {
    for (const params of [GA, {}]) expect(against(params).sentence).toMatch(/significantly better than ga/)
  })

  test('the slower search may lose significantly', () => {
    const { sentence, warnings } = against(GA, 40, 120)
    expect(sentence).toMatch(/ga has the lowest .* significantly better than mine/)
    expect(warnings.map(({ kind }) => kind)).toEqual(['unequal-time'])
  })
})

describe('figures', () => {
  test('the gap is that of the metric in question', () => {
    const runs = [
      runsIn('batch', 'a', { fitness: 1, makespan: 11, energyWh: 30 }, { bounds: { makespan: 10, energyWh: 20 } }),
    ]
    const gaps = ['makespan', 'energyWh', 'fitness'].map((metric) => {
      const analysis = analyse('batch', runs, { metric })
      return tablesOf(analysis, ['ranking', 'runs']).map((table) => column(table, 'Gap')?.[0])
    })
    expect(gaps).toEqual([
      ['10.00', '10'],
      ['50.00', '50'],
      [undefined, undefined],
    ])
  })

  test('a bound that one run beats is shown for none on that problem', () => {
    const bounds = { makespan: 5004.67, optimalMakespan: 5004.67 }
    const analysis = analyse('mapping', [
      runsOf('min-min', [4503], { bounds }),
      runsOf('rr', [6000], { bounds, gapPercent: 19.9 }),
    ])
    expect(analysis.allRuns.map((run) => [run.bounds, run.record().gapPercent])).toEqual([
      [{}, null],
      [{}, null],
    ])
    expect(JSON.stringify(rankingFigure(analysis, 'light'))).not.toContain('5,004')
  })

  test('a scheduler with a failed run shows no mean of the others', () => {
    const flaky = runsOf('flaky', [1, 1], { bounds: { makespan: 1 } })
    Object.assign(flaky[1], { status: 'timeout', reason: 'it ran too long', metrics: {} })
    const analysis = analyse('mapping', [flaky, runsOf('a', [2, 4], { bounds: { makespan: 1 } })])
    for (const table of [TABLES.ranking(analysis), briefRankingTable(analysis)])
      for (const label of ['Rank', 'Makespan', 'ARUR', 'Gap']) expect(column(table, label)![1]).toBe('–')
  })

  test('a cancelled sweep says how many scenarios it covers', () => {
    const runs = [
      ...runsOf('a', [1], { scenario: 'x' }),
      ...runsOf('b', [2], { scenario: 'x' }),
      ...runsOf('a', [1], { scenario: 'yy' }),
    ]
    const analysis = new Analysis(archiveOf(runs, 'mapping', ['zzz']))
    expect(TABLES.ranking(analysis).caption).toMatch(/^Over 1 instance of 1 of the 3 scenarios/)
    expect(analysis.verdict.sentence).toMatch(/This covers only 1 of the 3 scenarios\.$/)
  })
})
