/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Groups neighbours: an item joins the group before it if it `follows` the last item there. */
export function groupNeighbours<Item>(
  items: Iterable<Item>,
  follows: (previous: Item, item: Item) => boolean,
): Item[][] {
  const groups: Item[][] = [];
  for (const item of items) {
    const previous = groups.at(-1)?.at(-1);
    if (previous !== undefined && follows(previous, item)) groups.at(-1)?.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** The items before the first that fails the test. */
export function takeWhile<Item>(
  items: readonly Item[],
  test: (item: Item, index: number) => boolean,
): Item[] {
  const end = items.findIndex((item, index) => !test(item, index));
  return items.slice(0, end < 0 ? undefined : end);
}
