<script setup lang="ts">
import { X } from '@lucide/vue'
import { NButton, NRadioButton, NRadioGroup } from 'naive-ui'
import { computed, ref } from 'vue'
import { request } from '../../bridge'
import IconButton from '../../components/IconButton.vue'
import ScreenFrame from '../../components/ScreenFrame.vue'
import { useRequest } from '../../use-request'
import PaperView from './PaperView.vue'
import { keyOf, usePapers } from './store'

const store = usePapers()
const { data: papers } = useRequest('listPapers', () => undefined)
const picked = ref<string>()
const shown = computed(() => picked.value ?? papers.value?.[0].id)

async function chooseFolder(): Promise<void> {
  const [folder] = await request('chooseFiles', { title: 'The folder of the real traces', kind: 'folder' })
  if (folder) store.remembered.dataFolder = folder
}
</script>

<template>
  <ScreenFrame title="Papers" subtitle="Published claims beside our results" flush>
    <template #actions>
      <NButton size="small" :title="store.remembered.dataFolder" @click="chooseFolder">
        <span class="ellipsis folder">{{ store.remembered.dataFolder ?? 'Use real traces…' }}</span>
      </NButton>
      <IconButton
        v-if="store.remembered.dataFolder"
        :icon="X"
        label="Use generated workloads"
        @click="store.remembered.dataFolder = undefined"
      />
      <NRadioGroup v-model:value="store.remembered.isQuick" size="small" aria-label="Size of the grids">
        <NRadioButton :value="true">Quick</NRadioButton>
        <NRadioButton :value="false">Full</NRadioButton>
      </NRadioGroup>
      <NButton size="small" :disabled="store.starting.size > 0" @click="store.start((papers ?? []).map(({ id }) => id))"
        >Reproduce all</NButton
      >
    </template>
    <template #banner>
      <nav class="tab-bar" aria-label="Papers">
        <button
          v-for="{ id, title } in papers"
          :key="id"
          class="plain"
          :aria-current="id === shown || undefined"
          @click="picked = id"
        >
          {{ title }}
        </button>
      </nav>
    </template>
    <div v-if="shown" :key="keyOf(store.choiceOf(shown))" class="paper">
      <PaperView :choice="store.choiceOf(shown)" />
    </div>
  </ScreenFrame>
</template>

<style scoped>
/* Each paper scrolls by itself, so that the next one opens at its top. */
.paper {
  height: 100%;
  padding: 16px 20px;
  overflow: auto;
}

.folder {
  max-width: 240px;
  line-height: 1.5;
}

nav {
  flex: none;
  height: 42px;
  padding: 0 20px;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}
</style>
