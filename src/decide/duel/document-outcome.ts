import { isError, type Verdict } from "../../core/verdict.ts";
import { type DuelDocument, hasFailure, type Pair } from "./find-differences.ts";
import type { Finding } from "./find-ruling.ts";
import type { Referee } from "./referee.ts";

/** Counts of rows, for A and for B. */
export interface Outcome {
  /** Among the rows on which they differ. */
  readonly wrong: Pair<number>;
  readonly critical: Pair<number>;
}

function forBoth(countOf: (side: 0 | 1) => number): Pair<number> {
  return [countOf(0), countOf(1)];
}

function countCritical(verdicts: readonly Verdict[]): number {
  return verdicts.filter(({ critical }) => critical).length;
}

function agreedRows({ sides: [a], questions }: DuelDocument): unknown[] {
  return a.rows.filter((_, index) => !questions.some(({ indexes }) => indexes[0] === index));
}

/** `findings` has one for each question. */
export function outcomeOfRulings(
  referee: Referee,
  document: DuelDocument,
  findings: readonly Finding[],
): Outcome {
  const { sides, questions, input } = document;
  // A failure has no right row, not even where the other side made one up.
  const isWrong = ({ isRight, ruling }: Finding, side: 0 | 1): boolean =>
    !ruling.unreadable && !(isRight[side] && sides[side].status === "ok");
  const truth = [
    ...agreedRows(document).map(referee.readingOf),
    ...findings.flatMap((finding) => (finding.truth ? [finding.truth] : [])),
  ];
  // Harm is judged among the document's other rows. A row of which the truth is not known does none.
  function criticalOf(side: 0 | 1): number {
    const rows = [...sides[side].rows];
    const unknown = new Set<number>();
    for (const [place, finding] of findings.entries()) {
      const index = questions[place]?.indexes[side];
      if (index === undefined) continue;
      if (finding.truth === undefined) unknown.add(index);
      else if (finding.isRight[side] && referee.hasRows) rows[index] = finding.truth;
    }
    if (!referee.hasRows && !findings.some((finding) => isWrong(finding, side))) return 0;
    const known = rows.filter((_, index) => !unknown.has(index));
    return countCritical(referee.judge(known, truth, input));
  }
  return {
    wrong: forBoth((side) => findings.filter((finding) => isWrong(finding, side)).length),
    critical: forBoth(criticalOf),
  };
}

export interface LabelledOutcome extends Outcome {
  /** Rows on which the two agree and are wrong, and printed rows that both lack. */
  readonly shared: number;
}

export function outcomeOfLabel(
  referee: Referee,
  document: DuelDocument,
  label: unknown,
): LabelledOutcome {
  const { sides, questions, input } = document;
  const truth = referee.rowsOfLabel(label);
  const [ofA, ofB] = [
    referee.judge(sides[0].rows, truth, input),
    referee.judge(sides[1].rows, truth, input),
  ];
  const verdicts = [ofA, ofB] as const;
  const printedAs = (side: 0 | 1, index: number | undefined): Verdict | undefined =>
    index === undefined
      ? undefined
      : (verdicts[side].find(({ counterpart }) => counterpart === index) ??
        verdicts[side].find(({ actual }) => actual?.index === index));
  function isWrong(side: 0 | 1, indexes: Pair<number | undefined>): boolean {
    const own = printedAs(side, indexes[side]);
    if (own) return isError(own);
    const other = side === 0 ? 1 : 0;
    const printed = printedAs(other, indexes[other])?.expected;
    if (hasFailure(document)) return true;
    // The row that it seems to lack may be among its others, under a name that did not pair.
    return verdicts[side].some(
      ({ expected, outcome }) => outcome === "missed" && expected?.index === printed?.index,
    );
  }
  const asked = new Set(
    questions.flatMap(({ indexes }) => [printedAs(0, indexes[0]), printedAs(1, indexes[1])]),
  );
  const askedTruth = new Set([...asked].map((verdict) => verdict?.expected?.index));
  const renamed = new Set(ofA.map(({ counterpart }) => counterpart));
  const isShared = (verdict: Verdict): boolean =>
    verdict.expected
      ? !askedTruth.has(verdict.expected.index)
      : !asked.has(verdict) && !renamed.has(verdict.actual?.index);
  return {
    wrong: forBoth((side) => questions.filter(({ indexes }) => isWrong(side, indexes)).length),
    critical: forBoth((side) => countCritical(verdicts[side])),
    shared: ofA.filter(isError).filter(isShared).length,
  };
}
