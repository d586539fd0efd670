import { isRetriedOnResume } from "../core/failure.ts";
import { readLabel } from "../store/dataset.ts";
import { fileStamp, hashTruth } from "../store/hash.ts";
import type { CaseResult } from "../store/run-format.ts";
import { type CasePlan, isScorable } from "./plan-cases.ts";
import type { CaseOutcome } from "./run-case.ts";

export type TruthSnapshot = Pick<CaseResult, "groundTruth"> &
  Pick<CaseResult["metadata"], "case" | "labelStamp">;

/** Whether a job's result stands, so that a resume leaves it alone. */
export function isFinished({
  status,
  error,
}: Pick<CaseResult["metadata"], "status" | "error">): boolean {
  return status !== "interrupted" && !(error && isRetriedOnResume(error.kind));
}

export function snapshotTruth({ source }: CasePlan, includeDrafts: boolean): TruthSnapshot {
  const truthPath = source.kind === "document" ? source.truthPath : undefined;
  // Taken first, so that an edit during the read leaves a stamp that no longer matches.
  const labelStamp = truthPath && fileStamp(truthPath);
  const label = readLabel(source);
  const data = label.expectedOutput;
  const groundTruth = isScorable(label, includeDrafts) ? { data, hash: hashTruth(data) } : null;
  return { groundTruth, case: label.metadata, labelStamp };
}

export function toCaseResult(
  { planned, source }: CasePlan,
  repeat: number,
  snapshot: TruthSnapshot,
  { output, metadata }: CaseOutcome,
): CaseResult {
  return {
    caseId: planned.id,
    repeat,
    groundTruth: snapshot.groundTruth,
    extractedData: output,
    metadata: {
      ...metadata,
      inputHash: planned.inputHash,
      input: source.kind === "json" ? source.line.input : undefined,
      case: snapshot.case,
      labelStamp: snapshot.labelStamp,
    },
  };
}
