import type { EvalScoring, KeyHooks } from "../core/eval.ts";
import type { CaseData, CaseFacts } from "../report/score-case.ts";
import type { RunMetadata } from "../store/run-format.ts";
import { RunLog } from "../store/run-log.ts";
import type { WorkspaceFolder } from "../store/workspace.ts";
import { withInputLanguage } from "./choose-truth.ts";
import { readOutput } from "./stored-case.ts";

export interface StoredAnswer
  extends Pick<CaseFacts, "status" | "error" | "metadata">,
    Omit<CaseData, "truth"> {}

/** What a run said to each case the first time, with no label read. Undefined if it never ran. */
export function readAnswers(
  workspace: WorkspaceFolder,
  scoring: EvalScoring & KeyHooks,
  run: RunMetadata,
): (caseId: string) => StoredAnswer | undefined {
  const log = new RunLog(workspace, run.id, ({ result }): StoredAnswer | undefined => {
    const { metadata } = result;
    if (result.repeat > 0 || metadata.status === "interrupted") return undefined;
    const { output, input, failure = metadata.error } = readOutput(scoring, result);
    return {
      status: output === undefined ? "failed" : "ok",
      error: failure,
      metadata: withInputLanguage(metadata.case, metadata.input),
      output,
      input,
    };
  });
  log.refresh();
  return (caseId) => log.latest(caseId, 0);
}
