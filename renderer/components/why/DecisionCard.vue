<script setup lang="ts">
import { computed } from 'vue'
import { formatNumber } from '../../../core/base/format'
import type { ItemList } from '../../../core/models/why/explanation'
import PanelCard from '../PanelCard.vue'
import { drawsHosts } from './lightings'
import OptionTable from './OptionTable.vue'
import { headingOf, readingOf } from './readings'
import type { Replay } from './use-replay'

const LISTED_ITEMS = 30

const props = defineProps<{ replay: Replay }>()
defineEmits<{ pick: [item: number] }>()

const view = computed(() => props.replay.view.data)
const isPlan = computed(() => ['builder', 'plan'].includes(props.replay.opening.data?.basis ?? ''))
const lists = computed((): Record<string, ItemList> => {
  if (!view.value || !props.replay.opening.data) return {}
  const { waiting, running } = view.value
  return isPlan.value || drawsHosts(props.replay.opening.data)
    ? { 'Yet to place': waiting }
    : { Waiting: waiting, Running: running }
})
const hasHidden = computed(() => view.value && [...view.value.facts, ...view.value.columns].some((one) => one.isHidden))
</script>

<template>
  <PanelCard
    aria-label="Decision"
    :title="view?.text ?? 'Decision'"
    :hint="view && `decision ${view.index}${isPlan ? '' : `, at ${formatNumber(view.seconds)} s`}`"
    flush
    :class="{ outdated: replay.view.isLoading }"
  >
    <template v-if="hasHidden" #actions><span class="muted footnote">* hidden from the scheduler</span></template>
    <p v-if="replay.view.error" class="inset bad" role="alert">{{ replay.view.error.message }}</p>
    <template v-else-if="view">
      <div class="about">
        <p v-if="view.comparison">{{ view.comparison }}</p>
        <p v-if="view.facts.length > 0" class="facts">
          <span v-for="(fact, at) in view.facts" :key="at"
            ><span class="muted" :class="{ own: fact.isOwn }">{{ headingOf(fact) }}</span>
            {{ readingOf(fact.value) }}</span
          >
        </p>
        <div class="lists">
          <div v-for="({ count, items }, label) in lists" :key="label" class="list" role="group" :aria-label="label">
            <span class="muted label">{{ formatNumber(count) }} {{ label.toLowerCase() }}</span>
            <span class="items">
              <button
                v-for="item in items.slice(0, LISTED_ITEMS)"
                :key="item"
                class="plain"
                :class="{ present: item === view.item }"
                :title="replay.opening.data?.timeline.itemNames?.[item]"
                @click="$emit('pick', item)"
              >
                {{ item }}
              </button>
              <span v-if="count > LISTED_ITEMS" class="muted">…</span>
            </span>
          </div>
        </div>
      </div>
      <OptionTable v-if="view.options.length > 0" :view="view" :tried="replay.tried" @try="replay.tryChoice" />
    </template>
    <p v-else-if="replay.index !== undefined && !replay.hasDecision" class="inset muted">
      This run has no decision {{ replay.index }}.
    </p>
  </PanelCard>
</template>

<style scoped>
.about {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px;
  padding: 0 12px 6px;
  font-size: 12px;
}

.facts {
  display: flex;
  flex-wrap: wrap;
  gap: 0 14px;
}

.own {
  color: var(--accent);
}

.lists {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 12px;
}

.list {
  display: flex;
  gap: 8px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}

.label {
  flex: none;
  min-width: 64px;
}

.items {
  display: flex;
  flex: 1;
  gap: 3px;
  overflow: hidden;
  mask-image: linear-gradient(to left, transparent, black 32px);
}

.items button {
  padding: 0 6px;
  border-radius: 4px;
  background: var(--raised);
}

.items :is(button:hover, .present) {
  background: var(--accent-soft);
  color: var(--accent);
}

.footnote {
  flex: none;
  font-size: 11px;
}
</style>
