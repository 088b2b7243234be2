<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import type { ArgumentOf, ResultOf } from '../../../electron/request-map'
import EmptyState from '../../components/EmptyState.vue'
import LoadingState from '../../components/LoadingState.vue'
import { useRuns } from '../../stores/runs'
import type { LiveRequest } from '../../use-request'
import EqualTimeButton from './EqualTimeButton.vue'
import EqualTimeVerdict from './EqualTimeVerdict.vue'
import type { Question } from './exports'
import FeaturedSchedule from './FeaturedSchedule.vue'
import FigureCard from './FigureCard.vue'
import PaperOptions from './PaperOptions.vue'
import RunList from './RunList.vue'
import TableCard from './TableCard.vue'
import VerdictPanel from './VerdictPanel.vue'

const props = defineProps<{
  experiment: ResultOf<'getExperiment'>
  tab: ArgumentOf<'getDashboard'>['tab']
  live: LiveRequest<ResultOf<'getDashboard'>>
}>()
const question = defineModel<Question>('question', { required: true })
defineEmits<{ openRun: [runId: string, point?: number] }>()

const { data: dashboard, error } = props.live
const isRunning = computed(() => useRuns().running.has(question.value.path))
const equalTimePath = ref<string>()

// While runs arrive the leader can change every second; its schedule stays, so that it can be read.
const featuredRunId = ref<string>()
watch(
  () => question.value,
  () => (featuredRunId.value = isRunning.value ? undefined : featuredRunId.value),
)
watch(dashboard, (now) => (featuredRunId.value = (isRunning.value && featuredRunId.value) || now?.featuredRunId))
</script>

<template>
  <EmptyState v-if="error" title="These results cannot be shown" :text="error.message" />
  <EmptyState
    v-else-if="tab !== 'tuning' && !dashboard?.featuredRunId && (isRunning || experiment.storedRuns === 0)"
    title="No results yet"
    :text="`They appear here as the runs finish.${experiment.tunings ? ' Until then, see the Tuning tab.' : ''}`"
  />
  <div v-else-if="dashboard" class="stack" :class="{ stale: dashboard.tab !== tab }">
    <VerdictPanel v-if="dashboard.featuredRunId || tab !== 'tuning'" label="Verdict" :verdict="dashboard.verdict">
      <EqualTimeButton
        v-if="experiment.equalSeconds && !isRunning"
        :path="question.path"
        :suggested-seconds="experiment.equalSeconds"
        @started="equalTimePath = $event"
      />
    </VerdictPanel>
    <EqualTimeVerdict v-if="equalTimePath" :question="{ ...question, path: equalTimePath, baseline: undefined }" />
    <template v-if="dashboard.tab === 'overview'">
      <VerdictPanel
        v-for="verdict in dashboard.groupVerdicts"
        :key="verdict.sentence"
        label="Verdict on a group"
        :verdict="verdict"
      />
    </template>
    <PaperOptions v-if="dashboard.tab === 'paper'" v-model="question" :metrics="experiment.metrics" />
    <RunList v-if="dashboard.tab === 'runs'" :question="question" @open-run="$emit('openRun', $event)" />
    <div v-else class="cards">
      <TableCard
        v-for="table in dashboard.tables"
        :key="`table-${table.id}`"
        class="table"
        :class="table.id"
        :table="table"
        :source="question"
        @open-run="$emit('openRun', $event)"
      />
      <FigureCard
        v-for="figure in dashboard.figures"
        :key="figure.id"
        :figure="figure"
        :source="question"
        @open-run="(runId, point) => $emit('openRun', runId, point)"
      />
      <FeaturedSchedule
        class="schedule"
        v-if="dashboard.tab === 'overview' && featuredRunId"
        :path="question.path"
        :run-id="featuredRunId"
        @open-run="$emit('openRun', $event)"
      />
    </div>
    <p v-if="dashboard.tab === 'charts' && experiment.scenarios.length > 1 && !question.scenario" class="muted more">
      Choose one scenario to see its heat maps, and trade-offs in the metrics' own units.
    </p>
    <EmptyState
      v-else-if="dashboard.tab !== 'runs' && dashboard.tables.length + dashboard.figures.length === 0"
      title="Nothing to compare yet"
      text="This needs the results of two schedulers, or a sweep."
    />
  </div>
  <LoadingState v-else title="Comparing the runs…" />
</template>

<style scoped>
.stale {
  opacity: 0.6;
  transition: opacity 0.1s 0.2s;
}

.cards > .table {
  flex-basis: auto;
}

.cards > :is(.ranking, .groups, .paper, .metrics, .tuning, .schedule) {
  flex-basis: 100%;
}

@media (min-width: 1600px) {
  .cards > .ranking {
    flex-basis: 40%;
    min-width: fit-content;
  }
}

.more {
  text-align: center;
}
</style>
