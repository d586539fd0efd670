import type { CaseMetadata } from "../core/case-metadata.ts";
import type { EvalScoring } from "../core/eval.ts";
import { type Cost, costOfStages } from "../core/stage-cost.ts";
import { describeIssues } from "../core/validation.ts";
import type { CaseData, CaseFacts } from "../report/score-case.ts";
import { compiled } from "../store/compiled-schema.ts";
import type { CaseResult, PlannedCase } from "../store/run-format.ts";
import type { LinePosition } from "../store/run-log.ts";
import { withInputLanguage } from "./choose-truth.ts";

/** A result line without its bulk, which can be read again from `position`. */
export interface StoredCase extends Omit<CaseFacts, "metadata" | "truthHash" | "truthChanged"> {
  readonly position?: LinePosition;
  readonly snapshotHash: string | null;
  readonly snapshotMetadata: CaseMetadata;
  readonly labelStamp?: string | undefined;
}

export function neverRan({ id, inputHash, tags }: PlannedCase, repeat: number): StoredCase {
  return {
    caseId: id,
    repeat,
    status: "missing",
    inputHash,
    cost: { usd: 0, knownUsd: 0 },
    latencyMs: null,
    cached: false,
    snapshotHash: null,
    snapshotMetadata: { tags },
  };
}

export function factsOf(
  stored: StoredCase,
  {
    metadata,
    truthHash,
    truthChanged,
    removed,
  }: Pick<CaseFacts, "metadata" | "truthHash" | "truthChanged" | "removed">,
): CaseFacts {
  const { caseId, repeat, status, error, inputHash, cost, latencyMs, cached, warnings } = stored;
  return {
    caseId,
    repeat,
    status,
    error,
    inputHash,
    metadata,
    truthHash,
    truthChanged,
    removed,
    cost,
    latencyMs,
    cached,
    warnings,
  };
}

function costOfAttempts(attempts: readonly CaseResult[]): Cost {
  const cost = costOfStages(attempts.flatMap(({ metadata }) => metadata.stages));
  const isUntracked = attempts.some(
    ({ metadata }) => metadata.stages.length === 0 && metadata.costUsd === null,
  );
  return isUntracked ? { ...cost, usd: null } : cost;
}

/** `earlier` are the lines that this one replaces. Their cost still counts. */
export function toStoredCase(
  result: CaseResult,
  position: LinePosition,
  earlier: readonly CaseResult[],
): StoredCase {
  const { caseId, repeat, groundTruth, metadata } = result;
  const status = metadata.status === "interrupted" ? "missing" : metadata.status;
  return {
    caseId,
    repeat,
    status,
    error: metadata.error,
    inputHash: metadata.inputHash,
    cost: costOfAttempts([...earlier, result]),
    latencyMs: status === "missing" ? null : metadata.latencyMs,
    cached: metadata.stages.some(({ cached }) => cached),
    warnings: metadata.warnings,
    position: { offset: position.offset, length: position.length },
    snapshotHash: groundTruth?.hash ?? null,
    labelStamp: metadata.labelStamp,
    snapshotMetadata: withInputLanguage(metadata.case, metadata.input),
  };
}

/** An output that no longer fits the eval's schema fails its case rather than the report. */
export function readOutput(
  scoring: EvalScoring,
  result: CaseResult | undefined,
): Omit<CaseData, "truth"> & { failure?: CaseFacts["error"] } {
  const stored = result?.metadata.input;
  const input =
    stored === undefined ? undefined : (scoring.inputSchema.safeParse(stored).data ?? stored);
  if (result?.metadata.status !== "ok") return { input };
  const parsed = compiled(scoring.outputSchema).safeParse(result.extractedData);
  if (parsed.success) return { input, output: parsed.data };
  const message = `The stored output does not fit the eval's schema: ${describeIssues(parsed.error)}.`;
  return { input, failure: { kind: "unparsable", message } };
}
