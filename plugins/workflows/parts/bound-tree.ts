/** It must not fall when any of the figures rises. */
export type KeyOf = (figures: readonly number[]) => number

/** A leaf holds one item. Any other node has the least of each figure below it, and the lowest item. */
interface TreeNode {
  /** `Infinity` if it is empty. */
  item: number
  readonly figures: number[]
}

const emptyNode = (): TreeNode => ({ item: Infinity, figures: [] })
const EMPTY = emptyNode()

/**
 * Items with equally many figures, from which the one of least key can be taken although the key changes at every
 * step. The key of a node's figures bounds all keys below it, so the search passes over most of the tree.
 */
export class BoundTree {
  /** From the leaves up to the root. The children of node `n` are `2n` and `2n + 1` of the level before. */
  readonly #levels: TreeNode[][] = [[]]
  readonly #freeLeaves: number[] = []

  get isEmpty(): boolean {
    return this.#freeLeaves.length === this.#levels[0].length
  }

  add(item: number, figures: number[]): void {
    const leaf = this.#freeLeaves.pop() ?? this.#levels[0].length
    this.#setLeaf(leaf, { item, figures })
  }

  /** Removes the item with the least key, and the lowest in a tie. */
  takeLeast(keyOf: KeyOf): number {
    const levels = this.#levels
    const best = { leaf: -1, item: Infinity, key: Infinity }
    const boundOf = ({ item, figures }: TreeNode = EMPTY): number => (item < Infinity ? keyOf(figures) : Infinity)
    const search = (level: number, at: number, key: number): void => {
      const { item } = levels[level][at] ?? EMPTY
      if (key > best.key || (key === best.key && item >= best.item)) return
      if (level === 0) return void Object.assign(best, { leaf: at, item, key })
      const below = levels[level - 1]
      const leftKey = boundOf(below[2 * at])
      const rightKey = boundOf(below[2 * at + 1])
      const isRightFirst = rightKey < leftKey || (rightKey === leftKey && item !== below[2 * at].item)
      if (isRightFirst) search(level - 1, 2 * at + 1, rightKey)
      search(level - 1, 2 * at, leftKey)
      if (!isRightFirst) search(level - 1, 2 * at + 1, rightKey)
    }
    search(levels.length - 1, 0, -Infinity)
    this.#setLeaf(best.leaf, EMPTY)
    this.#freeLeaves.push(best.leaf)
    return best.item
  }

  #setLeaf(leaf: number, node: TreeNode): void {
    const levels = this.#levels
    levels[0][leaf] = node
    for (let level = 1, at = leaf >> 1; levels[level - 1].length > 1; level++, at >>= 1) {
      const below = levels[level - 1]
      gather(((levels[level] ??= [])[at] ??= emptyNode()), below[2 * at], below[2 * at + 1] ?? EMPTY)
    }
  }
}

function gather(node: TreeNode, left: TreeNode, right: TreeNode): void {
  node.item = Math.min(left.item, right.item)
  if (node.item === Infinity) return
  const one = (left.item < Infinity ? left : right).figures
  const other = (right.item < Infinity ? right : left).figures
  const { figures } = node
  for (let at = 0; at < one.length; at++) figures[at] = one[at] < other[at] ? one[at] : other[at]
}
