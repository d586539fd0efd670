import { isRecord, isSameJson } from "../../core/canonical-json.ts";
import type { Reading, Ruling } from "../../core/ruling.ts";
import { isError } from "../../core/verdict.ts";
import type { DuelDocument, Pair, Question } from "./find-differences.ts";
import type { Referee } from "./referee.ts";

/** What a ruling says of one question of this duel. */
export interface Finding {
  /** Neither, where the print cannot be read. */
  readonly isRight: Pair<boolean>;
  /** The row as it is printed, or null if it is not. Undefined where that is not known. */
  readonly truth: Reading | null | undefined;
  readonly ruling: Ruling;
}

function truthOf({ options, right, truth }: Ruling): Finding["truth"] {
  const readings = right.map((index) => options[index]);
  // That a row may as well be absent says nothing of what is printed.
  if (readings.length > 1 && readings.includes(null)) return undefined;
  return right.length > 0 ? readings[0] : truth;
}

function rowsAsked({ sides }: DuelDocument, { indexes }: Question): unknown[] {
  return indexes.map((index, side) => sides[side]?.rows[index ?? -1]);
}

/** A truth is not held to a field that it lacks, so rows are compared both ways. */
function means(referee: Referee, row: unknown, reading: Finding["truth"], input: unknown): boolean {
  if (row === undefined || reading === undefined || reading === null) return false;
  if (referee.judge([row], [reading], input).some(isError)) return false;
  return (
    !referee.hasRows || !referee.judge([reading], [referee.readingOf(row)], input).some(isError)
  );
}

/** As in a cumulative report, where a like reading may be of another date's row. */
function hasNamesake({ sides }: DuelDocument, row: unknown): boolean {
  const isNamesake = (other: unknown): boolean =>
    isRecord(row) && isRecord(other) && other.name === row.name;
  return sides.some(({ rows }) => rows.filter(isNamesake).length > 1);
}

/** Whoever chooses between two readings looks at where they differ, and vouches for no more. */
function wasInDispute(referee: Referee, { options, truth }: Ruling, field: string): boolean {
  if (options.includes(null)) return true;
  const readings = [...options, truth].filter(isRecord);
  return readings.some((one) =>
    readings.some(
      (other) =>
        !isSameJson(one[field], other[field]) &&
        !referee.judge([one], [other], undefined).some(({ fields }) => fields[field]?.agrees),
    ),
  );
}

/** What a ruling on other readings of the same row settles, which may be nothing. */
function infer(
  referee: Referee,
  document: DuelDocument,
  question: Question,
  ruling: Ruling,
): Finding | undefined {
  const rows = rowsAsked(document, question);
  const given = rows.filter((row) => row !== undefined);
  const isAmbiguous = referee.hasRows && given.some((row) => hasNamesake(document, row));
  const fits = (row: unknown, reading: Finding["truth"]): boolean =>
    isAmbiguous
      ? isSameJson(referee.readingOf(row), reading)
      : means(referee, row, reading, document.input);
  const isKnown = (row: unknown): boolean =>
    [...ruling.options, ruling.truth].some((reading) => fits(row, reading));
  if (ruling.copy !== question.copy) return undefined;
  if (referee.hasRows) {
    if (!given.some(isKnown)) return undefined;
    if (!question.fields.every((field) => wasInDispute(referee, ruling, field))) return undefined;
  }
  const truth = truthOf(ruling);
  const rightOnes = truth ? [truth, ...ruling.right.map((index) => ruling.options[index])] : [];
  const [isARight = false, isBRight = false] = rows.map((row) =>
    row === undefined ? truth === null : rightOnes.some((reading) => fits(row, reading)),
  );
  // Without a printed row to hold them to, only the readings that were seen are settled.
  const isSettled = (truth && !isAmbiguous) || given.every(isKnown);
  // Two readings that differ and both fit differ in something that nobody was asked about.
  const isUnasked = isARight && isBRight && ruling.right.length < 2;
  // That a reading is wrong does not say that the other side lacks a row.
  const isLackOpen =
    referee.hasRows &&
    given.length === 1 &&
    !(isARight || isBRight || ruling.unreadable) &&
    (isAmbiguous || !(truth || ruling.options.includes(null)));
  if (!isSettled || isUnasked || isLackOpen) return undefined;
  return { isRight: [isARight, isBRight], truth, ruling };
}

/** A row that only one side has may be a misreading of one that the other has too. It is then spare. */
function creditHeldRow(
  referee: Referee,
  { sides, input }: DuelDocument,
  { indexes }: Question,
  finding: Finding,
): Finding {
  const lacking = indexes.indexOf(undefined);
  if (finding.isRight.includes(true)) return finding;
  const isHeld = sides[lacking]?.rows.some((row) => means(referee, row, finding.truth, input));
  return isHeld ? { ...finding, isRight: [lacking === 0, lacking === 1], truth: null } : finding;
}

/** `rulings` are the document's, the newest first, which stands. */
export function findRuling(
  referee: Referee,
  document: DuelDocument,
  question: Question,
  rulings: readonly Ruling[],
): Finding | undefined {
  const own = rulings.find((ruling) => ruling.question === question.id);
  if (own) {
    const [ofA, ofB] = question.optionOf;
    const isRight = [own.right.includes(ofA), own.right.includes(ofB)] as const;
    const finding = { isRight, truth: truthOf(own), ruling: own };
    return creditHeldRow(referee, document, question, finding);
  }
  // A ruling on another question of this duel is about another row, however like this one.
  const others = rulings.filter((one) => !document.questions.some(({ id }) => id === one.question));
  for (const [index, ruling] of others.entries()) {
    if (others.findIndex(({ question }) => question === ruling.question) < index) continue;
    const finding = infer(referee, document, question, ruling);
    if (finding) return creditHeldRow(referee, document, question, finding);
  }
  return undefined;
}
