import { type Comparator, describeComparator } from "../core/comparator.ts";
import type { Scores } from "../core/eval.ts";
import { groupBy } from "../core/group-by.ts";
import { type Extent, extentOf, mean } from "../stats/summary.ts";
import type { RunSummary } from "../store/run-format.ts";
import { documentsOf } from "./document-scores.ts";
import {
  describeEval,
  directionOf,
  type EvalDescription,
  type ReportedEval,
} from "./eval-description.ts";
import { type HeldOutCases, heldOutIn } from "./held-out.ts";
import type { KinGroup } from "./kinship.ts";
import { buildLeaderboard, type Leaderboard, onSharedCases } from "./leaderboard.ts";
import { labelRuns } from "./run-labels.ts";
import { type Totals, totalsOf } from "./run-totals.ts";
import type { CaseFacts, ScoredCase, ScoredRun } from "./score-case.ts";
import { type SplitScores, splitScores } from "./side-scores.ts";
import { buildSlices, type Slice } from "./slices.ts";
import { hearRuns, type SuspectLabel } from "./suspect-labels.ts";
import { type DocumentRow, rankDocuments, type WeakRow, worstRows } from "./weak-spots.ts";
import { count } from "./wording.ts";

export const WORST_ROWS = 20;

export interface ReportItem
  extends Pick<
    CaseFacts,
    "caseId" | "repeat" | "status" | "error" | "truthChanged" | "cached" | "replayed" | "latencyMs"
  > {
  readonly costUsd: number | null;
  /** Empty while the case has no labels. */
  readonly scores: Scores;
  readonly criticalErrors: number;
  readonly suspectPairs: number;
}

/** A run on all of its own cases. */
export interface RunReport extends RunSummary, Totals {
  readonly label: string;
  readonly warnings: readonly string[];
  readonly items: readonly ReportItem[];
}

export interface SecondOpinion {
  readonly comparator: string;
  /** Run ids, best first. */
  readonly ranking: readonly string[];
  readonly scores: Readonly<Record<string, number>>;
  readonly changesRanking: boolean;
}

export interface Report {
  readonly eval: EvalDescription;
  readonly comparator: Comparator & { readonly label: string };
  readonly runs: readonly RunReport[];
  /** This and the slices are on the cases that the runs share. */
  readonly leaderboard: Leaderboard;
  readonly slices: readonly Slice[];
  /** Null unless the dataset is split. */
  readonly split: SplitScores | null;
  /** On this dataset, by any stored run. Repeats and reruns of one count once. */
  readonly configurationsTried: number;
  /** While they are closed, they are not in `documents`, `worstRows` and `suspectLabels`. */
  readonly heldOut: HeldOutCases | null;
  /** Worst first. */
  readonly documents: readonly DocumentRow[];
  /** Expected rows a document, where the eval's verdicts are rows. */
  readonly rowsPerCase: Extent | null;
  readonly worstRows: readonly WeakRow[];
  readonly suspectLabels: readonly SuspectLabel[];
  /** The runs that were taken as one voice in finding them. */
  readonly kinship: readonly KinGroup[];
  readonly secondOpinion: SecondOpinion | null;
  /** Of the paired tests, if one was given. */
  readonly seed?: number | undefined;
  /** About the runs together. Each run has its own as well. */
  readonly warnings: readonly string[];
}

function toItem(facts: CaseFacts & Partial<ScoredCase>): ReportItem {
  const { caseId, repeat, status, error, truthChanged, cached, replayed, latencyMs } = facts;
  const { scores = {}, criticalErrors = 0, suspectPairs = 0 } = facts;
  const figures = { costUsd: facts.cost.usd, scores, criticalErrors, suspectPairs };
  return { caseId, repeat, status, error, truthChanged, cached, replayed, latencyMs, ...figures };
}

