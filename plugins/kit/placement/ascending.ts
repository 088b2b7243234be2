/** Where `host` is in a list that ascends, or would be. */
export function positionIn(hosts: readonly number[], host: number): number {
  let low = 0
  for (let high = hosts.length; low < high;) {
    const middle = (low + high) >>> 1
    if (hosts[middle] < host) low = middle + 1
    else high = middle
  }
  return low
}

export function removeAscending(hosts: number[], host: number): void {
  const at = positionIn(hosts, host)
  if (hosts[at] === host) hosts.splice(at, 1)
}

/** For a host that the list lacks. It is quickest for one near the end. */
export function addAscending(hosts: number[], host: number): void {
  let at = hosts.push(host) - 1
  for (; at > 0 && hosts[at - 1] > host; at--) hosts[at] = hosts[at - 1]
  hosts[at] = host
}

const FEW_ITEMS = 16

/** As `toSorted`. Every host's few VMs are sorted at every tick, and for so few, insertion is quicker. */
export function sortedBy(items: readonly number[], compare: (a: number, b: number) => number): number[] {
  if (items.length > FEW_ITEMS) return items.toSorted(compare)
  const sorted = items.slice()
  for (let next = 1; next < items.length; next++) {
    let at = next
    for (; at > 0 && compare(sorted[at - 1], items[next]) > 0; at--) sorted[at] = sorted[at - 1]
    sorted[at] = items[next]
  }
  return sorted
}
