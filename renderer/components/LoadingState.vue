<script setup lang="ts">
import EmptyState from './EmptyState.vue'

defineProps<{ title: string }>()
</script>

<template>
  <EmptyState class="late" role="status" :title="title" />
</template>

<style scoped>
/* Most waits end before it shows, so nothing flashes. */
.late {
  color: var(--muted);
  animation: appear 0.2s 0.3s backwards;
}

@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
