/** Some items of a list that may be longer. */
export interface Excerpt<Item> {
  readonly items: readonly Item[];
  readonly total: number;
}

export function excerptOf<Item>(items: readonly Item[], most?: number): Excerpt<Item> {
  return { items: items.slice(0, most), total: items.length };
}

/** About `most` items, evenly spread from the first to the last, and any that `mustStay`. */
export function thinOut<Item>(
  items: readonly Item[],
  most: number,
  mustStay: (item: Item) => boolean,
): Item[] {
  const places = Array.from({ length: most }, (_, step) =>
    Math.round((step * (items.length - 1)) / (most - 1)),
  );
  return items.filter((item, place) => places.includes(place) || mustStay(item));
}
