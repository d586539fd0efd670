import type { Interpretation } from "../../../../lab/interpret.ts";
import {
  areOpposites,
  areUnrelatedWords,
  type Finding,
  findingsConflict,
  isFinding,
  isMisreadFinding,
  readFinding,
} from "../../../../lab/read-finding.ts";
import type { NumberOptions } from "../../../../lab/read-number.ts";
import { readRange } from "../../../../lab/read-range.ts";
import type { LabValue } from "../../../../lab/read-value.ts";
import type { ResultRow } from "../../../../lab/result-row.ts";
import { sameRange } from "../../../../lab/same-meaning.ts";
import { usualPlace } from "../../../../lab/usual-range.ts";
import { type NumberContext, sameBounds } from "../field-rules.ts";
import type { CriticalKind } from "./critical-kinds.ts";
import {
  isAbnormal,
  numbersOf,
  placeIn,
  readResult,
  scoredText,
  withUnitOfValue,
} from "./read-result.ts";
import { haveOtherUnits, isConverted } from "./unit-change.ts";

/** A pipeline may write a decimal point where the document has a comma, so each has its own. */
export interface Notations {
  readonly truth: NumberContext;
  readonly predicted: NumberContext;
}

export interface ResultHarm {
  readonly kinds: readonly CriticalKind[];
  /** The value means what the true one does, in whatever spelling or unit. */
  readonly isSameResult: boolean;
}

/** One side of a pair, read. */
interface Side {
  readonly row: ResultRow;
  readonly text: string;
  readonly range: string;
  readonly value: LabValue;
  readonly numbers: NumberOptions;
}

function sizesOf(value: LabValue): readonly number[] {
  if (value.kind === "titre") return [value.denominator];
  return value.kind === "number" ? value.readings : [];
}

function comparatorOf(value: LabValue): string | null | undefined {
  return "comparator" in value ? value.comparator : undefined;
}

function squeezed(text: string): string {
  return text.replace(/\s/g, "").replaceAll(",", ".").toLowerCase();
}

function meanTheSame({ value: one, text }: Side, { value: other, text: otherText }: Side): boolean {
  if (text === otherText) return true;
  if (one.kind === "text" || other.kind === "text") return squeezed(text) === squeezed(otherText);
  if (one.kind !== "number" || other.kind !== "number")
    return JSON.stringify(one) === JSON.stringify(other);
  return (
    one.comparator === other.comparator &&
    one.readings.some((size) => other.readings.includes(size))
  );
}

function isPowerOfTenApart(first: number, second: number): boolean {
  const exponent = Math.log10(first / second);
  return Math.round(exponent) !== 0 && Math.abs(exponent - Math.round(exponent)) < 1e-9;
}

function placeOf(value: LabValue, { range, row, numbers }: Side): Interpretation {
  return placeIn(value, range, row.unit, numbers);
}

function liesElsewhere(first: Interpretation, second: Interpretation): boolean {
  return first !== second && first !== "unknown" && second !== "unknown";
}

/** A number is a finding too: `0`, `<5` and whatever is under a cut-off are negative. */
function findingOf({ text, value }: Side, truth: Side): Finding {
  const [size] = sizesOf(value);
  if (size === undefined) return readFinding(text);
  const range = readRange(truth.range, truth.numbers);
  const isCutOff = range.kind === "titre" || (range.kind === "bounds" && !range.low?.value);
  const isAbsent =
    size === 0 ||
    comparatorOf(value)?.startsWith("<") ||
    (isCutOff && placeOf(value, truth) === "normal");
  return {
    presence: isAbsent ? ["absent"] : ["present", "trace", "borderline"],
    grade: [],
    category: [],
  };
}

function saysNothing({ value, text }: Side): boolean {
  if (value.kind !== "text" && value.kind !== "qualitative") return false;
  const finding = readFinding(text);
  return !isFinding(finding) || finding.presence[0] === "no-result";
}

/** Where the words' meaning is not known, their shape may still show another finding. */
function isOtherWording(expected: Side, actual: Side): boolean {
  const known = [expected, actual].filter(({ text }) => isFinding(readFinding(text))).length;
  if (known < 2 && areOpposites(expected.text, actual.text)) return true;
  return known === 0 && areUnrelatedWords(expected.text, actual.text);
}

