import { groupBy } from "../../core/group-by.ts";
import { numberColumn, type Table, tableOf, textColumn } from "../../report/formats/table.ts";
import { sum } from "../../stats/summary.ts";
import type { DuelDocument } from "./find-differences.ts";

export const NO_FAIR_SAMPLE =
  "Documents chosen so are no fair sample: they are the hardest, and scores on them say nothing of the rest. Tag them, and keep them out of the scores that you quote.";

export interface RankedDocument {
  readonly caseId: string;
  /** How many pairs of runs its label would tell apart. */
  readonly pairs: number;
  /** The rows on which they differ, over those pairs. */
  readonly rows: number;
}

/** `documents` has each unlabelled document once for every pair of runs. */
export function rankForLabelling(documents: readonly DuelDocument[]): RankedDocument[] {
  const differing = documents.filter(({ questions }) => questions.length > 0);
  return [...groupBy(differing, ({ caseId }) => caseId)]
    .map(([caseId, pairs]) => ({
      caseId,
      pairs: pairs.length,
      rows: sum(pairs.map(({ questions }) => questions.length)),
    }))
    .sort((first, second) => second.pairs - first.pairs || second.rows - first.rows);
}

export function rankingTable(ranked: readonly RankedDocument[], most: number): Table {
  const hidden = ranked.length - most;
  const isOfSeveral = ranked.some(({ pairs }) => pairs > 1);
  return tableOf(
    "Most worth labelling",
    ranked.slice(0, most),
    [
      textColumn("Case", ({ caseId }) => caseId),
      numberColumn("Pairs of runs told apart", ({ pairs }) => (isOfSeveral ? pairs : "")),
      numberColumn("Differing rows", ({ rows }) => rows),
    ],
    [NO_FAIR_SAMPLE, isOfSeveral && hidden > 0 && `${hidden} more are in the output of --json.`],
  );
}
