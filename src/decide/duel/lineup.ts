import { groupBy } from "../../core/group-by.ts";
import { createRandom } from "../../core/random.ts";
import type { Ruling } from "../../core/ruling.ts";
import { type Outcome, outcomeOfLabel, outcomeOfRulings } from "./document-outcome.ts";
import { type DuelDocument, hasFailure, type Question } from "./find-differences.ts";
import { type Finding, findRuling } from "./find-ruling.ts";
import type { Referee } from "./referee.ts";

/** What is known of the documents, as it is now. */
export interface Evidence {
  /** The verified label, if there is one. */
  labelOf(document: DuelDocument): unknown;
  /** The newest first. */
  rulingsOn(document: DuelDocument): readonly Ruling[];
}

export interface DuelPlan {
  readonly seed: number;
  /** No document is begun once this many rulings have been asked for. */
  readonly budget: number;
  /** The budget when ruling began. The interval keeps to it, so that changing it buys no verdict. */
  readonly plannedBudget: number;
  /** Rulings from before then are free. */
  readonly openedAt: string;
}

/** A document on which the runs differ, and how far it has been ruled. */
export interface Standing {
  readonly document: DuelDocument;
  readonly isLabelled: boolean;
  /** By question. Empty where a label answers them. */
  readonly findings: readonly (Finding | undefined)[];
  readonly open: readonly Question[];
  /** Undefined while a question is open. */
  outcome(): Outcome | undefined;
}

/** The copies of a document are one draw, and share their questions. */
export interface Turn {
  readonly standings: readonly Standing[];
  /** What it takes of the budget. */
  readonly cost: number;
  readonly isDone: boolean;
}

/** A document's place hangs on its hash alone, so later duels meet the ruled ones first. */
export function inRandomOrder(
  documents: readonly DuelDocument[],
  ...seed: readonly (string | number)[]
): [DuelDocument, ...DuelDocument[]][] {
  return [...groupBy(documents, ({ hash }) => hash)]
    .map(([hash, copies]) => ({ copies, rank: createRandom(...seed, hash).next() }))
    .sort((first, second) => first.rank - second.rank)
    .map(({ copies }) => copies);
}

/** Most documents are never counted, and those that are, more than once. */
function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

function standingOf(referee: Referee, document: DuelDocument, evidence: Evidence): Standing {
  const label = evidence.labelOf(document);
  if (label !== undefined) {
    const outcome = once(() => outcomeOfLabel(referee, document, label));
    return { document, isLabelled: true, findings: [], open: [], outcome };
  }
  const rulings = evidence.rulingsOn(document);
  const findings = document.questions.map((one) => findRuling(referee, document, one, rulings));
  const found = findings.filter((finding) => finding !== undefined);
  const open = document.questions.filter((_, index) => !findings[index]);
  const outcome = once(() =>
    open.length === 0 ? outcomeOfRulings(referee, document, found) : undefined,
  );
  return { document, isLabelled: false, findings, open, outcome };
}

/** A document on which a side failed is ruled on as a whole, for the price of one ruling. */
function costOf(standings: readonly Standing[], { openedAt }: DuelPlan): number {
  const paidFor = standings.flatMap(({ document, findings }) =>
    findings.flatMap((finding, index) => {
      if (finding && finding.ruling.at < openedAt) return [];
      return hasFailure(document) ? document.hash : (document.questions[index]?.id ?? []);
    }),
  );
  return new Set(paidFor).size;
}

/** The documents on which the runs differ, in the order in which they are asked and counted. */
export function lineUp(
  referee: Referee,
  documents: readonly DuelDocument[],
  evidence: Evidence,
  plan: DuelPlan,
): Turn[] {
  const differing = documents.filter(({ questions }) => questions.length > 0);
  return inRandomOrder(differing, plan.seed).map((copies) => {
    const standings = copies.map((document) => standingOf(referee, document, evidence));
    const isDone = standings.every(({ open }) => open.length === 0);
    return { standings, cost: costOf(standings, plan), isDone };
  });
}

/** The last of them is ruled to its end, though that may take a little more. */
export function turnsWithin(turns: readonly Turn[], budget: number): Turn[] {
  let spent = 0;
  const end = turns.findIndex(({ cost }) => {
    const isBeyond = cost > 0 && spent >= budget;
    spent += cost;
    return isBeyond;
  });
  return turns.slice(0, end === -1 ? undefined : end);
}

/**
 * Only those before the first gap are a random sample. Whatever else has been ruled or labelled was
 * chosen by someone, and waits for its turn.
 */
export function countedTurns(turns: readonly Turn[]): Turn[] {
  const gap = turns.findIndex(({ isDone }) => !isDone);
  return turns.slice(0, gap === -1 ? undefined : gap);
}
