<script setup lang="ts">
import { FolderOpen } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, onActivated } from 'vue'
import type { InputSpec } from '../../../core/experiment/spec'
import type { Role } from '../../../core/data/input-schema'
import type { ModelInfo } from '../../../electron/requests/catalogue'
import { droppedPaths, request } from '../../bridge'
import DropMenu from '../../components/DropMenu.vue'
import IconButton from '../../components/IconButton.vue'
import PanelCard from '../../components/PanelCard.vue'
import { useRequest } from '../../use-request'
import { entryKey } from './entry-key'
import InputEntry from './InputEntry.vue'

const props = defineProps<{ title: string; model: ModelInfo; roleName: Role }>()
const entries = defineModel<InputSpec[]>({ required: true })

const bundledKind = computed(() => (props.roleName === 'fleet' ? 'preset' : 'generator'))
const { data: saved, refresh } = useRequest('listSavedInputs', () => ({ model: props.model.id, role: props.roleName }))
onActivated(refresh)

const bundled = computed(() => props.model[props.roleName].generators.map(({ id, name }) => ({ key: id, label: name })))

function addFiles(paths: string[]): void {
  entries.value = [...entries.value, ...paths.map((file) => ({ file }))]
}

function addBundled(id: string): void {
  entries.value = [...entries.value, { [bundledKind.value]: id }]
}

async function chooseFiles(kind: 'files' | 'folder'): Promise<void> {
  addFiles(await request('chooseFiles', { title: props.title, kind }))
}
</script>

<template>
  <PanelCard :title="title" flush @drop.prevent.stop="addFiles(droppedPaths($event))">
    <template #actions>
      <div class="row adders">
        <DropMenu
          v-if="saved?.length"
          :options="saved.map(({ name, path }) => ({ key: path, label: name }))"
          @select="(path: string) => addFiles([path])"
        >
          <NButton size="small">Add saved</NButton>
        </DropMenu>
        <DropMenu :options="bundled" @select="addBundled">
          <NButton size="small">Add {{ bundledKind }}</NButton>
        </DropMenu>
        <NButton size="small" @click="chooseFiles('files')">Add file…</NButton>
        <IconButton
          v-if="roleName === 'workload'"
          :icon="FolderOpen"
          label="Add folder…"
          @click="chooseFiles('folder')"
        />
      </div>
    </template>
    <div role="list">
      <InputEntry
        v-for="(entry, index) in entries"
        :key="entryKey(entry)"
        :model-value="entry"
        :model="model"
        :role-name="roleName"
        @remove="entries = entries.toSpliced(index, 1)"
      />
    </div>
    <p v-if="entries.length === 0" class="muted inset">
      Add a {{ bundledKind }} or a file, or drop a file or folder here.
    </p>
    <slot />
  </PanelCard>
</template>

<style scoped>
/* In a narrow column, the buttons go under the title. */
section > :deep(header),
.adders {
  flex-wrap: wrap;
  column-gap: 6px;
}

section > :deep(header) {
  padding-block: 7px;
}
</style>
