import { useEffect, useState } from "react";
import type { Comparator } from "../../core/comparator.ts";
import type { ReportData } from "../../report/html/report-data.ts";
import { comparatorIn, comparatorQuery, splitQuery } from "../report/comparator-query.ts";
import { linkTo } from "./use-view.ts";

function readFragment(): ReturnType<typeof splitQuery> {
  return splitQuery(new URLSearchParams(location.hash.slice(1)));
}

function comparatorInAddress(data: ReportData): Comparator {
  const query = readFragment().comparator;
  // A page that cannot rescore has only the comparator that it was written under.
  if (data.report || query.comparator === undefined) return data.comparator;
  return comparatorIn(query, data.eval.comparators, data.comparator) ?? data.comparator;
}

/** Kept in the address, so that a reload or a passed-on link shows the same scores. */
export function useKeptComparator(data: ReportData): [Comparator, (next: Comparator) => void] {
  const [comparator, setComparator] = useState(() => comparatorInAddress(data));
  useEffect(() => {
    if (comparator === data.comparator) return;
    const query = {
      ...comparatorQuery(data.eval.comparators, comparator),
      comparator: comparator.preset,
    };
    // The page's own links name only a view, so it is added again after each.
    const keep = (): void =>
      history.replaceState(null, "", linkTo({ ...readFragment().view, ...query }));
    keep();
    addEventListener("hashchange", keep);
    return () => removeEventListener("hashchange", keep);
  }, [data, comparator]);
  return [comparator, setComparator];
}
