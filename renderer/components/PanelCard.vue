<script setup lang="ts">
/** With `flush`, the content reaches the edges, as a table should. */
defineProps<{ title: string; hint?: string; flush?: boolean }>()
</script>

<template>
  <section :aria-label="title">
    <header class="row">
      <h2 class="ellipsis">{{ title }}</h2>
      <span class="muted ellipsis grow">{{ hint }}</span>
      <slot name="actions" />
    </header>
    <div class="body" :class="{ flush }"><slot /></div>
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex-direction: column;
  min-width: 0;
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--surface);
}

header {
  flex: none;
  min-height: 44px;
  padding: 0 12px;
}

.body {
  flex: 1;
  min-height: 0;
  padding: 0 12px 12px;
}

.flush {
  padding: 0;
  overflow: auto;
  border-radius: 0 0 8px 8px;
}
</style>
