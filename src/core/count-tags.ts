/** How many cases have each tag, in the order of the alphabet. */
export function countTags(
  lists: readonly (readonly string[] | undefined)[],
): Record<string, number> {
  const counts = new Map<string, number>();
  for (const tag of lists.flatMap((tags) => [...new Set(tags)])) {
    counts.set(tag, (counts.get(tag) ?? 0) + 1);
  }
  return Object.fromEntries([...counts].sort(([one], [other]) => one.localeCompare(other, "en")));
}
