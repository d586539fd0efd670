import { z } from "zod";
import { isRetriedOnResume } from "../core/failure.ts";
import { InputError } from "../core/input-error.ts";
import { validate } from "../core/validation.ts";
import type { ScoredCase, ScoredRun } from "../report/score-case.ts";
import { FORMAT_VERSION, refuseNewerFormat } from "../store/format-version.ts";
import { readJsonFile } from "../store/text-file.ts";
import { writeJsonFile } from "../store/write-file.ts";

const baselineSchema = z.object({
  formatVersion: z.number(),
  eval: z.string(),
  strategy: z.string(),
  dataset: z.string(),
  runId: z.string(),
  cases: z.array(
    z.object({
      caseId: z.string(),
      repeat: z.number(),
      inputHash: z.string().nullable(),
      /** Absent for a case that failed. */
      output: z.unknown().optional(),
    }),
  ),
});

/** Predictions and no scores, so that a later label fix or comparator applies to both sides. */
export type Baseline = z.infer<typeof baselineSchema>;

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

export function writeBaseline(path: string, baseline: Baseline): void {
  writeJsonFile(path, baseline);
}

export function readBaseline(path: string): Baseline {
  const data = readJsonFile(path, Number.POSITIVE_INFINITY);
  refuseNewerFormat(data, path);
  return validate(
    baselineSchema,
    data,
    path,
    'Write it again with "recbench gate RUN --save-baseline".',
  );
}
