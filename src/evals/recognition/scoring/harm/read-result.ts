import { type Interpretation, interpret } from "../../../../lab/interpret.ts";
import { readFinding } from "../../../../lab/read-finding.ts";
import type { NumberOptions } from "../../../../lab/read-number.ts";
import { readRange, readRangeParts } from "../../../../lab/read-range.ts";
import { unitReadings } from "../../../../lab/read-unit.ts";
import { type LabValue, readValue } from "../../../../lab/read-value.ts";
import type { ResultRow, RowField } from "../../../../lab/result-row.ts";
import { isAmbiguous, settleByMagnitude, settleValue } from "../../../../lab/settle-value.ts";
import { usualBounds, usualPlace } from "../../../../lab/usual-range.ts";
import type { NumberContext } from "../field-rules.ts";
import { mayBeGrouped } from "../number-context.ts";

/** Empty where the label says that the print is unclear. */
export function scoredText(row: ResultRow, field: Exclude<RowField, "page">): string {
  return row.unscored?.includes(field) ? "" : (row[field]?.trim() ?? "");
}

/** Where the document leaves `250,000` open, what is usual for platelets in that unit settles it. */
export function numbersOf(row: ResultRow, context: NumberContext): NumberOptions {
  const numbers = context(row.value, row.range);
  if (numbers.decimalMark || !row.value || !mayBeGrouped(row.value)) return numbers;
  const value = settleValue(row.value, { range: row.range });
  if (value.kind !== "number" || !isAmbiguous(value)) return numbers;
  const bounds = usualBounds(row).flatMap(({ low = 0, high = 0 }) => [low, high]);
  const settled = settleByMagnitude(value, bounds);
  if (settled.kind !== "number" || isAmbiguous(settled)) return numbers;
  const isDecimal = settled.readings[0] === value.readings[0];
  return { decimalMark: isDecimal === row.value.includes(",") ? "," : "." };
}

function splitOffUnit(text: string): { value: string; unit: string } | undefined {
  const [, value, unit = ""] = /^([^\p{L}%]{0,40}\d) ?([\p{L}%].*)$/u.exec(text) ?? [];
  return value && unitReadings(unit).length > 0 ? { value, unit } : undefined;
}

/** A pipeline may write the unit beside the value, and it is no less read there. */
export function withUnitOfValue(row: ResultRow): ResultRow {
  if (row.unit || !row.value || readValue(row.value).kind !== "text") return row;
  return { ...row, unit: splitOffUnit(row.value.trim())?.unit };
}

/** The number is still there when its unit or a second flag has been written beside it. */
export function readResult(text: string, range: string, numbers: NumberOptions): LabValue {
  const context = { decimalMark: numbers.decimalMark, range };
  const value = settleValue(text, context);
  if (value.kind !== "text") return value;
  const [, flagged] = /^(.{1,40}[^*!])[*!]+$/.exec(text) ?? [];
  if (flagged) return readResult(flagged, range, numbers);
  const number = splitOffUnit(text)?.value;
  return number ? settleValue(number, context) : value;
}

/** Of several intervals, as for men and women, all must agree. */
export function placeIn(
  value: LabValue,
  range: string,
  unit: ResultRow["unit"],
  { decimalMark }: NumberOptions,
): Interpretation {
  if (range === "") return "unknown";
  const place = interpret(value, readRange(range, { decimalMark, unit }));
  if (place !== "unknown") return place;
  const parts = readRangeParts(range, { decimalMark }) ?? [];
  if (parts.length < 2 || parts.some(({ band }) => band === "risk")) return place;
  const [first = place, ...others] = parts.map(({ bounds }) =>
    interpret(value, { kind: "bounds", ...bounds }),
  );
  return others.every((other) => other === first) ? first : place;
}

const NORMAL_FLAG = /^(n|norm\p{L}*|норма|ok|none|neg\p{L}*)?\.?$/iu;
/** An asterisk or a dash may be a footnote or a filler, so these alone overrule the range. */
const CLEAR_FLAG = /^(hh?|ll?|a|high|low|abnormal|critical|hoch|niedrig|[↑↓▲▼]+)$/i;
const FLAG_IN_VALUE = /\d ?[([]?(hh?|ll?|high|low|[↑↓▲▼]+)[)\]]?$/i;

const ABNORMAL_CATEGORIES = ["abnormal", "high", "low", "resistant"];
/** Its "positive" is a blood group. */
const RH_TYPE = /^(rh|rhesus|резус)([- (]*(d|type|typ|fa[ck]t(o|eu)r|фактор)\)?)*$/iu;

/** Out of range or positive: by its range, its flag, its finding or what is usual for the test. */
export function isAbnormal(row: ResultRow, numbers: NumberOptions): boolean {
  const [text, range] = [scoredText(row, "value"), scoredText(row, "range")];
  const flag = scoredText(row, "flag");
  if (CLEAR_FLAG.test(flag) || FLAG_IN_VALUE.test(text)) return true;
  const value = readResult(text, range, numbers);
  const place = placeIn(value, range, row.unit, numbers);
  if (place !== "unknown") return place !== "normal";
  if (!NORMAL_FLAG.test(flag)) return true;
  if (range === "" && flag === "" && ["low", "high"].includes(usualPlace(value, row))) return true;
  const { presence, category } = readFinding(text);
  if (category[0]) return ABNORMAL_CATEGORIES.includes(category[0]);
  if (RH_TYPE.test(row.name)) return false;
  const [expected] = readFinding(range).presence;
  if (presence[0] === "present") return expected !== "present";
  return expected === "absent" && (presence[0] === "trace" || presence[0] === "borderline");
}
