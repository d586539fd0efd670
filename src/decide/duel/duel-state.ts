import { groupBy } from "../../core/group-by.ts";
import { warnOf, wasSeededBy } from "../../report/run-warnings.ts";
import type { RunSummary } from "../../store/run-format.ts";
import type { Audit } from "./audit.ts";
import type { Differences } from "./describe-differences.ts";
import type { DuelVerdict } from "./duel-verdict.ts";
import type { DuelDocument, Pair } from "./find-differences.ts";
import type { DuelPlan, Evidence, Turn } from "./lineup.ts";
import type { RankedDocument } from "./worth-labelling.ts";

interface NamedRun {
  readonly id: string;
  readonly label: string;
}

export interface DuelState extends DuelVerdict, Differences {
  readonly id: string;
  readonly a: NamedRun;
  readonly b: NamedRun;
  readonly eval: string;
  readonly dataset: string;
  /** Otherwise each case is one answer, which counts as a row. */
  readonly hasRows: boolean;
  /** Null unless one was asked for. */
  readonly audit: Audit | null;
  readonly worthLabelling: readonly RankedDocument[];
  readonly warnings: readonly string[];
}

function isDisputed(document: DuelDocument, evidence: Evidence): boolean {
  const byQuestion = groupBy(evidence.rulingsOn(document), ({ question }) => question);
  return document.questions.some(
    ({ id }) => new Set(byQuestion.get(id)?.map(({ right }) => right.join())).size > 1,
  );
}

/** A label that began as a side's answer keeps the errors that nobody noticed. */
export function auditWarnings(runs: Pair<RunSummary>, audited: readonly DuelDocument[]): string[] {
  return warnOf(
    audited.filter((document) => runs.some((run) => wasSeededBy(run, document))),
    (some) =>
      `A side seeded labels of the audit, which hides errors that both make and flatters both (${some})`,
  );
}

/** Whatever a reader must know before trusting the verdict. */
export function rulingWarnings(
  runs: Pair<RunSummary>,
  turns: readonly Turn[],
  evidence: Evidence,
  { budget, plannedBudget }: DuelPlan,
): string[] {
  const standings = turns.flatMap((turn) => turn.standings);
  const documentsThat = (isLabelled: boolean): DuelDocument[] =>
    standings.filter((one) => one.isLabelled === isLabelled).map(({ document }) => document);
  const isSeededByOne = (document: DuelDocument): boolean =>
    wasSeededBy(runs[0], document) !== wasSeededBy(runs[1], document);
  return [
    ...warnOf(
      documentsThat(true).filter(isSeededByOne),
      (some) => `One side seeded labels that answer questions here, which flatters it (${some})`,
    ),
    ...warnOf(
      documentsThat(false).filter((document) => isDisputed(document, evidence)),
      (some) =>
        `People have ruled differently on a question, and the later ruling stands (${some})`,
    ),
    ...(budget > plannedBudget
      ? [
          `The budget was raised after ruling began. Past the first ${plannedBudget} rulings, a verdict takes much stronger evidence.`,
        ]
      : []),
  ];
}
