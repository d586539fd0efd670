import type { Table } from "../report/formats/table.ts";
import type { Comparison } from "./compare-runs.ts";
import { comparisonSentences, comparisonTables } from "./comparison-text.ts";
import type { RowChange } from "./row-changes.ts";

/** The first items of a list that may be longer. */
export interface Excerpt<Item> {
  readonly items: readonly Item[];
  readonly total: number;
}

export interface AbridgedComparison extends Pick<Comparison, "a" | "b" | "verdict"> {
  readonly sentences: readonly string[];
  readonly sides: Table | undefined;
  readonly fixed: Excerpt<RowChange>;
  readonly broken: Excerpt<RowChange>;
  readonly differing: Excerpt<Comparison["documents"][number]>;
}

export function excerptOf<Item>(items: readonly Item[], most?: number): Excerpt<Item> {
  return { items: items.slice(0, most), total: items.length };
}

/** What a page shows of a comparison. The sentences count the whole lists, however they are cut. */
export function abridgeComparison(comparison: Comparison, most?: number): AbridgedComparison {
  const { a, b, verdict, fixed, broken, documents } = comparison;
  const differing = documents.filter(({ difference }) => difference !== 0);
  return {
    a,
    b,
    verdict,
    sentences: comparisonSentences(comparison),
    sides: comparisonTables(comparison)[0],
    fixed: excerptOf(fixed, most),
    broken: excerptOf(broken, most),
    differing: excerptOf(differing, most),
  };
}
