<script setup lang="ts">
import { Dices } from '@lucide/vue'
import { NButton, NSelect, type SelectOption } from 'naive-ui'
import { computed, ref } from 'vue'
import { formatNumber, labelWithUnit } from '../../../core/base/format'
import FigureView from '../../components/FigureView.vue'
import GanttChart from '../../components/GanttChart.vue'
import IconButton from '../../components/IconButton.vue'
import PanelCard from '../../components/PanelCard.vue'
import ParamForm from '../../components/ParamForm.vue'
import { useCatalogue } from '../../stores/catalogue'
import { useDraft } from '../../stores/draft'
import { useSettings } from '../../stores/settings'
import { useWhy } from '../../stores/why'
import { hasWords, optionsOf } from '../../words'
import FaultNote from './FaultNote.vue'
import { EXPERIMENT_REPETITIONS, type Entrant, type Place, useTrial } from './trial'
import TrialSummary from './TrialSummary.vue'

defineEmits<{ show: [place: Place] }>()

const catalogue = useCatalogue()
const trial = useTrial()
const selectedName = ref<string>()

const manifest = computed(() => trial.plugin?.manifest)
const model = computed(() => catalogue.modelOf(manifest.value?.model ?? ''))
const primary = computed(
  () => model.value.metrics.find(({ key }) => key === trial.result?.metric) ?? model.value.metrics[0],
)
const entrants = computed(() => trial.result?.entrants ?? [])
const hasGaps = computed(() => entrants.value.some(({ gapPercent }) => gapPercent !== null))
const best = computed(() => trial.own[0])
const failed = computed(() => trial.own.find(({ status }) => status !== 'ok'))
const selected = computed(() => entrants.value.find(({ name }) => name === selectedName.value) ?? best.value)
const baselines = computed(
  () => trial.choices.baselines ?? trial.result?.starter.baselines ?? [...model.value.baselines],
)
const rivalOptions = computed(() =>
  catalogue
    .schedulersOf(model.value.id)
    .flatMap(({ id, name }) => (id === manifest.value?.id ? [] : [{ label: name, value: id }])),
)
/** A baseline goes by its name. The plugin keeps its id, which its swept values follow. */
const labelOf = ({ name }: Entrant): string => rivalOptions.value.find(({ value }) => value === name)?.label ?? name
const isRivalFound = (text: string, { label, value }: SelectOption): boolean => hasWords([`${label} ${value}`], text)
const knownMetrics = computed(() =>
  model.value.metrics.filter(({ key }) => typeof selected.value?.metrics[key] === 'number'),
)

/** Replays an entrant's run, at one of its bars if that is given. */
function explain(entrant: Entrant, bar?: number): void {
  if (!trial.result || !trial.entry) return
  const { name, timeline } = entrant
  const [{ instance }, { seed }] = [trial.result, trial.choices]
  useWhy().ask({
    runs: [
      {
        name: labelOf(entrant),
        source: { plugin: trial.entry, params: trial.declaredParams, trial: instance, seed, entrant: name },
      },
    ],
    subtitle: `${instance} · seed ${seed}`,
    picked: bar === undefined ? undefined : { side: 0, bar, item: timeline?.item[bar] ?? -1 },
  })
}

function openExperiment(): void {
  if (!trial.result || !trial.plugin) return
  const { workload, fleet, settings } = trial.result.starter
  const { name } = trial.plugin.manifest
  useDraft().edit({
    name: `${name} against the baselines`,
    model: model.value.id,
    workloads: [workload],
    fleets: fleet ? [fleet] : [],
    settings,
    schedulers: [
      { file: trial.plugin.file, params: trial.declaredParams },
      // A baseline that cannot run on this instance is no entrant.
      ...baselines.value.filter((id) => entrants.value.some((entrant) => entrant.name === id)).map((id) => ({ id })),
    ],
    repetitions: EXPERIMENT_REPETITIONS,
    seed: 1,
    limits: useSettings().values.limits,
  })
}
</script>

