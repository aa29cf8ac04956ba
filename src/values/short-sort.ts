/** Up to here, an insertion sort beats the cost of starting the built-in one. */
const SHORT_LIST = 16;

/** A stable sort, for lists that are mostly short. */
export function sortInPlace<Item>(items: Item[], compare: (a: Item, b: Item) => number): Item[] {
  if (items.length > SHORT_LIST) return items.sort(compare);
  for (let next = 1; next < items.length; next++) {
    const item = items[next];
    let at = next;
    for (; at > 0 && compare(items[at - 1], item) > 0; at--) items[at] = items[at - 1];
    items[at] = item;
  }
  return items;
}
