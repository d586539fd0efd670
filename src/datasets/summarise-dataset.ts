import { groupBy } from "../core/group-by.ts";
import type { Label } from "../core/label.ts";
import { type Extent, extentOf, sum } from "../stats/summary.ts";

export interface DatasetSummary {
  readonly cases: number;
  readonly verified: number;
  readonly drafts: number;
  readonly unlabelled: number;
  readonly byLanguage: Readonly<Record<string, number>>;
  readonly byKind: Readonly<Record<string, number>>;
  /** A document. Null where no label is a list of results. */
  readonly results: (Extent & { readonly total: number }) | null;
}

export interface CaseFacts extends Pick<Label, "metadata"> {
  readonly state: "verified" | "draft" | "unlabelled" | "broken";
  readonly resultCount?: number | undefined;
}

export const NOT_STATED = "not stated";

function tally(cases: readonly CaseFacts[], key: "language" | "kind"): Record<string, number> {
  const groups = [...groupBy(cases, ({ metadata }) => metadata[key] || NOT_STATED)];
  const counts = groups.map(([name, members]) => [name, members.length] as const);
  return Object.fromEntries(counts.sort((first, second) => second[1] - first[1]));
}

export function summariseDataset(cases: readonly CaseFacts[]): DatasetSummary {
  const inState = (wanted: CaseFacts["state"]): number =>
    cases.filter(({ state }) => state === wanted).length;
  const counts = cases.flatMap(({ resultCount }) => resultCount ?? []);
  const extent = extentOf(counts);
  return {
    cases: cases.length,
    verified: inState("verified"),
    drafts: inState("draft"),
    unlabelled: inState("unlabelled"),
    byLanguage: tally(cases, "language"),
    byKind: tally(cases, "kind"),
    results: extent && { total: sum(counts), ...extent },
  };
}
