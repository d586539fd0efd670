import { decimalMarkOfLocale, inferDecimalMark } from "../../../lab/decimal-mark.ts";
import { type Interpretation, interpret } from "../../../lab/interpret.ts";
import { type ReferenceRange, readRange } from "../../../lab/read-range.ts";
import { type LabValue, readValue } from "../../../lab/read-value.ts";
import { samePrintedUnit } from "../../../lab/same-unit.ts";
import { isAmbiguous, settleValue } from "../../../lab/settle-value.ts";
import type { Interpreted, RangeInput } from "../schema.ts";

function whyNotComparable(range: ReferenceRange, { value, unit }: RangeInput): string | undefined {
  if (range.kind === "unknown") return range.reason;
  if (!value) return "no value is given";
  if (range.kind !== "bounds") return undefined;
  if (range.unit && unit && !samePrintedUnit(range.unit, unit))
    return `the range is in ${range.unit} and the value in ${unit}`;
  return range.unconfirmed;
}

/** `2.15-` may be a lower limit, or the first line of `2.15-2.55`. */
function whyNotNormal(place: Interpretation, range: string): string | undefined {
  const isCutShort = /\d ?[-–—] ?[)\]]?$/.test(range.trimEnd());
  return place === "normal" && isCutShort
    ? "the range ends in a dash, so its upper bound may be cut off"
    : undefined;
}

/** How far outside a range a value may lie, as a factor, and still be of its order. */
const SAME_ORDER = 10;

/**
 * Some laboratories print values with a comma and ranges with a point. `1,02` then makes
 * `1.005-1.030` look like thousands, and a normal result look low.
 */
function mayMixMarks(value: LabValue, range: ReferenceRange): boolean {
  if (value.kind !== "number" || range.kind !== "bounds" || !range.low || !range.high) return false;
  const [number] = value.readings;
  const [low, high] = [range.low.value / 1000, range.high.value / 1000];
  return (
    low >= 1 &&
    !Number.isInteger(number) &&
    number >= low / SAME_ORDER &&
    number <= high * SAME_ORDER &&
    number < range.low.value / SAME_ORDER
  );
}

export function detectRange(input: RangeInput): Interpreted {
  const { value: printed, range: text, sex, age, unit } = input;
  const shownMark = input.decimalMark ?? inferDecimalMark([printed, text]);
  const decimalMark = shownMark ?? decimalMarkOfLocale(input.language);
  const patient = { age, unit, sex: sex === "male" || sex === "female" ? sex : null };
  const byMark = readRange(text ?? "", { ...patient, decimalMark });
  const byRow = settleValue(printed ?? "", { decimalMark: shownMark, range: text });
  const value = isAmbiguous(byRow) ? readValue(printed ?? "", { decimalMark }) : byRow;
  // Without the mark, such a range is unknown and says why.
  const range = mayMixMarks(value, byMark) ? readRange(text ?? "", patient) : byMark;

  const place = interpret(value, range);
  const obstacle = whyNotComparable(range, input) ?? whyNotNormal(place, text ?? "");
  const interpretation = obstacle ? "unknown" : place;
  const { low, high } = range.kind === "bounds" ? range : { low: null, high: null };
  return {
    low: low?.value ?? null,
    high: high?.value ?? null,
    lowInclusive: low?.inclusive ?? null,
    highInclusive: high?.inclusive ?? null,
    interpretation,
    ...(interpretation === "unknown" && {
      reason:
        obstacle ??
        `"${printed}" may lie on either side of a bound, or is of another kind than the range`,
    }),
  };
}
