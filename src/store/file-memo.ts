import { LRUCache } from "lru-cache";

/** As many files as a large workspace has. */
const DEFAULT_CAPACITY = 100_000;

/** Keeps what was made from files for as long as their stamp stays, and while there is room. */
export class FileMemo<Value> {
  readonly #kept: LRUCache<string, { readonly stamp: string | undefined; readonly value: Value }>;

  /** A value that alone exceeds the capacity is kept alone. */
  constructor(capacity = DEFAULT_CAPACITY, weightOf: (value: Value) => number = () => 1) {
    this.#kept = new LRUCache({
      maxSize: capacity,
      sizeCalculation: ({ value }) => Math.max(1, Math.min(capacity, weightOf(value))),
    });
  }

  /** The stamp is taken before `make` reads, so that a write in between is seen the next time. */
  get(key: string, stamp: string | undefined, make: () => Value): Value {
    const known = this.#kept.get(key);
    if (known && known.stamp === stamp) return known.value;
    const value = make();
    this.#kept.set(key, { stamp, value });
    return value;
  }

  clear(): void {
    this.#kept.clear();
  }
}
