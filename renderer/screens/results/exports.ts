import type { FigureFormat, TableFormat } from '../../../core/app/export'
import type { ArgumentOf, ResultOf } from '../../../electron/request-map'
import { request } from '../../bridge'
import { useNotices } from '../../stores/notices'

/** The question, the run or the paper that a chart or table comes from. */
export type Source = ArgumentOf<'exportFigure'>['source'] | ArgumentOf<'exportPaperFigure'>['source']
export type Question = ArgumentOf<'exportReport'>

export interface ExportChoice {
  group: string
  label: string
  save(): Promise<void>
}

const WIDTHS_MM = { 'Page width': 160, 'Column width': 89 }
const PICTURE_FORMATS: Record<Exclude<FigureFormat, 'csv'>, string> = { pdf: 'PDF', svg: 'SVG', png: 'PNG' }
const TABLE_FORMATS: Record<TableFormat, string> = { csv: 'CSV', xlsx: 'Excel', md: 'Markdown', tex: 'LaTeX' }

async function save(name: string, content: string | Uint8Array, warning?: string): Promise<void> {
  const path = await request('saveFile', { name, content })
  if (path && warning) useNotices().showError(`Saved ${path}, but ${warning}`)
  else useNotices().showSaved(path)
}

const stemOf = (source: Source, id: string): string => ('paper' in source ? `${source.paper}-${id}` : id)

/** Every width and format of one drawing. `stem` is the file's name without its extension. */
export function drawingChoices(
  stem: string,
  draw: (asked: { format: FigureFormat; widthMm: number }) => Promise<ResultOf<'exportFigure'>>,
): ExportChoice[] {
  return Object.entries(WIDTHS_MM).flatMap(([width, widthMm]) =>
    Object.entries(PICTURE_FORMATS).map(([format, label]) => ({
      group: `${width}, ${widthMm} mm`,
      label,
      async save() {
        const { content, warning } = await draw({ format: format as FigureFormat, widthMm })
        await save(`${stem}.${format}`, content, warning)
      },
    })),
  )
}

/** How the chart is shown now: a Gantt chart's zoom, or another's axes and bands. */
type Look = Omit<ArgumentOf<'exportFigure'>, 'source' | 'id' | 'format' | 'widthMm'>

const drawerOf =
  (source: Source, id: string, look?: Look): Parameters<typeof drawingChoices>[1] =>
  (asked) =>
    'paper' in source
      ? request('exportPaperFigure', { ...asked, id, source })
      : request('exportFigure', { ...asked, ...look, id, source })

export const pictureChoices = (source: Source, id: string, look?: Look): ExportChoice[] =>
  drawingChoices(stemOf(source, id), drawerOf(source, id, look))

/** Its pictures, and its numbers. */
export function figureChoices(source: Source, id: string, look?: Look): ExportChoice[] {
  async function saveNumbers(): Promise<void> {
    const { content } = await drawerOf(source, id)({ format: 'csv', widthMm: WIDTHS_MM['Page width'] })
    await save(`${stemOf(source, id)}.csv`, content)
  }
  return [...pictureChoices(source, id, look), { group: 'Its numbers', label: 'CSV', save: saveNumbers }]
}

export function tableChoices(source: Source, id: string): ExportChoice[] {
  return Object.entries(TABLE_FORMATS).map(([format, label]) => ({
    group: 'Table',
    label,
    async save() {
      const asked = { id, format: format as TableFormat }
      const name = `${stemOf(source, id)}.${format}`
      if ('paper' in source) await save(name, await request('exportPaperTable', { ...asked, source }))
      else useNotices().showSaved(await request('saveTable', { name, table: { ...asked, source } }))
    },
  }))
}

const RECORD_FORMATS = { csv: 'CSV', parquet: 'Parquet', sqlite: 'SQLite' }

/** Of one run, or else of all. */
export function recordChoices({ path, run }: { path: string; run?: string }): ExportChoice[] {
  return Object.entries(RECORD_FORMATS).map(([format, label]) => ({
    group: run ? 'Records of this run' : 'Records of every run',
    label,
    async save() {
      const name = `records${run ? `-${run}` : ''}.${format}`
      useNotices().showSaved(await request('saveRecords', { path, run, name }))
    },
  }))
}

const JOB_LAYOUTS = [
  { layout: 'swf', label: 'SWF log', extension: 'swf' },
  { layout: 'batsim', label: 'Batsim CSV, for evalys', extension: 'csv' },
] as const

export function jobLogChoices({ path, run }: { path: string; run?: string }): ExportChoice[] {
  return JOB_LAYOUTS.map(({ layout, label, extension }) => ({
    group: 'Jobs, for other tools',
    label,
    async save() {
      useNotices().showSaved(await request('saveRecords', { path, run, layout, name: `jobs-${run}.${extension}` }))
    },
  }))
}

export async function saveReport(question: Question, name: string): Promise<void> {
  await save(`${name}.html`, await request('exportReport', question))
}
