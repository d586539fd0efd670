import { expect, test } from "vitest";
import { resolveComparator } from "../../src/core/comparator.ts";
import { recognitionEval } from "../../src/evals/recognition/definition.ts";
import { buildLeaderboard } from "../../src/report/leaderboard.ts";
import type { ScoredRun } from "../../src/report/score-case.ts";

function runOf(id: string, composite: number, usd: number | null): ScoredRun {
  const run = { id, strategy: id, createdAt: "", modelsRequested: [], promptVersions: [] };
  const facts = { caseId: "a", repeat: 0, status: "ok", inputHash: null, latencyMs: null };
  const scored = {
    ...facts,
    scores: { composite },
    metrics: {},
    cost: { usd, knownUsd: usd ?? 0 },
  };
  return { run, cases: [scored], unlabelled: [], warnings: [] } as unknown as ScoredRun;
}

test("the Pareto front holds the runs that none beats, and none of unknown price", () => {
  const { rows } = buildLeaderboard(
    recognitionEval,
    resolveComparator(recognitionEval.comparators),
    [
      runOf("unpriced", 1, null),
      runOf("good", 0.9, 2),
      runOf("twin", 0.9, 2),
      runOf("dearer", 0.9, 3),
      runOf("worse", 0.8, 2),
      runOf("free", 0.5, 0),
    ],
  );
  const front = rows.filter(({ onCostFront }) => onCostFront);
  expect(front.map(({ run }) => run.id)).toEqual(["good", "twin", "free"]);
  expect(rows.filter(({ onLatencyFront }) => onLatencyFront)).toEqual([]);
});