export function secondOpinionOn(
  definition: ReportedEval,
  comparator: Comparator,
  runs: readonly ScoredRun[],
  { rows, sharedCases }: Leaderboard,
): SecondOpinion | null {
  const preset = definition.comparators?.secondOpinion;
  const hasOpinion = runs.every(({ cases }) =>
    cases.every((one) => one.secondOpinion !== undefined),
  );
  if (!preset || preset === comparator.preset || !hasOpinion || sharedCases === 0) return null;
  const scores = Object.fromEntries(
    runs.map(({ run, cases }) => {
      const documents = [...documentsOf(cases).values()];
      return [
        run.id,
        mean(documents.map((repeats) => mean(repeats.map((one) => one.secondOpinion ?? 0)))),
      ];
    }),
  );
  const quality = (id: string): number =>
    directionOf(definition, definition.primaryScore) * (scores[id] ?? 0);
  const before = rows.map(({ run }) => run.id);
  const ranking = before.toSorted((first, second) => quality(second) - quality(first));
  const changesRanking = ranking.some((id, index) => id !== before[index]);
  return { comparator: preset, ranking, scores, changesRanking };
}

function rowsPerCase(runs: readonly ScoredRun[]): Extent | null {
  const counts = [...documentsOf(runs.flatMap(({ cases }) => cases)).values()].map(([first]) => {
    const { correct = 0, wrong = 0, missed = 0, abstained = 0 } = first.outcomes;
    return correct + wrong + missed + abstained;
  });
  return extentOf(counts);
}

function jointWarnings(
  runs: readonly ScoredRun[],
  { sharedCases, allCases }: Leaderboard,
): string[] {
  if (runs.length < 2 || allCases === 0) return [];
  if (sharedCases === 0) return ["These runs share no scored case, so they are not ranked."];
  const warnings: string[] = [];
  if (sharedCases < allCases) {
    warnings.push(
      `The ranking uses the ${count(sharedCases, "case")} that all runs share, of ${allCases}.`,
    );
  }
  const disputed = [
    ...groupBy(
      runs.flatMap(({ cases }) => cases),
      ({ caseId }) => caseId,
    ).values(),
  ].filter((versions) => new Set(versions.flatMap(({ truthHash }) => truthHash ?? [])).size > 1);
  if (disputed.length > 0) {
    warnings.push(
      `The runs are scored against different labels on ${count(disputed.length, "case")}.`,
    );
  }
  return warnings;
}

/** Everything that any format shows. It is pure, so a browser can build it after each switch. */
export function buildReport(
  definition: ReportedEval,
  comparator: Comparator,
  runs: readonly ScoredRun[],
  seed?: number,
  warnings: readonly string[] = [],
  sliceBy: readonly string[] = [],
): Report {
  const labels = labelRuns(runs.map(({ run }) => run));
  const ownTotals = new Map(
    runs.map((run) => [run, totalsOf(definition, comparator, run.cases, run.unlabelled)]),
  );
  const leaderboard = buildLeaderboard(definition, comparator, runs, seed, ownTotals);
  const shared = onSharedCases(runs).runs;
  return {
    eval: describeEval(definition),
    comparator: { ...comparator, label: describeComparator(comparator, definition.comparators) },
    runs: [...ownTotals].map(([{ run, cases, unlabelled, warnings }, totals]) => ({
      ...run,
      label: labels.get(run.id) ?? run.id,
      ...totals,
      warnings,
      items: [...cases, ...unlabelled].map(toItem),
    })),
    leaderboard,
    slices: buildSlices(shared, definition.primaryScore, sliceBy),
    split: splitScores(runs, definition.primaryScore),
    configurationsTried: Math.max(0, ...runs.map(({ tuning }) => tuning?.configurations ?? 0)),
    heldOut: heldOutIn(runs),
    documents: rankDocuments(definition, runs),
    rowsPerCase: rowsPerCase(shared),
    worstRows: worstRows(runs, WORST_ROWS),
    ...hearRuns(runs),
    secondOpinion: secondOpinionOn(definition, comparator, shared, leaderboard),
    seed,
    warnings: [...warnings, ...jointWarnings(shared, leaderboard)],
  };
}
