import { heightOf, median } from "../../../documents/geometry.ts";
import { type Field, gapAcross, isRangeShaped, joinFields } from "./field.ts";
import { leadingOf } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import type { Candidate, Result } from "./result.ts";
import { type FieldKind, isUnit } from "./shapes.ts";
import { trimName } from "./trim-name.ts";
import { SUSCEPTIBILITY } from "./vocabulary.ts";
import { WEIGHTS, weigh } from "./weights.ts";

/** In font sizes. */
const INDENT = 2.5;
const WIDEST_ROW_GAP = 4;
/** Relative to the print of evident results. */
const SMALL_PRINT = 0.85;

function kindOf({ value }: Candidate): FieldKind {
  return SUSCEPTIBILITY.test(value.head.text) || value.kind === "flag" ? "finding" : value.kind;
}

/** What a candidate's own parts and place say for it. */
function ownEvidence(candidate: Candidate): number {
  const { name, value, unit, range, line, date, placeEvidence } = candidate;
  if (!name || !/\p{L}/u.test(name.text)) return -Infinity;
  const [signs, kind, text] = [signsOf(name.text), kindOf(candidate), value.head.text];
  const [hasUnit, hasRange] = [isUnit(unit?.text ?? ""), !!range && isRangeShaped(range)];
  // "High-sensitivity X" opens like a band of an interpretation table, but is laid out like a result.
  const isWhole = kind === "number" && hasUnit && hasRange;
  const isCode =
    line.cells.some((cell) => cell.kind === "identifier") || /^(\d{7,}|0\d{2,})$/.test(text);
  const signsFor = {
    prior: true,
    plainValue: kind === "number" || kind === "finding",
    bound: kind === "bound",
    // Only counts, as of cells in a field, are reported as intervals.
    interval: kind === "interval" && (/[.,]/.test(text) ? 4 : 1),
    words: kind === "text",
    headerLike:
      kind === "text" &&
      (!/\p{L}/u.test(text) ||
        (line.cells.filter((cell) => cell.kind === "text").length > 2 && !signs.isKnown)),
    unit: kind !== "text" && (hasUnit ? 1 : unit?.kind === "unit" && 0.6),
    dose: /^(m?g|m[lL]|I?U)$/.test(unit?.text ?? ""),
    range: kind !== "text" && (hasRange ? 1 : range?.kind === "finding" && 0.5),
    knownName: signs.isKnown,
    amongRanges:
      kind !== "number" && !date && line.cells.filter(isRangeShaped).length > 2 && !value.unit,
    inSentence: value.isInline,
    runsOn: value.runsOn && !isWhole,
    paperwork:
      (signs.isPaperwork && !(isWhole && !value.lead)) ||
      (kind === "text" && signsOf(text).isPaperwork),
    category: signs.isCategory && !isWhole,
    prose:
      signs.isProse ||
      (value.isInline &&
        signsOf(joinFields(line.fields.filter(({ phrase }) => phrase === value.head.phrase)).text)
          .isProse) ||
      (!!value.lead && !isWhole && /[;:]|[\d%], /.test(value.lead.text)),
    identifier: isCode && !isWhole && !signs.isKnown,
  };
  return placeEvidence + weigh(WEIGHTS.result, signsFor);
}

/** Whether two candidates have their names in one column, and their values or ranges in another. */
function shareColumns(one: Candidate, other: Candidate): boolean {
  const meet = (first?: Field, second?: Field): boolean =>
    !!first && !!second && gapAcross(first, second) < heightOf(first);
  if (!one.name || !other.name || one.line === other.line) return false;
  const offsets = [one.name.left - other.name.left, one.name.right - other.name.right];
  const areRunning = one.value.lead && other.value.lead;
  const isUnder =
    areRunning || meet(one.value.head, other.value.head) || meet(one.range, other.range);
  return !!isUnder && offsets.some((offset) => Math.abs(offset) < INDENT * one.line.size);
}

const areClose = (one: Candidate, other: Candidate): boolean =>
  leadingOf(one.line, other.line) < WIDEST_ROW_GAP && shareColumns(one, other);

/** Weighs the candidates of one reading. Evident results vouch for their neighbours, and those for theirs. */
export function judge(found: readonly Candidate[]): Result[] {
  const own = found
    .map(trimName)
    .map((candidate) => ({ ...candidate, evidence: ownEvidence(candidate) }));
  const evident = own.filter(({ evidence, value }) => evidence > 0 && value.kind !== "text");
  const isTable = evident.filter(({ value }) => value.isInline).length < evident.length / 2;
  const usualSize = median(evident.map(({ line }) => line.size));
  const results = own.map((result) => {
    const isPlain = kindOf(result) === "number" || kindOf(result) === "finding";
    const support = weigh(WEIGHTS.result, {
      inResultsColumn: evident.some((other) => (isPlain ? shareColumns : areClose)(result, other)),
      inRegularColumn:
        isPlain &&
        own.filter((other) => kindOf(other) === kindOf(result) && areClose(result, other)).length >
          1,
      sentenceInTable: isTable && result.value.isInline,
      smallPrint: result.line.size < SMALL_PRINT * usualSize,
    });
    return { ...result, evidence: result.evidence + support, isVouchedFor: false };
  });
  for (const ordered of [results, results.toReversed()]) {
    const accepted: Result[] = [];
    for (const result of ordered) {
      if (
        !result.isVouchedFor &&
        accepted.slice(-8).some((other) => other.line === result.line || areClose(result, other))
      ) {
        result.evidence += WEIGHTS.result.besideResult;
        result.isVouchedFor = true;
      }
      if (result.evidence > 0) accepted.push(result);
    }
  }
  return results;
}
