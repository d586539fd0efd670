import { isError } from "../core/verdict.ts";
import { mean } from "../stats/summary.ts";
import { documentScore, documentsOf, sharedCaseIds } from "./document-scores.ts";
import { directionOf, type ReportedEval } from "./eval-description.ts";
import { openPart } from "./held-out.ts";
import type { ScoredRun } from "./score-case.ts";

export interface DocumentRow {
  readonly caseId: string;
  /** Over the runs. */
  readonly mean: number;
  /** The primary score, by run id. */
  readonly runs: Readonly<Record<string, number>>;
  /** Over all runs and repeats. A case can have some and still score 1. */
  readonly criticalErrors: number;
  /** Every run has it, so it counts in the ranking. */
  readonly isShared: boolean;
}

/** Every open document, worst first. It is the heat map, and its top is the list of worst documents. */
export function rankDocuments(definition: ReportedEval, runs: readonly ScoredRun[]): DocumentRow[] {
  const { primaryScore } = definition;
  const byCase = new Map<string, Record<string, number>>();
  const critical = new Map<string, number>();
  for (const { run, cases } of runs.map(openPart)) {
    for (const { caseId, criticalErrors } of cases) {
      if (criticalErrors > 0) critical.set(caseId, (critical.get(caseId) ?? 0) + criticalErrors);
    }
    for (const [caseId, document] of documentsOf(cases)) {
      const score = documentScore(document, primaryScore);
      if (score !== undefined) {
        const scores = byCase.get(caseId) ?? {};
        scores[run.id] = score;
        byCase.set(caseId, scores);
      }
    }
  }
  const direction = directionOf(definition, primaryScore);
  const shared = sharedCaseIds(runs);
  return [...byCase]
    .map(([caseId, scores]) => ({
      caseId,
      mean: mean(Object.values(scores)),
      runs: scores,
      criticalErrors: critical.get(caseId) ?? 0,
      isShared: shared.has(caseId),
    }))
    .sort((a, b) => direction * (a.mean - b.mean) || b.criticalErrors - a.criticalErrors);
}

export interface WeakRow {
  readonly label: string;
  /** How often it was expected or reported, over all runs and repeats. */
  seen: number;
  errors: number;
  critical: number;
  readonly errorKinds: Record<string, number>;
}

/** The rows, such as analytes, that go wrong most often. Failed cases say nothing about a row. */
export function worstRows(runs: readonly ScoredRun[], most: number): WeakRow[] {
  const rows = new Map<string, WeakRow>();
  for (const { status, verdicts = [] } of runs.flatMap((run) => openPart(run).cases)) {
    for (const verdict of status === "ok" ? verdicts : []) {
      if (verdict.outcome === "out-of-scope" && !verdict.critical) continue;
      const label = verdict.label ?? verdict.key;
      let row = rows.get(label);
      if (!row) {
        row = { label, seen: 0, errors: 0, critical: 0, errorKinds: {} };
        rows.set(label, row);
      }
      row.seen++;
      if (!isError(verdict)) continue;
      row.errors++;
      row.critical += Number(verdict.critical);
      for (const kind of verdict.errorKinds ?? [verdict.outcome]) {
        row.errorKinds[kind] = (row.errorKinds[kind] ?? 0) + 1;
      }
    }
  }
  return [...rows.values()]
    .filter(({ errors }) => errors > 0)
    .sort((a, b) => b.errors - a.errors || b.critical - a.critical || a.seen - b.seen)
    .slice(0, most);
}
