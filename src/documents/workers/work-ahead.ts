/** Yields results in order with at most `most` under way, so memory does not follow their number. */
export async function* workAhead<Item, Result>(
  items: Iterable<Item>,
  most: number,
  work: (item: Item, ended: AbortSignal) => Promise<Result>,
): AsyncIterable<Result> {
  const ahead: Promise<Result>[] = [];
  // One failure ends the others, whose work would be thrown away.
  const ended = new AbortController();
  try {
    for (const item of items) {
      const pending = work(item, ended.signal);
      // A failure surfaces when its turn comes, and must not count as unhandled before.
      pending.catch(() => {});
      if (ahead.push(pending) === most) yield* ahead.splice(0, 1);
    }
    yield* ahead;
  } finally {
    ended.abort();
  }
}
