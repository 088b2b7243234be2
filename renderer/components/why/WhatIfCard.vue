<script setup lang="ts">
import { X } from '@lucide/vue'
import { NSpin } from 'naive-ui'
import { computed } from 'vue'
import { formatNumber, labelWithUnit } from '../../../core/base/format'
import { changeOf, endingOf } from '../../words'
import IconButton from '../IconButton.vue'
import PanelCard from '../PanelCard.vue'
import type { Replay } from './use-replay'

const props = defineProps<{ answer: Replay['whatIf'] }>()
defineEmits<{ close: [] }>()

const metrics = computed(() =>
  props.answer.data?.metrics.map((metric) => ({
    ...metric,
    change: metric.original === metric.changed ? undefined : changeOf(metric.original, metric.changed, metric.better),
  })),
)
</script>

<template>
  <PanelCard title="What if" :hint="answer.data?.changed.text" flush>
    <template #actions>
      <NSpin v-if="answer.isLoading" :size="14" />
      <IconButton :icon="X" label="Back to the run as it went" @click="$emit('close')" />
    </template>
    <p v-if="answer.error" class="inset bad" role="alert">{{ answer.error.message }}</p>
    <template v-else-if="answer.data">
      <div class="scrolls" :class="{ outdated: answer.isLoading }">
        <table v-if="answer.data.status === 'ok'" class="data">
          <thead>
            <tr>
              <th>Metric</th>
              <th class="number">Original</th>
              <th class="number">Changed</th>
              <th />
            </tr>
          </thead>
          <tbody>
            <tr v-for="metric in metrics" :key="metric.key">
              <td class="name">{{ labelWithUnit(metric) }}</td>
              <td class="number">{{ formatNumber(metric.original) }}</td>
              <td class="number">{{ formatNumber(metric.changed) }}</td>
              <td class="number" :class="metric.change?.tone">{{ metric.change?.text }}</td>
            </tr>
          </tbody>
        </table>
        <p v-else class="inset bad">The changed run {{ endingOf(answer.data.status) }}: {{ answer.data.reason }}</p>
      </div>
      <p class="muted note">{{ answer.data.note }} Nothing is stored.</p>
    </template>
  </PanelCard>
</template>

<style scoped>
table {
  font-size: 12px;
}

table.data td.name {
  white-space: normal;
}

.note {
  padding: 6px 12px 8px;
  border-top: 1px solid var(--border);
  font-size: 11px;
  line-height: 1.35;
}
</style>
