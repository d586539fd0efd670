import type { Row } from "../core/align-rows.ts";

/** What a generated or imported row worked out from each printed field. */
const DERIVED_FROM: Readonly<Record<string, readonly string[]>> = {
  name: ["analyte", "loinc"],
  value: ["number", "comparator", "interpretation"],
  unit: ["ucum", "loinc"],
  range: ["low", "high", "lowInclusive", "highInclusive", "interpretation", "rangeFromBounds"],
};

/** These stay when they are emptied, since the file's format demands them. */
const REQUIRED = ["name", "value", "text"];

/** The one way to edit a row: unknown keys stay, and keys that the edit makes stale go. */
export function changeFields(fields: Row, changes: Row): Row {
  const changed: Record<string, unknown> = { ...fields };
  for (const [key, value] of Object.entries(changes)) {
    if (key in DERIVED_FROM && String(value ?? "") === String(fields[key] ?? "")) continue;
    for (const stale of DERIVED_FROM[key] ?? []) delete changed[stale];
    if (REQUIRED.includes(key)) changed[key] = value ?? "";
    else if (value === undefined || value === null || value === "") delete changed[key];
    else changed[key] = value;
  }
  return changed;
}
