import { isRecord } from "../core/canonical-json.ts";
import type { EvalScoring } from "../core/eval.ts";
import { outlinesOf } from "../core/outline.ts";
import { fitsTruthFile } from "../store/truth-file.ts";

/** A pipeline's own `status` or `kind` is left out, since in a truth file it would describe the case. */
export function outputAsDraft(scoring: EvalScoring, output: unknown): unknown {
  const draft = scoring.outputToTruth?.(output) ?? output;
  if (scoring.inputKind === "json" || !isRecord(draft)) return draft;
  // Outlines cannot be edited, and would stay where they were when a box is moved.
  const isOutlines = (key: string): boolean => key === "outlines" && outlinesOf(draft).length > 0;
  return Object.fromEntries(
    Object.entries(draft).filter(([key]) => fitsTruthFile({ [key]: null }) && !isOutlines(key)),
  );
}
