/** A list that may be too large to hold, and is read in slices. An array is one, too. */
export interface LazyList<Item> {
  length: number
  slice(start?: number, end?: number): Item[]
}

/** As `map`, but each slice is made when it is asked for. */
export const mapLazily = <Item, Value>(items: Item[], valueOf: (item: Item) => Value): LazyList<Value> => ({
  length: items.length,
  slice: (start, end) => items.slice(start, end).map((item) => valueOf(item)),
})

export function* slicesOf<Item>(list: LazyList<Item>, length: number): Generator<Item[]> {
  for (let first = 0; first < list.length; first += length) yield list.slice(first, first + length)
}
