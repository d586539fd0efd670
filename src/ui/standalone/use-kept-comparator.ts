import { useEffect, useState } from "react";
import { type Comparator, resolveComparator } from "../../core/comparator.ts";
import type { ReportData } from "../../report/html/report-data.ts";
import { comparatorQuery, splitQuery, switchesIn } from "../report/comparator-query.ts";
import { linkTo } from "./use-view.ts";

function readFragment(): ReturnType<typeof splitQuery> {
  return splitQuery(new URLSearchParams(location.hash.slice(1)));
}

function comparatorInAddress({
  eval: definition,
  comparator: written,
  report,
}: ReportData): Comparator {
  const query = readFragment().comparator;
  // A page that cannot rescore has only the comparator that it was written under.
  if (report || query.comparator === undefined) return written;
  try {
    const choice = { preset: String(query.comparator), switches: switchesIn(query) };
    return resolveComparator(definition.comparators, { ...written, ...choice });
  } catch {
    return written;
  }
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
