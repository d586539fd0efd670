import { measureUnit, withPlainUnits } from "./measure-unit.ts";
import { readRangeParts } from "./read-range.ts";
import { readUnit } from "./read-unit.ts";
import { readValue } from "./read-value.ts";
import { compact, RANGE_MEANINGS } from "./same-meaning.ts";
import { plainSpelling } from "./same-unit.ts";

// Texts that may mean the same, in whatever context, share a key. With these, a long list is
// searched for a text's equals without comparing it with every other.

/** No decimal mark or grouping changes them. */
function tellingDigits(text: string): string {
  return text.replace(/[^1-9]/g, "");
}

export function valueKey(text: string): string {
  const value = readValue(text);
  if (value.kind === "qualitative") return value.meaning;
  if (value.kind === "number") return tellingDigits(String(value.readings[0]));
  if (value.kind === "titre") return String(value.denominator);
  // Whether "1,000-2,000" is an interval or text depends on the document.
  return /\d/.test(text) ? tellingDigits(text) : compact(text);
}

export function unitKeys(text: string): string[] {
  const ucum = readUnit(text);
  const size = ucum === undefined ? [] : [measureUnit(withPlainUnits(ucum)).factor.toPrecision(6)];
  return [plainSpelling(text), ...size];
}

export function rangeKeys(text: string): string[] {
  return (["unknown", ".", ","] as const).flatMap((mark) => {
    const { bare, parts } = RANGE_MEANINGS[mark](text);
    const [only, ...others] =
      readRangeParts(text, mark === "unknown" ? {} : { decimalMark: mark }) ?? [];
    return [
      bare,
      ...(parts.length > 0 ? [parts.map(({ meaning }) => meaning).join()] : []),
      ...(only && others.length === 0
        ? [`${only.bounds.low?.value}:${only.bounds.high?.value}`]
        : []),
    ];
  });
}
