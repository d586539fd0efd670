import { inferDecimalMark } from "./decimal-mark.ts";
import type { NumberOptions } from "./read-number.ts";
import { readRangeParts } from "./read-range.ts";
import { type LabValue, readValue } from "./read-value.ts";

export interface ValueContext extends NumberOptions {
  /** The row's reference range, as printed. */
  readonly range?: string | null | undefined;
}

/** The readings lie a factor of 1000 apart, so this leaves a gap in which neither is chosen. */
const FURTHEST_FROM_RANGE = 10;

/** Keeps the one reading of an ambiguous number that is of the same order as the given bounds. */
export function settleByMagnitude(value: LabValue, bounds: readonly number[]): LabValue {
  const sizes = bounds.map(Math.abs).filter((size) => size > 0);
  if (value.kind !== "number" || sizes.length === 0) return value;
  const least = Math.min(...sizes) / FURTHEST_FROM_RANGE;
  const most = Math.max(...sizes) * FURTHEST_FROM_RANGE;
  const [near, ...others] = value.readings.filter(
    (reading) => Math.abs(reading) >= least && Math.abs(reading) <= most,
  );
  return near === undefined || others.length > 0 ? value : { ...value, readings: [near] };
}

export function isAmbiguous(value: LabValue): boolean {
  return value.kind === "number" && value.readings.length > 1;
}

/** Reads a value, settling `5,100` by the document's convention and then by the row's range. */
export function settleValue(text: string, { decimalMark, range }: ValueContext = {}): LabValue {
  const value = readValue(text, { decimalMark });
  if (!isAmbiguous(value) || !range) return value;
  const markOfRange = inferDecimalMark([range]);
  if (markOfRange) return readValue(text, { decimalMark: markOfRange });
  const bounds = (readRangeParts(range) ?? []).flatMap(({ bounds: { low, high } }) => [
    low?.value ?? 0,
    high?.value ?? 0,
  ]);
  return settleByMagnitude(value, bounds);
}
