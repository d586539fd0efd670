import { sum } from "../stats/summary.ts";
import { count } from "./wording.ts";

interface Outcome {
  readonly located: number;
  readonly notFound: readonly string[];
}

/** What locating a dataset's rows came to, for the command and the web app. */
export function describeLocated(cases: readonly Outcome[], isDryRun = false): string {
  const changed = cases.filter(({ located }) => located > 0);
  const rows = count(sum(changed.map(({ located }) => located)), "row");
  const missing = sum(cases.map(({ notFound }) => notFound.length));
  const done =
    changed.length > 0
      ? `${isDryRun ? "Would locate" : "Located"} ${rows} in ${count(changed.length, "case")}.`
      : "No label was changed.";
  return missing > 0 ? `${done} ${count(missing, "row")} could not be found.` : done;
}