function harmOfWords(expected: Side, actual: Side): CriticalKind[] {
  if (isOtherWording(expected, actual)) return ["other-finding"];
  const isLost = saysNothing(actual) || (sizesOf(expected.value).length > 0 && actual.text === "-");
  if (isLost) {
    // Of two texts that cannot be read, the second may be the first with a letter misread.
    const isRetold =
      (saysNothing(expected) && expected.text !== "" && actual.text !== "") ||
      isMisreadFinding(expected.text, actual.text);
    return !isRetold && isAbnormal(expected.row, expected.numbers) ? ["missed-abnormal"] : [];
  }
  if (findingsConflict(findingOf(expected, expected), findingOf(actual, expected)))
    return ["other-finding"];
  if (!saysNothing(expected) || isAbnormal(expected.row, expected.numbers)) return [];
  const isOnlyReadable = actual.text !== "" && expected.text.includes(actual.text);
  return !isOnlyReadable && isAbnormal(actual.row, actual.numbers) ? ["invented-abnormal"] : [];
}

function harmOfValue(expected: Side, actual: Side): CriticalKind[] {
  const [one, other] = [expected.value, actual.value];
  if ([one.kind, other.kind].some((kind) => kind === "text" || kind === "qualitative"))
    return harmOfWords(expected, actual);
  const kinds: CriticalKind[] = [];
  const placeOfValue = (value: LabValue): Interpretation =>
    expected.range === "" ? usualPlace(value, expected.row) : placeOf(value, expected);
  if (liesElsewhere(placeOfValue(one), placeOfValue(other))) kinds.push("crosses-range");
  if (sizesOf(one).some((size) => sizesOf(other).some((read) => isPowerOfTenApart(size, read))))
    kinds.push("power-of-ten");
  const comparators = [comparatorOf(one), comparatorOf(other)];
  if (comparators[0] !== comparators[1] && !comparators.includes(undefined))
    kinds.push("comparator");
  return kinds;
}

function isRespeltRange({ range, row, numbers }: Side, actual: Side): boolean {
  if (squeezed(range) === squeezed(actual.range)) return true;
  return (row.rangeFromBounds ? sameBounds : sameRange)(range, actual.range, numbers);
}

/** The harm in a predicted value, unit and range, whichever comparator scores them. */
export function resultHarm(truth: ResultRow, answer: ResultRow, notations: Notations): ResultHarm {
  const predicted = withUnitOfValue(answer);
  const [text, range] = [truth.value?.trim() ?? "", scoredText(truth, "range")];
  const numbers = numbersOf(truth, notations.truth);
  const expected = { row: truth, text, range, numbers, value: readResult(text, range, numbers) };
  const [ownText, ownRange] = [predicted.value?.trim() ?? "", predicted.range?.trim() ?? ""];
  const ownNumbers = numbersOf(predicted, notations.predicted);
  const actual = {
    row: predicted,
    text: ownText,
    range: ownRange,
    numbers: ownNumbers,
    value: ownText === text ? expected.value : readResult(ownText, ownRange || range, ownNumbers),
  };

  const kinds: CriticalKind[] = [];
  const isMeasured = expected.value.kind !== "qualitative" && ownText !== "";
  const hasOtherUnit = isMeasured && haveOtherUnits(truth, predicted);
  const isRestated = hasOtherUnit && isConverted(truth, predicted, expected.value, actual.value);
  const isUnclear = truth.unscored?.includes("value") === true;
  const isSameResult = isRestated || isUnclear || meanTheSame(expected, actual);
  if (!isSameResult) kinds.push(...harmOfValue(expected, actual));
  if (hasOtherUnit && !isRestated) kinds.push("other-unit");

  const mayMislead = isRestated || (ownRange !== range && !isRespeltRange(expected, actual));
  if (mayMislead && !isUnclear && !kinds.includes("crosses-range")) {
    // A range that was copied as printed may name its own unit, which the value has left.
    const isInOwnUnit = isRestated && ownRange === range && /\p{L}\//u.test(range);
    const place = isInOwnUnit ? "unknown" : placeOf(actual.value, actual);
    if (liesElsewhere(placeOf(expected.value, expected), place)) kinds.push("misleading-range");
  }
  return { kinds, isSameResult };
}