<template>
  <div class="stack">
    <FaultNote v-for="(fault, index) in trial.faults" :key="index" v-bind="fault" @show="$emit('show', $event)" />
    <NButton v-if="failed" size="small" secondary @click="explain(failed)">Show where it failed</NButton>

    <PanelCard v-if="trial.result" title="Ranking" :hint="`one workload, seed ${trial.choices.seed}`" flush>
      <template #actions>
        <IconButton :icon="Dices" label="Try the next seed" @click="trial.choose({ seed: trial.choices.seed + 1 })" />
      </template>
      <TrialSummary
        v-if="best?.rank"
        class="padded"
        :entrant="best"
        :before="trial.previous?.entrants.find(({ name }) => name === best.name)"
        :entrant-count="entrants.length"
        :metric="primary"
      />
      <table class="data">
        <thead>
          <tr>
            <th class="number">#</th>
            <th class="name">Scheduler</th>
            <th class="number" :title="primary.definition">{{ labelWithUnit(primary) }}</th>
            <th v-if="hasGaps" class="number">Gap (%)</th>
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="entrant in entrants"
            :key="entrant.name"
            class="selectable"
            :class="{ selected: entrant === selected, own: entrant.isOwn }"
            @click="selectedName = entrant.name"
          >
            <td class="number">{{ formatNumber(entrant.rank) }}</td>
            <td class="name" :title="labelOf(entrant)">
              <button class="plain ellipsis">{{ labelOf(entrant) }}</button>
            </td>
            <td class="number" :title="entrant.reason">
              {{ entrant.status === 'ok' ? formatNumber(entrant.metrics[primary.key]) : entrant.status }}
            </td>
            <td v-if="hasGaps" class="number">{{ entrant.gapPercent?.toFixed(2) ?? '–' }}</td>
          </tr>
        </tbody>
      </table>
      <p v-for="warning in trial.result.warnings" :key="warning" class="muted padded">{{ warning }}</p>
    </PanelCard>

    <PanelCard
      v-if="manifest && Object.keys(manifest.params).length > 0"
      title="Parameters"
      hint="a list of values is a sweep"
    >
      <ParamForm
        :specs="manifest.params"
        :model="model.id"
        sweepable
        :model-value="trial.choices.params"
        @update:model-value="trial.choose({ params: $event })"
      />
    </PanelCard>

    <PanelCard v-if="selected?.timeline" title="Schedule" :hint="labelOf(selected)">
      <template #actions>
        <NButton size="small" secondary @click="explain(selected)">Step through</NButton>
      </template>
      <GanttChart :timeline="selected.timeline" @pick="explain(selected, $event)" />
    </PanelCard>

    <PanelCard v-if="manifest" title="Compared on">
      <template #actions>
        <NButton size="small" :disabled="!trial.result" title="One workload is no verdict" @click="openExperiment">
          Make an experiment
        </NButton>
      </template>
      <div class="stack choices">
        <NSelect
          v-if="trial.result"
          role="combobox"
          aria-label="Workload"
          size="small"
          :value="trial.result.instance"
          :options="optionsOf(trial.result.instances)"
          @update:value="trial.choose({ instance: $event })"
        />
        <NSelect
          role="combobox"
          aria-label="Baselines"
          placeholder="Baselines"
          multiple
          size="small"
          filterable
          :value="baselines"
          :options="rivalOptions"
          :filter="isRivalFound"
          @update:value="trial.choose({ baselines: $event })"
        />
      </div>
    </PanelCard>

    <PanelCard v-for="figure in selected?.figures" :key="figure.id" :title="figure.title">
      <FigureView :figure="figure" />
    </PanelCard>
    <PanelCard v-if="knownMetrics.length > 0" title="Metrics" :hint="labelOf(selected)" flush>
      <table class="data">
        <tbody>
          <tr v-for="metric in knownMetrics" :key="metric.key" :title="metric.definition">
            <td class="name ellipsis">{{ labelWithUnit(metric) }}</td>
            <td class="number">{{ formatNumber(selected.metrics[metric.key]) }}</td>
          </tr>
        </tbody>
      </table>
    </PanelCard>
  </div>
</template>

<style scoped>
.padded {
  padding: 0 12px 8px;
}

.name {
  width: 100%;
  max-width: 0;
}

.name button {
  display: block;
  max-width: 100%;
}

.own {
  font-weight: 600;
}

.choices {
  gap: 8px;
}
</style>
