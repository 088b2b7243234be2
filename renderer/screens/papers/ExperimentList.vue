<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { ExperimentSpec } from '../../../core/experiment/spec'
import type { ExperimentState } from '../../../core/papers/reproduction'
import { request } from '../../bridge'
import PanelCard from '../../components/PanelCard.vue'
import { useDraft } from '../../stores/draft'
import { useNavigation } from '../../stores/navigation'
import { useNotices } from '../../stores/notices'
import { partOf } from '../../words'
import type { Archives } from './store'

const props = defineProps<{
  experiments: Record<string, ExperimentSpec>
  archives: Archives
  states?: ExperimentState[]
}>()

const [draft, navigation] = [useDraft(), useNavigation()] as const

function runsText({ storedRuns, plannedRuns, failedRuns }: ExperimentState): string {
  return `${partOf(storedRuns, plannedRuns, 'run')}${failedRuns > 0 ? `, ${failedRuns} failed` : ''}`
}

const rows = computed(() =>
  Object.entries(props.experiments).map(([key, spec]) => {
    const state = props.states?.find((one) => one.key === key)
    const path = props.states ? state?.archive : props.archives.find((one) => one.key === key)?.path
    return { key, spec, path, runs: state && runsText(state) }
  }),
)

async function save(spec: ExperimentSpec): Promise<void> {
  useNotices().showSaved(await request('saveExperiment', spec))
}
</script>

<template>
  <PanelCard title="Experiments" hint="An edited copy gets an archive of its own, and changes no verdict here" flush>
    <table class="data">
      <tbody>
        <tr v-for="{ key, spec, path, runs } in rows" :key="key">
          <td>{{ spec.name }}</td>
          <td class="number muted">{{ runs }}</td>
          <td class="actions">
            <div class="row">
              <NButton size="tiny" :disabled="!path" @click="path && navigation.showResults(path)">Results</NButton>
              <NButton size="tiny" @click="draft.edit(spec)">Edit</NButton>
              <NButton size="tiny" @click="save(spec)">Save JSON</NButton>
            </div>
          </td>
        </tr>
      </tbody>
    </table>
  </PanelCard>
</template>

<style scoped>
.actions {
  width: 1%;
}
</style>
