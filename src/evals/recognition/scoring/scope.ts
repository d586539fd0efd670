import { analytesNamed } from "../../../lab/find-analyte.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { otherSpecimenIn } from "../../../lab/stated-specimen.ts";
import type { RecognitionSwitches } from "./switches.ts";

/** A row counts as blood unless something says otherwise, so doubt never hides an error. */
function isBlood({ name, specimen }: ResultRow): boolean {
  if (specimen) return !otherSpecimenIn(specimen);
  const analytes = analytesNamed(name);
  if (analytes.length > 0) return analytes.some((analyte) => analyte.specimen === "blood");
  return !otherSpecimenIn(name);
}

/** A date in another form cannot be put in order, so its row stays in the scope. */
function isoDateOf({ date }: ResultRow): string | undefined {
  return /^\d{4}-\d\d-\d\d/.exec(date?.trim() ?? "")?.[0];
}

/** The latest date is the truth's, so a pipeline cannot move the scope. */
export function scopeOf(
  truth: readonly ResultRow[],
  { bloodOnly, latestDateOnly }: RecognitionSwitches,
): (row: ResultRow) => boolean {
  const dates = latestDateOnly ? truth.flatMap((row) => isoDateOf(row) ?? []) : [];
  const latest = dates.sort().at(-1);
  const isEarlier = (row: ResultRow): boolean =>
    latest !== undefined && (isoDateOf(row) ?? latest) < latest;
  return (row) => !isEarlier(row) && (!bloodOnly || isBlood(row));
}
