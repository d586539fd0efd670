import { InputError } from "../core/input-error.ts";
import { countPerPass, documentsOf, pairedDifferences } from "../report/document-scores.ts";
import { duelAdvice } from "../report/duel-advice.ts";
import { directionOf, type EvalDescription } from "../report/eval-description.ts";
import { type HeldOutCases, heldOutIn, openPart } from "../report/held-out.ts";
import { onSharedCases } from "../report/leaderboard.ts";
import { labelRuns } from "../report/run-labels.ts";
import {
  latencyOf,
  type RepeatSpread,
  repeatSpread,
  spendingOf,
  type Totals,
} from "../report/run-totals.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { casesToSettle } from "../stats/cases-to-settle.ts";
import { type PairedDifference, pairedDifference, SIGNIFICANCE } from "../stats/paired-test.ts";
import { mean } from "../stats/summary.ts";
import { brokenRows, type RowChange } from "./row-changes.ts";

export interface ComparedRun {
  readonly id: string;
  readonly label: string;
  readonly models: readonly string[];
  /** On the shared cases. */
  readonly mean: number;
  readonly ownCases: number;
  readonly failed: number;
  readonly suspectPairs: number;
  readonly criticalErrors: number;
  readonly spread: RepeatSpread | null;
  readonly cost: Totals["cost"];
  readonly latencyMs: Totals["latencyMs"];
}

/** `difference` is B's score less A's, and the verdict is about B. */
export interface Comparison extends PairedDifference {
  readonly verdict: "better" | "worse" | "unclear";
  readonly score: string;
  readonly sharedCases: number;
  /** How many cases in all would settle an unclear gap, up to 100,000. Null if it is clear, or zero. */
  readonly casesToSettle: number | null;
  /** They count in the difference. While they are closed, the lists below leave them out. */
  readonly heldOut: HeldOutCases | null;
  readonly a: ComparedRun;
  readonly b: ComparedRun;
  /** The largest change first. */
  readonly documents: ReturnType<typeof pairedDifferences>;
  readonly fixed: readonly RowChange[];
  readonly broken: readonly RowChange[];
}

export interface CompareOptions {
  /** Defaults to the primary score. */
  readonly score?: string | undefined;
  readonly seed?: number | undefined;
}

export function requireScore(
  definition: Pick<EvalDescription, "evalId" | "scores">,
  score: string,
): string {
  if (Object.hasOwn(definition.scores, score)) return score;
  const known = Object.keys(definition.scores).join(", ");
  throw new InputError(
    `The eval "${definition.evalId}" has no score "${score}". Choose from ${known}.`,
  );
}

/** What a difference in a score says of the later side. */
export function verdictOf(
  definition: Pick<EvalDescription, "scores">,
  score: string,
  { difference, p }: Pick<PairedDifference, "difference" | "p">,
): Comparison["verdict"] {
  if (p > SIGNIFICANCE) return "unclear";
  return directionOf(definition, score) * difference > 0 ? "better" : "worse";
}

export function compareRuns(
  definition: Omit<EvalDescription, "comparators">,
  first: ScoredRun,
  second: ScoredRun,
  options: CompareOptions = {},
): Comparison {
  const score = requireScore(definition, options.score ?? definition.primaryScore);
  const { runs, shared } = onSharedCases([first, second]);
  const [a = first, b = second] = runs;
  const [before, after] = [documentsOf(a.cases), documentsOf(b.cases)];
  const documents = shared > 0 ? pairedDifferences(before, after, score) : [];
  if (documents.length === 0) {
    throw new InputError(
      `The runs ${first.run.id} and ${second.run.id} share no scored case. ${duelAdvice([first, second])[0] ?? "Run both on the same dataset."}`,
    );
  }
  const differences = documents.map(({ difference }) => difference);
  const test = pairedDifference(differences, options.seed);
  const verdict = verdictOf(definition, score, test);
  const [openBefore, openAfter] = [documentsOf(openPart(a).cases), documentsOf(openPart(b).cases)];
  const labels = labelRuns([first.run, second.run]);
  const side = (whole: ScoredRun, cut: ScoredRun, which: "first" | "second"): ComparedRun => ({
    id: whole.run.id,
    label: labels.get(whole.run.id) ?? whole.run.id,
    models: whole.run.modelsAnswered,
    mean: mean(documents.map((document) => document[which])),
    ownCases: documentsOf(whole.cases).size,
    failed: documentsOf(cut.cases.filter(({ status }) => status !== "ok")).size,
    suspectPairs: countPerPass(cut.cases, "suspectPairs"),
    criticalErrors: countPerPass(cut.cases, "criticalErrors"),
    spread: repeatSpread(cut.cases, score),
    cost: spendingOf(cut.cases),
    latencyMs: latencyOf(cut.cases),
  });
  return {
    ...test,
    verdict,
    score,
    sharedCases: documents.length,
    casesToSettle: verdict === "unclear" ? casesToSettle(differences) : null,
    heldOut: heldOutIn([a, b]),
    a: side(first, a, "first"),
    b: side(second, b, "second"),
    documents: documents
      .filter(({ caseId }) => openBefore.has(caseId))
      .sort((x, y) => Math.abs(y.difference) - Math.abs(x.difference)),
    fixed: brokenRows(openAfter, openBefore),
    broken: brokenRows(openBefore, openAfter),
  };
}
