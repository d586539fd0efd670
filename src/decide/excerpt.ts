/** Some items of a list that may be longer. */
export interface Excerpt<Item> {
  readonly items: readonly Item[];
  readonly total: number;
}

export function excerptOf<Item>(items: readonly Item[], most?: number): Excerpt<Item> {
  return { items: items.slice(0, most), total: items.length };
}
