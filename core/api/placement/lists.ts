/** Removes the item and keeps the order, without the new array that `splice` makes. False if it is not there. */
export function removeItem(list: number[], item: number): boolean {
  const position = list.indexOf(item)
  if (position < 0) return false
  for (let at = position + 1; at < list.length; at++) list[at - 1] = list[at]
  list.pop()
  return true
}
