import type { EvalScoring, KeyHooks } from "../core/eval.ts";
import { REMEDIES } from "../core/remedies.ts";
import { findReplyFault, wrongShape } from "../core/reply-fault.ts";
import type { Side } from "../core/sides.ts";
import { type Cost, costOfStages, type PaidStage } from "../core/stage-cost.ts";
import { reuseOf } from "../core/stage-reuse.ts";
import { describeIssues } from "../core/validation.ts";
import type { CaseData, CaseFacts } from "../report/score-case.ts";
import { compiled } from "../store/compiled-schema.ts";
import type { CaseResult, PlannedCase } from "../store/run-format.ts";
import type { LatestLine, LinePosition } from "../store/run-log.ts";
import { type TruthChoice, withInputLanguage } from "./choose-truth.ts";

/** A result line without its bulk, which can be read again from `position`. */
export interface StoredCase {
  /** Its `metadata` and `truthHash` are the snapshot's. */
  readonly facts: Omit<CaseFacts, "truthChanged">;
  readonly position?: LinePosition;
  readonly labelStamp?: string | undefined;
}

export function neverRan({ id, inputHash, tags }: PlannedCase, repeat: number): StoredCase {
  const facts: StoredCase["facts"] = {
    caseId: id,
    repeat,
    status: "missing",
    inputHash,
    metadata: { tags },
    truthHash: null,
    cost: { usd: 0, knownUsd: 0 },
    latencyMs: null,
    cached: false,
    replayed: false,
  };
  return { facts };
}

/** Written out, since spreading the two makes rescoring a tenth slower. */
export function factsOf(
  { facts }: StoredCase,
  choice: TruthChoice,
  side: Side | undefined,
): CaseFacts {
  const { caseId, repeat, status, error, inputHash, cost, latencyMs, cached, warnings } = facts;
  const { truth, truthChanged, snapshotReason, labelProblem, removed } = choice;
  const metadata = truth?.metadata ?? facts.metadata;
  const truthHash = truth?.hash ?? null;
  return {
    caseId,
    repeat,
    status,
    error,
    inputHash,
    metadata,
    side,
    truthHash,
    truthChanged,
    snapshotReason,
    labelProblem,
    removed,
    cost,
    latencyMs,
    cached,
    replayed: facts.replayed,
    shared: facts.shared,
    warnings,
  };
}

function costOfAttempts(attempts: readonly CaseResult[]): Cost {
  // An imported prediction has a cost, known or not, and no stages.
  return costOfStages(
    attempts.flatMap(({ metadata: { stages, costUsd } }): readonly PaidStage[] =>
      stages.length > 0 ? stages : [{ cached: false, costUsd }],
    ),
  );
}

/** The cost of the lines that this one replaces still counts. */
export function toStoredCase({ result, position, replaced }: LatestLine): StoredCase {
  const { caseId, repeat, groundTruth, metadata } = result;
  const status = metadata.status === "interrupted" ? "missing" : metadata.status;
  const reuse = reuseOf(metadata.stages);
  const facts: StoredCase["facts"] = {
    caseId,
    repeat,
    status,
    error: metadata.error,
    inputHash: metadata.inputHash,
    metadata: withInputLanguage(metadata.case, metadata.input),
    truthHash: groundTruth?.hash ?? null,
    cost: costOfAttempts([...replaced(), result]),
    latencyMs: status === "missing" ? null : metadata.latencyMs,
    cached: metadata.stages.some(({ cached }) => cached),
    replayed: reuse === "replayed",
    shared: reuse === "shared",
    warnings: metadata.warnings,
  };
  return { facts, position, labelStamp: metadata.labelStamp };
}

/** An output that does not fit the eval, or the keys of its `truth`, fails its case, not the report. */
export function readOutput(
  scoring: EvalScoring & KeyHooks,
  result: CaseResult | undefined,
  truth?: unknown,
): Omit<CaseData, "truth"> & { failure?: CaseFacts["error"] } {
  const stored = result?.metadata.input;
  const input =
    stored === undefined ? undefined : (scoring.inputSchema.safeParse(stored).data ?? stored);
  if (result?.metadata.status !== "ok") return { input };
  const fault = findReplyFault(scoring, result.extractedData, { input: stored, truth });
  if (fault) {
    const { kind, message } = wrongShape("The pipeline", fault);
    return { input, failure: { kind, message } };
  }
  const parsed = compiled(scoring.outputSchema).safeParse(result.extractedData);
  if (parsed.success) return { input, output: parsed.data };
  const message = `The stored ${REMEDIES.wrongShape} ${describeIssues(parsed.error)}.`;
  return { input, failure: { kind: "unparsable", message } };
}
