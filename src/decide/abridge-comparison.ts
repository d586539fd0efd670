import type { Table } from "../report/formats/table.ts";
import type { Comparison } from "./compare-runs.ts";
import { comparisonSentences, comparisonTables } from "./comparison-text.ts";
import { type Excerpt, excerptOf } from "./excerpt.ts";
import {
  type ExplainedComparison,
  optionChangesTable,
  patternChangeTables,
} from "./explain-comparison.ts";
import type { RowChange } from "./row-changes.ts";

export interface AbridgedComparison extends Pick<Comparison, "a" | "b" | "verdict" | "heldOut"> {
  readonly sentences: readonly string[];
  readonly sides: Table;
  readonly options: Table;
  readonly prompts: ExplainedComparison["changes"]["prompts"];
  readonly patterns: readonly Table[];
  readonly fixed: Excerpt<RowChange>;
  readonly broken: Excerpt<RowChange>;
  readonly differing: Excerpt<Comparison["documents"][number]>;
}

/** What a page shows of a comparison. The sentences count the whole lists, however they are cut. */
export function abridgeComparison(
  comparison: ExplainedComparison,
  most?: number,
): AbridgedComparison {
  const { a, b, verdict, fixed, broken, documents } = comparison;
  const differing = documents.filter(({ difference }) => difference !== 0);
  return {
    a,
    b,
    verdict,
    heldOut: comparison.heldOut,
    sentences: comparisonSentences(comparison),
    sides: comparisonTables(comparison)[0],
    options: optionChangesTable(comparison.changes),
    prompts: comparison.changes.prompts,
    patterns: patternChangeTables(comparison.patterns),
    fixed: excerptOf(fixed, most),
    broken: excerptOf(broken, most),
    differing: excerptOf(differing, most),
  };
}
