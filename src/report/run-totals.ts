import type { Comparator } from "../core/comparator.ts";
import type { Diagnostic, Scores } from "../core/eval.ts";
import { groupBy } from "../core/group-by.ts";
import type { Outcome } from "../core/verdict.ts";
import { type MeanInterval, meanInterval } from "../stats/mean-interval.ts";
import { mean, quantile, sum, variance } from "../stats/summary.ts";
import { addCounts, countPerPass, documentsOf, perPass, scoreValues } from "./document-scores.ts";
import type { ReportedEval } from "./eval-description.ts";
import type { CaseFacts, ScoredCase } from "./score-case.ts";

export interface Spending {
  /** Null when any part is unknown, which is never the same as free. */
  readonly totalUsd: number | null;
  /** For one pass over one document. */
  readonly perCaseUsd: number | null;
  /** A lower bound, from the parts that are known. */
  readonly knownPerCaseUsd: number;
}

export interface RepeatSpread {
  /** The primary score of each repeat, taken as a run of its own. */
  readonly means: readonly number[];
  readonly standardDeviation: number;
}

/** The figures of a set of scored cases. Every one is derived from them, each time. */
export interface Totals {
  /** Documents, however often each was repeated. So are the next six. */
  readonly cases: number;
  readonly failed: number;
  readonly notRun: number;
  readonly cached: number;
  /** Those of the cached for which nothing was called, in any repeat. */
  readonly replayed: number;
  /** Those of the cached that took nothing from an earlier command. */
  readonly shared: number;
  readonly removed: number;
  /** Means over documents, failures included. */
  readonly scores: Scores;
  readonly intervals: Readonly<Record<string, MeanInterval>>;
  /** Row-weighted. Null when failed cases cannot be counted in. */
  readonly micro: Scores | null;
  readonly spread: RepeatSpread | null;
  readonly outcomes: Readonly<Partial<Record<Outcome, number>>>;
  /** This and the next two are means over the repeats. */
  readonly errorKinds: Readonly<Record<string, number>>;
  readonly criticalErrors: number;
  readonly suspectPairs: number;
  readonly diagnostics: Readonly<Record<string, Diagnostic>>;
  readonly cost: Spending;
  readonly latencyMs: { readonly p50: number; readonly p95: number } | null;
}

export function spendingOf(facts: readonly CaseFacts[]): Spending {
  const ran = facts.filter(({ status }) => status !== "missing").length;
  const knownUsd = sum(facts.map(({ cost }) => cost.knownUsd));
  const isKnown = ran > 0 && facts.every(({ cost }) => cost.usd !== null);
  return {
    totalUsd: isKnown ? knownUsd : null,
    perCaseUsd: isKnown ? knownUsd / ran : null,
    knownPerCaseUsd: knownUsd / Math.max(ran, 1),
  };
}

export function latencyOf(facts: readonly CaseFacts[]): Totals["latencyMs"] {
  // Failing at once is not being quick.
  const waitedFor = facts.filter(({ error }) => !error || error.kind === "timeout");
  const latencies = waitedFor.flatMap(({ latencyMs }) => latencyMs ?? []);
  return latencies.length > 0
    ? { p50: quantile(latencies, 0.5), p95: quantile(latencies, 0.95) }
    : null;
}

export function repeatSpread(cases: readonly ScoredCase[], score: string): RepeatSpread | null {
  const means = [...groupBy(cases, ({ repeat }) => repeat).values()]
    .map((ofRepeat) => ofRepeat.flatMap(({ scores }) => scores[score] ?? []))
    .filter((values) => values.length > 0)
    .map(mean);
  return means.length > 1 ? { means, standardDeviation: Math.sqrt(variance(means)) } : null;
}

/** Failures are given every score, so one that no answer has (a step not run) is left out. */
function appliedScores(definition: ReportedEval, cases: readonly ScoredCase[]): string[] {
  const answered = cases.filter(({ status }) => status === "ok");
  return Object.keys(definition.scores).filter((name) =>
    (answered.length > 0 ? answered : cases).some(({ scores }) => scores[name] !== undefined),
  );
}

/** `unlabelled` cases add to cost, time and failures, but have no scores. */
export function totalsOf(
  definition: ReportedEval,
  comparator: Comparator,
  cases: readonly ScoredCase[],
  unlabelled: readonly CaseFacts[] = [],
): Totals {
  const documents = [...documentsOf(cases).values()];
  const facts = [...cases, ...unlabelled];
  const documentsWith = (test: (one: CaseFacts) => boolean): number =>
    new Set(facts.filter(test).map(({ caseId }) => caseId)).size;
  const intervals = appliedScores(definition, cases).map(
    (name) => [name, meanInterval(scoreValues(documents, name))] as const,
  );
  const metrics = addCounts(cases.map((scored) => scored.metrics));
  const isCountable = (scored: ScoredCase): boolean => Object.keys(scored.metrics).length > 0;
  const hasMicro = cases.length > 0 && cases.every(isCountable);
  const hasRun = ({ status }: CaseFacts): boolean => status !== "missing";
  const cached = documentsWith((one) => one.cached);
  return {
    cases: documentsWith(() => true),
    failed: documentsWith(({ status }) => status === "failed"),
    notRun: documentsWith(({ status }) => status === "missing"),
    cached,
    replayed: documentsWith(hasRun) - documentsWith((one) => hasRun(one) && !one.replayed),
    shared: cached - documentsWith((one) => one.cached && !one.shared),
    removed: documentsWith(({ removed }) => removed === true),
    scores: Object.fromEntries(intervals.map(([name, interval]) => [name, interval.mean])),
    intervals: Object.fromEntries(intervals),
    micro: (hasMicro && definition.metricsToScores?.(metrics, comparator)) || null,
    spread: repeatSpread(cases, definition.primaryScore),
    outcomes: addCounts(cases.map(({ outcomes }) => outcomes)),
    errorKinds: Object.fromEntries(
      Object.entries(addCounts(cases.map(({ errorKinds }) => errorKinds))).map(([kind, amount]) => [
        kind,
        perPass(cases, amount),
      ]),
    ),
    criticalErrors: countPerPass(cases, "criticalErrors"),
    suspectPairs: countPerPass(cases, "suspectPairs"),
    diagnostics: (cases.length > 0 && definition.metricsToDiagnostics?.(metrics)) || {},
    cost: spendingOf(facts),
    latencyMs: latencyOf(facts),
  };
}
