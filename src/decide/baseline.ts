import { isRetriedOnResume } from "../core/failure.ts";
import { InputError } from "../core/input-error.ts";
import type { ScoredCase, ScoredRun } from "../report/score-case.ts";
import type { Baseline } from "../store/baseline-file.ts";
import { FORMAT_VERSION } from "../store/format-version.ts";

/** The run must have been loaded with its data. */
export function toBaseline({ run, cases }: ScoredRun): Baseline {
  const isUnfinished = ({ status, error }: ScoredCase): boolean =>
    status === "missing" || (error !== undefined && isRetriedOnResume(error.kind));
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
    cases: cases.map(({ caseId, repeat, inputHash, data }) => ({
      caseId,
      repeat,
      inputHash,
      output: data?.output,
    })),
  };
}
