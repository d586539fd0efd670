import { distance } from "fastest-levenshtein";
import type { ResultRow } from "../../../lab/result-row.ts";
import { sameValue } from "../../../lab/same-meaning.ts";

function digitsOf({ value }: ResultRow): string {
  return (value ?? "").replace(/\D/g, "");
}

export function isOneDigitOff(truth: ResultRow, predicted: ResultRow): boolean {
  const [expected, actual] = [digitsOf(truth), digitsOf(predicted)];
  return expected !== "" && actual !== "" && distance(expected, actual) === 1;
}

/** How a wrong value probably came about. `neighbours` are the truth rows above and below. */
export function valueErrorKind(
  truth: ResultRow,
  predicted: ResultRow,
  neighbours: readonly (ResultRow | undefined)[],
): "neighbour-row" | "wrong-digit" | "wrong-value" {
  const { value } = predicted;
  if (value && neighbours.some((row) => row?.value && sameValue(row.value, value)))
    return "neighbour-row";
  return isOneDigitOff(truth, predicted) ? "wrong-digit" : "wrong-value";
}
