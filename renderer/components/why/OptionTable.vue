<script setup lang="ts">
import { computed, ref } from 'vue'
import { countOf } from '../../../core/base/format'
import type { DecisionOption, DecisionView } from '../../../core/models/why/explanation'
import { headingOf, readingOf } from './readings'
import { vReveal } from './reveal'

const LISTED = 100
const TEXT_ORDER = new Intl.Collator('en', { numeric: true })
/** Wide enough for a heading to take two lines. */
const HEADING_CH_PER_LETTER = 0.42

const props = defineProps<{ view: DecisionView; tried?: number }>()
defineEmits<{ try: [choice: number] }>()

/** By its label, since the columns may change from one decision to the next. */
const order = ref<{ label: string; sign: number }>()

/** Up, down, and as it came. */
function sortBy(label: string): void {
  const sign = order.value?.label === label ? order.value.sign : 0
  order.value = sign < 0 ? undefined : { label, sign: sign > 0 ? -1 : 1 }
}

const sorted = computed(() => {
  const { options, columns } = props.view
  const column = columns.findIndex(({ label }) => label === order.value?.label)
  if (column < 0) return options
  return options.toSorted(({ values: { [column]: a } }, { values: { [column]: b } }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null)
    const lead = typeof a === 'number' && typeof b === 'number' ? a - b : TEXT_ORDER.compare(`${a}`, `${b}`)
    return lead * (order.value?.sign ?? 1)
  })
})

/** Of too many, the chosen one is kept first, and then those that were open. */
const listed = computed(() => {
  const rank = ({ isChosen, obstacle }: DecisionOption): number => (isChosen ? 0 : obstacle ? 2 : 1)
  const kept = new Set(sorted.value.toSorted((a, b) => rank(a) - rank(b)).slice(0, LISTED))
  return sorted.value.filter((option) => kept.has(option))
})
</script>

<template>
  <div class="scrolls">
    <table class="data" aria-label="Choices">
      <thead>
        <tr>
          <th class="choice">Choice</th>
          <th
            v-for="(column, at) in view.columns"
            :key="at"
            class="number"
            :aria-sort="order?.label === column.label ? (order.sign > 0 ? 'ascending' : 'descending') : undefined"
          >
            <button
              class="plain"
              :class="{ link: column.isOwn }"
              :title="column.isOwn ? 'The plugin’s own score. Click to sort' : 'Click to sort'"
              :style="{ minWidth: `${headingOf(column).length * HEADING_CH_PER_LETTER}ch` }"
              @click="sortBy(column.label)"
            >
              {{ headingOf(column) }}
            </button>
          </th>
          <th />
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="{ choice, label, values, isChosen, obstacle } in listed"
          :key="choice"
          v-reveal="isChosen ? view.index : undefined"
          :class="{ selected: isChosen, muted: obstacle && !isChosen, tried: choice === tried }"
        >
          <td>{{ label }}</td>
          <td v-if="obstacle && values.every((value) => value === null)" class="obstacle" :colspan="values.length">
            {{ obstacle }}
          </td>
          <td v-for="(value, at) in values" v-else :key="at" class="number">{{ readingOf(value) }}</td>
          <td class="number" :title="obstacle">
            <b v-if="isChosen" :class="{ bad: obstacle }">Chosen</b>
            <button
              v-else-if="!obstacle"
              class="plain link"
              :aria-label="`What if: ${label}`"
              @click="$emit('try', choice)"
            >
              What if
            </button>
            <template v-else-if="values.some((value) => value !== null)">{{ obstacle }}</template>
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="view.options.length > LISTED" class="muted rest">
      Sort by a column to bring up the {{ countOf(view.options.length - LISTED, 'other choice') }}.
    </p>
  </div>
</template>

<style scoped>
table {
  font-size: 12px;
}

th {
  vertical-align: bottom;
}

table.data th.choice {
  font-size: 11px;
  line-height: 1.25;
}

th button {
  font-size: 11px;
  line-height: 1.25;
  text-align: right;
  white-space: normal;
}

[aria-sort='ascending'] button::after {
  content: '\a0↑';
}

[aria-sort='descending'] button::after {
  content: '\a0↓';
}

table.data .obstacle {
  text-align: right;
  white-space: normal;
}

b {
  font-weight: 600;
}

tbody tr:not(.selected, .tried):hover {
  background: var(--raised);
}

tbody tr.tried {
  background: color-mix(in srgb, var(--warning) 16%, var(--surface));
}

.rest {
  padding: 6px 12px;
}
</style>
