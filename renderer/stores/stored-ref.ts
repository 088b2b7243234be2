import { type Ref, ref, watch } from 'vue'

/** A value that survives a restart. */
export function storedRef<Value>(key: string, first: () => Value): Ref<Value> {
  const value: Ref<Value> = ref(JSON.parse(localStorage.getItem(key) ?? 'null') ?? first())
  watch(value, () => localStorage.setItem(key, JSON.stringify(value.value)), { deep: true })
  return value
}
