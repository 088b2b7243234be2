<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { TimelineView } from '../../../core/display/timeline-raster'
import EmptyState from '../../components/EmptyState.vue'
import GanttChart from '../../components/GanttChart.vue'
import { withWholeLanes } from '../../components/gantt/zoom'
import PanelCard from '../../components/PanelCard.vue'
import { useWhy, type WhyQuestion } from '../../stores/why'
import { endingOf } from '../../words'
import ExportMenu from './ExportMenu.vue'
import { jobLogChoices, pictureChoices, recordChoices, tableChoices } from './exports'
import type { OpenRun } from './use-run'

/** `beside` holds the runs that are side by side, this one among them. They are explained together. */
const props = defineProps<{ run: OpenRun; beside?: OpenRun[]; extent?: TimelineView }>()
const view = defineModel<TimelineView>('view')
const selected = defineModel<number>('selected')

/** An export draws what is on the screen. */
const shown = computed(() => {
  const own = view.value ?? props.extent
  return { ...(own && withWholeLanes(own)), selected: selected.value }
})
const record = computed(() => props.run.details?.record)
const failure = computed(() => {
  const location = props.run.details?.location
  return `${record.value?.reason}${location ? `\n${location.file}, line ${location.line}` : ''}`
})
const runs = computed(() => props.beside ?? [props.run])

function explain(start: Pick<WhyQuestion, 'picked' | 'isAboutResult'> = {}, asked = runs.value): void {
  const places = asked.flatMap(({ details }) =>
    details ? `${details.record.scenario} · repetition ${details.record.repetition}` : [],
  )
  const isFront = asked.some(({ details }) => (details?.record.front?.length ?? 0) > 1)
  useWhy().ask({
    ...start,
    runs: asked.map(({ source, details }) => ({
      source: { archive: source.path, run: source.run },
      name: details?.name ?? source.run,
      colour: details?.colour,
    })),
    subtitle: [...new Set(places)].join(' and ') + (isFront ? ' · point 1 of the front' : ''),
  })
}

function explainBar(bar: number): void {
  explain({ picked: { side: runs.value.indexOf(props.run), bar, item: props.run.details?.timeline?.item[bar] ?? -1 } })
}
</script>

<template>
  <PanelCard
    title="Schedule"
    :hint="record && `${run.details?.name} · ${record.scenario} · repetition ${record.repetition}`"
  >
    <template #actions>
      <slot />
      <template v-if="record?.status === 'ok'">
        <NButton size="small" secondary title="Replays the plugin in the archive, confined" @click="explain()">{{
          runs.length > 1 ? 'First difference' : 'Step through'
        }}</NButton>
        <NButton v-if="runs.length === 1" size="small" secondary @click="explain({ isAboutResult: true })"
          >What decided it</NButton
        >
      </template>
      <ExportMenu
        v-if="run.details?.timeline"
        :choices="[
          ...pictureChoices(run.source, 'gantt', { view: shown }),
          ...tableChoices(run.source, 'schedule'),
          ...recordChoices(run.source),
          ...(run.details.timeline.itemNoun === 'VM' ? [] : jobLogChoices(run.source)),
        ]"
      />
    </template>
    <EmptyState v-if="run.error" title="This run cannot be shown" :text="run.error" />
    <GanttChart
      v-else-if="run.details?.timeline"
      v-model:view="view"
      v-model:selected="selected"
      :timeline="run.details.timeline"
      :extent="extent"
      @pick="explainBar"
    />
    <EmptyState
      v-else-if="record && record.status !== 'ok'"
      :title="`This run ${endingOf(record.status)}`"
      :text="failure"
    >
      <NButton
        v-if="!run.details?.isAgent"
        type="primary"
        title="Replays the plugin in the archive, confined"
        @click="explain({}, [run])"
        >Show where it failed</NButton
      >
    </EmptyState>
    <EmptyState
      v-else-if="record"
      title="This schedule was not stored"
      text="Recomputing it runs the plugin in the archive, confined, and checks the result against the run's hash."
    >
      <NButton :loading="run.isLoading" @click="run.recompute()">Recompute</NButton>
    </EmptyState>
  </PanelCard>
</template>
