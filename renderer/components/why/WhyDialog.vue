<script setup lang="ts">
// One run, or two side by side, replayed over the whole window.
import { X } from '@lucide/vue'
import { NButton, NModal } from 'naive-ui'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { max } from '../../../core/base/arrays'
import type { TimelineView } from '../../../core/display/timeline-raster'
import type { PickedBar, WhyQuestion } from '../../stores/why'
import { useRequest } from '../../use-request'
import { sharedExtent } from '../gantt/zoom'
import IconButton from '../IconButton.vue'
import StepBar from './StepBar.vue'
import { useReplay } from './use-replay'
import WhySide from './WhySide.vue'

const LONG_STEP = 10

const props = defineProps<{ question: WhyQuestion }>()
const emit = defineEmits<{ close: [] }>()

const { runs, picked } = props.question
const isAboutResult = ref(props.question.isAboutResult ?? false)
const replays = runs.map((run) => useReplay(run, () => isAboutResult.value))
const opened = computed(() => replays.flatMap(({ opening }) => opening.data ?? []))
const count = computed(() => Math.max(0, max(opened.value.map(({ decisionCount }) => decisionCount))))
const difference = useRequest('findFirstDifference', () =>
  opened.value.length === 2 ? [runs[0].source, runs[1].source] : null,
)
const differenceText = computed(() => {
  const found = difference.data.value
  if (!found || found.index === null) return found?.summary ?? difference.error.value?.message
  const sides = found.decisions.map((one, side) => `${runs[side].name}: ${one?.text ?? 'it has no more'}.`)
  return `They first differ at decision ${found.index}. ${sides.join(' ')}`
})

/** Two runs place one item at different decisions. The slider is that of the run in which it was picked. */
const leader = ref(0)
const index = computed(() => replays[leader.value].index ?? 0)
const marks = computed(() =>
  [
    { label: 'First difference', index: difference.data.value?.index },
    { label: 'Where it failed', index: opened.value.find(({ fault }) => fault)?.fault?.decision },
  ].flatMap(({ label, index }) => (typeof index === 'number' ? { label, index } : [])),
)

const view = ref<TimelineView>()
const extent = computed(() =>
  sharedExtent(
    replays.flatMap(({ opening, whatIf }) => [opening.data, whatIf.data].flatMap((one) => one?.timeline ?? [])),
  ),
)

function goTo(next: number): void {
  isAboutResult.value = false
  for (const replay of replays) replay.goTo(Math.max(0, Math.min(count.value - 1, next)))
}

async function pick({ side, bar, item }: PickedBar): Promise<void> {
  ;[isAboutResult.value, leader.value] = [false, side]
  await replays[side].goToItem(item, bar)
  const other = replays.find((_, at) => at !== side)
  if (item < 0) other?.goTo(index.value)
  else await other?.goToItem(item)
}

const isReady = computed(
  () =>
    replays.every(({ opening }) => opening.data ?? opening.error) &&
    (opened.value.length < 2 || differenceText.value !== undefined),
)
watch(
  isReady,
  () => (picked ? pick(picked) : replays.forEach((replay) => replay.goTo(marks.value.at(-1)?.index ?? 0))),
  { once: true },
)

/** It comes before the chart, which would move with the arrows. With Alt they still reach it. */
function onKey(event: KeyboardEvent): void {
  const { key, shiftKey, altKey, ctrlKey, metaKey, target } = event
  const step = shiftKey ? LONG_STEP : 1
  const next = { ArrowLeft: index.value - step, ArrowRight: index.value + step, Home: 0, End: count.value - 1 }[key]
  const isTyping = target instanceof HTMLInputElement && target.type !== 'range'
  if (next === undefined || altKey || ctrlKey || metaKey || isTyping || !isReady.value) return
  event.preventDefault()
  event.stopPropagation()
  goTo(next)
}

/** A step may remove the button that had the focus, and the keys must still arrive. */
const frame = useTemplateRef('frame')
watch(
  () => [
    frame.value,
    isAboutResult.value,
    ...replays.flatMap(({ view, task, tried }) => [view.data, task.data, tried]),
  ],
  () => frame.value?.contains(document.activeElement) || frame.value?.focus(),
  { flush: 'post' },
)

function back(): void {
  if (isAboutResult.value || replays.every(({ tried }) => tried === undefined)) emit('close')
  for (const replay of replays) replay.tryChoice(undefined)
}
</script>

<template>
  <NModal show :mask-closable="false" :auto-focus="false" transform-origin="center" @update:show="back">
    <div role="dialog" aria-modal="true" aria-label="Why" class="why">
      <div ref="frame" class="frame" tabindex="-1" @keydown.capture="onKey">
        <header class="row">
          <h1>Why</h1>
          <nav class="tab-bar" aria-label="Questions">
            <button class="plain" :aria-current="isAboutResult ? undefined : 'page'" @click="isAboutResult = false">
              Step through
            </button>
            <button class="plain" :aria-current="isAboutResult ? 'page' : undefined" @click="isAboutResult = true">
              What decided the result
            </button>
          </nav>
          <p class="muted ellipsis grow" :title="question.subtitle">{{ question.subtitle }}</p>
          <IconButton :icon="X" label="Close" @click="emit('close')" />
        </header>
        <div v-if="!isAboutResult" class="controls">
          <StepBar :index="index" :count="count" :marks="marks" @go="goTo">
            <NButton
              v-for="mark in marks"
              :key="mark.label"
              size="small"
              :type="replays.every((replay) => replay.index === mark.index) ? 'primary' : 'default'"
              secondary
              @click="goTo(mark.index)"
              >{{ mark.label }}</NButton
            >
          </StepBar>
          <p v-if="differenceText" class="muted" role="status">{{ differenceText }}</p>
        </div>
        <div class="sides">
          <WhySide
            v-for="(replay, side) in replays"
            :key="side"
            v-model:view="view"
            :replay="replay"
            :extent="extent"
            :is-about-result="isAboutResult"
            :is-narrow="replays.length > 1"
            @go="goTo"
            @pick="(item, bar = -1) => pick({ side, bar, item })"
          />
        </div>
      </div>
    </div>
  </NModal>
</template>

<style scoped>
.why {
  width: calc(100vw - 24px);
  height: calc(100vh - 24px);
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: 10px;
  background: var(--page);
}

.why .frame {
  display: flex;
  flex-direction: column;
  height: 100%;
  outline: none;
}

header {
  flex: none;
  gap: 20px;
  height: 44px;
  padding: 0 8px 0 16px;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}

header p {
  text-align: right;
}

nav {
  align-self: stretch;
  margin-bottom: -1px;
}

.controls {
  padding: 10px 12px 0;
}

.controls p {
  padding: 4px 4px 0;
}

.sides {
  display: grid;
  flex: 1;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  grid-template-rows: auto minmax(180px, 1fr);
  gap: 10px;
  min-height: 0;
  padding: 10px 12px 12px;
  overflow: auto;
}

.why :deep(.scrolls) {
  flex: 1;
  min-height: 0;
  overflow: auto;
}

.why :deep(.scrolls table.data :is(th, td)) {
  padding: 3px 0 3px 8px;
}

.why :deep(.scrolls table.data :is(th, td):first-child) {
  padding-left: 12px;
}

.why :deep(.scrolls table.data :is(th, td):last-child) {
  padding-right: 12px;
}

.why :deep(.scrolls thead) {
  position: sticky;
  top: 0;
  background: var(--surface);
}

.why :deep(.link) {
  color: var(--accent);
}

.why :deep(.link:hover) {
  text-decoration: underline;
}
</style>
