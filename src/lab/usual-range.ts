import { convertUnit } from "./convert-unit.ts";
import { analytesNamed } from "./find-analyte.ts";
import { type Interpretation, interpret } from "./interpret.ts";
import { closedBounds } from "./range/bounds.ts";
import { unitReadings } from "./read-unit.ts";
import type { LabValue } from "./read-value.ts";
import type { ResultRow } from "./result-row.ts";
import { statedSpecimen } from "./stated-specimen.ts";

/** The bounds that are usual for the row's test, in the row's unit. */
export function usualBounds({ name, unit }: ResultRow): { low?: number; high?: number }[] {
  const [ucum] = unitReadings(unit ?? "");
  return analytesNamed(name).flatMap((analyte) => {
    const [usual] = analyte.systems;
    if (!usual || !ucum || analyte.specimen !== "blood") return [];
    const convert = (bound: number | null): number | undefined =>
      bound === null ? undefined : convertUnit(bound, usual.unit, ucum, analyte);
    return { low: convert(usual.low), high: convert(usual.high) };
  });
}

/** Laboratories' bounds differ, but by less than this share of the interval or of the bound. */
const USUAL_MARGIN = 0.5;

/** For a blood result with no printed range. Unknown near a bound, where laboratories would disagree. */
export function usualPlace(value: LabValue, row: ResultRow): Interpretation {
  const isUnclear = row.unscored?.some((field) => field === "range" || field === "unit");
  if (value.kind !== "number" || isUnclear || (statedSpecimen(row) ?? "blood") !== "blood")
    return "unknown";
  const places = usualBounds(row).flatMap(({ low = -Infinity, high = Infinity }) => {
    if (low === -Infinity && high === Infinity) return [];
    const margin = (bound: number): number => USUAL_MARGIN * Math.min(high - low, Math.abs(bound));
    return [closedBounds(low, high), closedBounds(low - margin(low), high + margin(high))].map(
      (bounds) => interpret(value, { kind: "bounds", ...bounds }),
    );
  });
  const [first = "unknown"] = places;
  return places.every((place) => place === first) ? first : "unknown";
}
