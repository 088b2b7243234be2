<script setup lang="ts">
import { NButton, NSelect, NSpin } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { min } from '../../../core/base/arrays'
import { countOf, formatNumber } from '../../../core/base/format'
import { fittedView } from '../../../core/display/timeline-raster'
import type { Manifest } from '../../../core/runtime/protocol'
import { request } from '../../bridge'
import EmptyState from '../../components/EmptyState.vue'
import GraphView from '../../components/GraphView.vue'
import ModalCard from '../../components/ModalCard.vue'
import PanelCard from '../../components/PanelCard.vue'
import { useCatalogue } from '../../stores/catalogue'
import { useWhy } from '../../stores/why'
import FaultNote from './FaultNote.vue'
import InstanceTables from './InstanceTables.vue'
import SmallSchedule from './SmallSchedule.vue'
import { useTrial } from './trial'
import { useJob } from './use-job'

const props = defineProps<{ manifest: Manifest }>()
const isShown = defineModel<boolean>({ required: true })

const catalogue = useCatalogue()
const trial = useTrial()
const model = computed(() => catalogue.modelOf(props.manifest.model))
const rival = ref(model.value.baselines[0])
const metric = ref(model.value.metrics[0].key)
let seed = 0

const { report, error, isRunning, isOutdated, start, cancel, clear } = useJob('losses', (target) =>
  request('findPluginLoss', { ...target, rival: rival.value, metric: metric.value, seed: ++seed }),
)
const loss = computed(() => report.value?.loss)
const rivalOptions = computed(() =>
  catalogue
    .schedulersOf(model.value.id)
    .flatMap(({ id, name }) => (id === props.manifest.id ? [] : [{ label: name, value: id }])),
)
const metricOptions = computed(() =>
  model.value.metrics.flatMap(({ key, label, better }) => (better === 'neither' ? [] : [{ label, value: key }])),
)
const axis = computed(() => {
  const timelines = loss.value?.timelines ?? []
  return {
    fromSeconds: Math.min(...timelines.map(({ startSeconds }) => min(startSeconds))),
    toSeconds: Math.max(...timelines.map((timeline) => fittedView(timeline).toSeconds)),
  }
})

/** Replays both runs, at one of their bars if that is given. */
function explain(at?: { side: number; bar: number }): void {
  if (!report.value || !loss.value || !trial.entry) return
  const rivalName = rivalOptions.value.find(({ value }) => value === rival.value)?.label ?? rival.value
  const own = { plugin: trial.entry, params: trial.declaredParams, instance: loss.value.instance }
  useWhy().ask({
    runs: [
      { name: props.manifest.name, source: own },
      { name: rivalName, source: { ...own, rival: rival.value } },
    ],
    subtitle: `The instance on which it loses to ${rivalName}`,
    picked: at && { ...at, item: loss.value.timelines[at.side].item[at.bar] },
  })
}

watch(isShown, () => isShown.value || cancel())
watch(isOutdated, () => isOutdated.value && clear())
watch([rival, metric], clear)
/** The trial's winner if that is a baseline, since there is most to learn from it. */
const usualRival = computed(() => {
  const [winner] = trial.result?.entrants ?? []
  if (winner?.rank && !winner.isOwn && winner.rank !== trial.own[0]?.rank) return winner.name
  return (trial.result?.starter.baselines ?? model.value.baselines).find((id) => id !== props.manifest.id)
})
// The search starts on the terms of the trial, which suit the plugin's kind.
watch(
  [() => trial.result?.metric, usualRival],
  ([key, baseline]) => {
    metric.value = key ?? metric.value
    rival.value = baseline ?? rival.value
  },
  { immediate: true },
)
</script>

<template>
  <ModalCard v-if="isShown" title="Find where it loses" :width="1080" @close="isShown = false">
    <div class="row">
      <span>{{ manifest.id }} against</span>
      <NSelect
        v-model:value="rival"
        class="choice"
        role="combobox"
        aria-label="Rival"
        filterable
        :options="rivalOptions"
      />
      <span>on</span>
      <NSelect v-model:value="metric" class="choice" role="combobox" aria-label="Metric" :options="metricOptions" />
      <NButton v-if="isRunning" @click="cancel">Stop</NButton>
      <NButton v-else type="primary" @click="start">{{ report ? 'Search again' : 'Search' }}</NButton>
      <span class="grow" />
      <NButton v-if="loss" type="primary" secondary @click="explain()">Step through both</NButton>
    </div>
    <FaultNote v-if="error" :message="error" />
    <FaultNote
      v-if="report?.failedRuns"
      :message="`It failed on ${countOf(report.failedRuns, 'instance')}; run the check.`"
    />
    <template v-if="report && loss">
      <div role="status">
        <h2>
          {{ report.metric.label }} is {{ loss.percent === null ? '' : `${loss.percent.toFixed(1)}%` }} worse than under
          {{ report.rival }}
        </h2>
        <p class="muted">
          {{ loss.divergence?.description }}
          {{ loss.divergence ? 'That step is outlined.' : '' }}
          {{ loss.usedRandom ? `This is under seed ${loss.instance.seed}; another may give other schedules.` : '' }}
        </p>
      </div>
      <div class="sides" :class="{ 'with-graph': loss.graph }">
        <PanelCard v-if="loss.graph" class="graph-card" title="Graph">
          <GraphView class="drawing" :graph="loss.graph" />
        </PanelCard>
        <PanelCard
          v-for="(name, side) in [report.scheduler, report.rival]"
          :key="side"
          :title="name"
          :hint="`${formatNumber(loss.values[side])} ${report.metric.unit}`"
        >
          <SmallSchedule
            :timeline="loss.timelines[side]"
            v-bind="axis"
            :marked-bar="loss.divergence?.bars[side]"
            @pick="explain({ side, bar: $event })"
          />
        </PanelCard>
      </div>
      <InstanceTables
        title="The instance"
        :name="`${report.scheduler} loses to ${report.rival}`"
        :model="model"
        :instance="loss.instance"
      />
    </template>
    <div v-else class="waiting">
      <EmptyState v-if="isRunning" title="Searching" text="It changes small instances, and keeps those that hurt most."
        ><NSpin size="small"
      /></EmptyState>
      <EmptyState
        v-else-if="report"
        :title="`It never lost to ${report.rival}`"
        :text="`That holds for the ${countOf(report.tried, 'small instance')} tried; it is no proof.`"
      />
      <EmptyState
        v-else
        title="Learn from its worst case"
        text="The search looks for a small instance on which your plugin is furthest behind the rival, and shows both schedules."
      />
    </div>
  </ModalCard>
</template>

<style scoped>
.choice {
  width: 240px;
}

.sides {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
}

.with-graph {
  grid-template-columns: 2fr 3fr;

  --schedule-height: 110px;
}

.graph-card {
  grid-row: span 2;
}

.drawing {
  height: 100%;
}

.waiting {
  height: 220px;
}
</style>
