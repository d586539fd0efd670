import { gapAcross, heightOf, median } from "../../../documents/geometry.ts";
import { type Field, isNumber, isRange, isText, joinFields, ofKind } from "./field.ts";
import { leadingOf } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import type { Result } from "./result.ts";
import { isUnit } from "./shapes.ts";
import { trimName } from "./trim-name.ts";
import { SUSCEPTIBILITY } from "./vocabulary.ts";
import { WEIGHTS, weigh } from "./weights.ts";

/** In font sizes. */
const [INDENT, WIDEST_ROW_GAP] = [2.5, 4];
/** Relative to the print of evident results. */
const SMALL_PRINT = 0.85;

const hasPlainValue = ({ value }: Result): boolean =>
  ofKind("number", "finding", "flag")(value) || SUSCEPTIBILITY.test(value.head.text);

/** What a result's own parts say for it. */
function ownEvidence(result: Result): number {
  const { name, value, unit, range, line, date } = result;
  if (!name || !/\p{L}/u.test(name.text)) return -Infinity;
  const [signs, { text, phrase }] = [signsOf(name.text), value.head];
  const [hasUnit, isWords] = [isUnit(unit?.text ?? ""), isText(value) && !hasPlainValue(result)];
  // "High-sensitivity X" opens like a band of an interpretation table, but is laid out like a result.
  const isWhole = isNumber(value) && hasUnit && isRange(range);
  const isCode = line.cells.some(ofKind("identifier")) || /^(\d{7,}|0\d{2,})$/.test(text);
  const sentence = joinFields(line.fields.filter((field) => field.phrase === phrase)).text;
  const isListed = !isWhole && /[;:]|[\d%], /.test(value.lead?.text ?? "");
  const isAmongWords =
    line.cells.filter(isText).length > (signs.isKnown ? 3 : 2) && !/^\p{Ll}/u.test(text);
  return weigh(WEIGHTS.result, {
    prior: true,
    plainValue: hasPlainValue(result),
    finding: value.kind === "finding" || /^1[:/]\d+[0468]$/.test(text),
    bound: value.kind === "bound",
    labelled: !!value.label && !signsOf(value.label.text).isResultLabel,
    // Only counts, as of cells in a field, are reported as intervals.
    interval: value.kind === "interval" && (/[.,]/.test(text) ? 4 : 1),
    headerLike: isWords && (isAmongWords || !/\p{L}/u.test(text)),
    unit: !isWords && value.kind !== "finding" && (hasUnit ? 1 : unit?.kind === "unit" && 0.6),
    dose: /^(m?g|m[lL]|I?U)$/.test(unit?.text ?? ""),
    range: !isWords && (isRange(range) ? 1 : range?.kind === "finding" && 0.5),
    knownName: signs.isKnown,
    amongRanges: !isNumber(value) && !date && !value.unit && line.cells.filter(isRange).length > 2,
    inSentence: value.isInline,
    runsOn: value.runsOn && !isWhole,
    paperwork: signs.isPaperwork ? !isWhole || !!value.lead : isWords && signsOf(text).isPaperwork,
    category: signs.isCategory && !isWhole,
    prose: signs.isProse || isListed || (value.isInline && signsOf(sentence).isProse),
    identifier: isCode && !isWhole && !signs.isKnown,
  });
}

/** Whether two results have their names in one column, and their values or ranges in another. */
function shareColumns({ name, value, range, line }: Result, other: Result): boolean {
  if (!name || !other.name || line === other.line) return false;
  const meet = (one?: Field, two?: Field): boolean =>
    !!one && !!two && gapAcross(one, two) < heightOf(one);
  const offsets = [name.left - other.name.left, name.right - other.name.right];
  const isUnder = meet(value.head, other.value.head) || meet(range, other.range);
  const areRunning = !!value.lead && !!other.value.lead;
  return (isUnder || areRunning) && offsets.some((offset) => Math.abs(offset) < INDENT * line.size);
}

const areClose = (one: Result, other: Result): boolean =>
  leadingOf(one.line, other.line) < WIDEST_ROW_GAP && shareColumns(one, other);

/** Weighs the results of one reading. Evident ones vouch for their neighbours, and those for theirs. */
export function judge(found: readonly Result[]): Result[] {
  const own = found
    .map(trimName)
    .map((one) => ({ ...one, evidence: one.evidence + ownEvidence(one) }));
  const evident = own.filter(({ evidence, value }) => evidence > 0 && !isText(value));
  const isTable = evident.filter(({ value }) => value.isInline).length < evident.length / 2;
  const usualSize = median(evident.map(({ line }) => line.size));
  const plain = own.filter(hasPlainValue);
  for (const result of own) {
    const isPlain = hasPlainValue(result);
    result.evidence += weigh(WEIGHTS.result, {
      inResultsColumn: evident.some((other) => (isPlain ? shareColumns : areClose)(result, other)),
      inRegularColumn: isPlain && plain.filter((other) => areClose(result, other)).length > 1,
      sentenceInTable: isTable && result.value.isInline,
      smallPrint: result.line.size < SMALL_PRINT * usualSize,
    });
  }
  const unvouched = new Set(own);
  for (const result of [...own, ...own.toReversed()]) {
    const isBeside = (other: Result) => other.line === result.line || areClose(result, other);
    const vouches = (other: Result) => other !== result && other.evidence > 0 && isBeside(other);
    if (own.some(vouches) && unvouched.delete(result))
      result.evidence += WEIGHTS.result.besideResult;
  }
  return own;
}
