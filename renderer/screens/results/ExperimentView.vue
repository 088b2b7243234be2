<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { ArgumentOf, ResultOf } from '../../../electron/request-map'
import IconButton from '../../components/IconButton.vue'
import { useSettings } from '../../stores/settings'
import { useRequest } from '../../use-request'
import DashboardView from './DashboardView.vue'
import type { Question } from './exports'
import { followRuns } from './follow-runs'
import QuestionBar from './QuestionBar.vue'
import RunView from './RunView.vue'
import type { ShownRun } from './use-run'

type Tab = ArgumentOf<'getDashboard'>['tab']

const TABS: Record<Tab, string> = {
  overview: 'Overview',
  statistics: 'Statistics',
  paper: 'Paper',
  charts: 'Charts',
  tuning: 'Tuning',
  runs: 'Runs',
}

const props = defineProps<{ experiment: ResultOf<'getExperiment'> }>()
const question = defineModel<Question>({ required: true })

const tabs = computed(() => (Object.keys(TABS) as Tab[]).filter((id) => id !== 'tuning' || props.experiment.tunings))
const tab = ref<Tab>('overview')
const settings = useSettings()
// Asked before anything here is drawn, so that the core works meanwhile.
const live = useRequest('getDashboard', () => ({ ...question.value, tab: tab.value, theme: settings.theme }))
followRuns(() => question.value.path, live)
const shownRuns = ref<ShownRun[]>([])
const isRunShown = ref(false)
const current = computed(() => (isRunShown.value ? 'run' : tab.value))
const dashboard = useTemplateRef('dashboard')
watch(tab, () => dashboard.value?.scrollTo(0, 0))

function showTab(next: Tab): void {
  tab.value = next
  isRunShown.value = false
}

function showRuns(runs: ShownRun[]): void {
  shownRuns.value = runs
  isRunShown.value = runs.length > 0
}
</script>

<template>
  <div class="view" @keydown.esc="isRunShown = false">
    <div class="bar row">
      <nav class="tab-bar" aria-label="Views">
        <button
          v-for="id in tabs"
          :key="id"
          class="plain"
          :aria-current="current === id ? 'page' : undefined"
          @click="showTab(id)"
        >
          {{ TABS[id] }}
        </button>
        <button
          v-if="shownRuns.length > 0"
          class="plain"
          :aria-current="isRunShown ? 'page' : undefined"
          @click="isRunShown = true"
        >
          {{ shownRuns.length > 1 ? 'Two runs' : 'One run' }}
        </button>
      </nav>
      <IconButton v-if="shownRuns.length > 0" :icon="X" label="Close the run" class="close" @click="showRuns([])" />
      <QuestionBar
        v-show="!isRunShown"
        v-model="question"
        class="grow"
        :experiment="experiment"
        :has-trade-off="tab === 'charts'"
      />
    </div>
    <div ref="dashboard" class="page" :class="{ covered: isRunShown }">
      <DashboardView
        :experiment="experiment"
        v-model:question="question"
        :tab="tab"
        :live="live"
        @open-run="(id, point) => showRuns([{ id, point }])"
      />
    </div>
    <div v-if="shownRuns.length > 0" class="page" :class="{ covered: !isRunShown }">
      <RunView v-model="shownRuns" :experiment="experiment" :metric="question.metric" />
    </div>
  </div>
</template>

<style scoped>
.view {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  height: 100%;
}

.bar {
  height: 42px;
  padding: 0 20px;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}

nav {
  align-self: stretch;
  margin: 0 32px -1px 0;
}

.close {
  margin: 0 12px 0 -38px;
}

.page {
  grid-area: 2 / 1;
  padding: 14px 20px 20px;
  overflow: auto;
}

/* Out of sight, a page keeps its size and its scroll position. */
.covered {
  visibility: hidden;
}
</style>
