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

/** What a ruling on other readings of the same row settles, which may be nothing. */
function infer(
  referee: Referee,
  { sides, input }: DuelDocument,
  { indexes, copy }: Question,
  ruling: Ruling,
): Finding | undefined {
  const rows = indexes.map((index, side) =>
    index === undefined ? undefined : sides[side]?.rows[index],
  );
  const means = (row: unknown, reading: Reading | null | undefined): boolean =>
    row !== undefined &&
    reading !== undefined &&
    reading !== null &&
    !referee.judge([row], [reading], input).some(isError);
  const isKnown = (row: unknown): boolean =>
    [...ruling.options, ruling.truth].some((reading) => means(row, reading));
  if (ruling.copy !== copy || (referee.hasRows && !rows.some(isKnown))) return undefined;
  const truth = truthOf(ruling);
  const rightOnes = truth ? [truth, ...ruling.right.map((index) => ruling.options[index])] : [];
  const [isARight = false, isBRight = false] = rows.map((row) =>
    row === undefined ? truth === null : rightOnes.some((reading) => means(row, reading)),
  );
  // Without a printed row to hold them to, only the readings that were seen are settled.
  const isSettled = truth || rows.every((row) => row === undefined || isKnown(row));
  // Two readings that differ and both fit differ in something that nobody was asked about.
  const isUnasked = isARight && isBRight && ruling.right.length < 2;
  return isSettled && !isUnasked ? { isRight: [isARight, isBRight], truth, ruling } : undefined;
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
    return { isRight, truth: truthOf(own), ruling: own };
  }
  // A ruling on another question of this duel is about another row, however like this one.
  const others = rulings.filter((one) => !document.questions.some(({ id }) => id === one.question));
  for (const [index, ruling] of others.entries()) {
    if (others.findIndex(({ question }) => question === ruling.question) < index) continue;
    const finding = infer(referee, document, question, ruling);
    if (finding) return finding;
  }
  return undefined;
}
