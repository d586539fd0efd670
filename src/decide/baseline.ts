import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import { isRetriedOnResume } from "../core/failure.ts";
import { InputError } from "../core/input-error.ts";
import { validate } from "../core/validation.ts";
import { documentsOf } from "../report/document-scores.ts";
import { type ScoredCase, type ScoredRun, scoreCase } from "../report/score-case.ts";
import type { Baseline } from "../store/baseline-file.ts";
import { FORMAT_VERSION } from "../store/format-version.ts";

/** It never ran or met an outage, so it says nothing about the pipeline. */
export function isUnfinished({ status, error }: Pick<ScoredCase, "status" | "error">): boolean {
  return status === "missing" || (error !== undefined && isRetriedOnResume(error.kind));
}

/** The run must have been loaded with its data. */
export function toBaseline({ run, cases }: ScoredRun): Baseline {
  if (run.status !== "complete" || cases.some(isUnfinished)) {
    throw new InputError(
      `The run ${run.id} has cases that never ran or met an outage, which as a baseline would make any later run look good. Finish it with "recbench run --resume ${run.id}".`,
    );
  }
  if (!cases.some(({ status }) => status === "ok")) {
    throw new InputError(
      `No labelled case of the run ${run.id} has an answer. Choose another baseline.`,
    );
  }
  return {
    formatVersion: FORMAT_VERSION,
    eval: run.eval,
    strategy: run.strategy,
    dataset: run.dataset,
    runId: run.id,
    cases: cases.map(({ caseId, repeat, inputHash, data, error, cost, latencyMs }) => ({
      caseId,
      repeat,
      inputHash,
      output: data?.output,
      failure: error?.kind,
      costUsd: cost.usd,
      latencyMs,
    })),
  };
}

export interface ScoredBaseline {
  readonly cases: readonly ScoredCase[];
  /** Not in the run, or run on another document. */
  readonly missingCases: readonly string[];
}

/** Scores the baseline's predictions against the very labels that the run is scored on. */
export function scoreBaseline(
  scoring: EvalScoring,
  comparator: Comparator,
  baseline: Baseline,
  run: ScoredRun,
): ScoredBaseline {
  if (baseline.eval !== scoring.evalId) {
    throw new InputError(
      `The baseline is of the eval "${baseline.eval}", and the run of "${scoring.evalId}". Choose another baseline.`,
    );
  }
  const documents = documentsOf(run.cases);
  const missing = new Set<string>();
  const cases = baseline.cases.flatMap((saved): ScoredCase[] => {
    const { caseId, repeat, inputHash, failure = "crash", costUsd = null } = saved;
    const [twin] = documents.get(caseId) ?? [];
    if (!twin || (twin.inputHash && inputHash && twin.inputHash !== inputHash)) {
      missing.add(caseId);
      return [];
    }
    const source = `The baseline's case "${caseId}"`;
    const hasFailed = saved.output === undefined;
    const output = hasFailed
      ? undefined
      : validate(scoring.outputSchema, saved.output, source, "Save the baseline again.");
    return [
      {
        ...twin,
        repeat,
        status: hasFailed ? "failed" : "ok",
        error: hasFailed ? { kind: failure, message: "It failed in the baseline." } : undefined,
        cost: { usd: costUsd, knownUsd: costUsd ?? 0 },
        latencyMs: saved.latencyMs ?? null,
        ...scoreCase(scoring, comparator, { ...twin.data, output }),
      },
    ];
  });
  return { cases, missingCases: [...missing] };
}
