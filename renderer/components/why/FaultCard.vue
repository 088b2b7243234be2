<script setup lang="ts">
import type { RunFault } from '../../../core/models/why/explanation'
import { endingOf } from '../../words'
import PanelCard from '../PanelCard.vue'

defineProps<{ fault: RunFault; status: string }>()
defineEmits<{ go: [index: number] }>()
</script>

<template>
  <PanelCard class="fault" aria-label="Fault" :title="`This run ${endingOf(status)}`" flush>
    <div class="scrolls">
      <div class="inset">
        <p class="bad">{{ fault.reason }}</p>
        <button v-if="fault.decision !== null" class="plain link" @click="$emit('go', fault.decision)">
          {{ fault.summary }}
        </button>
        <p v-else>{{ fault.summary }}</p>
      </div>
      <figure v-if="fault.source">
        <figcaption class="muted">{{ fault.source.file }}, line {{ fault.source.line }}</figcaption>
        <code
          v-for="(text, at) in fault.source.lines"
          :key="at"
          :aria-current="fault.source.firstLine + at === fault.source.line || undefined"
          ><span class="muted">{{ fault.source.firstLine + at }}</span
          ><span>{{ text }}</span></code
        >
      </figure>
    </div>
  </PanelCard>
</template>

<style scoped>
section.fault {
  border-color: color-mix(in srgb, var(--bad) 55%, var(--border));
  overflow-wrap: anywhere;
}

figure {
  margin: 0 0 10px;
}

figcaption {
  padding: 0 12px 4px;
  font-size: 12px;
}

code {
  display: grid;
  grid-template-columns: 38px minmax(0, 1fr);
  gap: 10px;
  padding-right: 12px;
  font-size: 11.5px;
  tab-size: 2;
  white-space: pre-wrap;
}

code :first-child {
  text-align: right;
}

code[aria-current] {
  background: color-mix(in srgb, var(--bad) 16%, transparent);
}
</style>
