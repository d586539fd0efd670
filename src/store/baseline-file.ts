import { z } from "zod";
import { FAILURE_KINDS } from "../core/failure.ts";
import { validate } from "../core/validation.ts";
import { refuseNewerFormat } from "./format-version.ts";
import { readJsonFile } from "./text-file.ts";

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
      failure: z.enum(FAILURE_KINDS).optional(),
      /** These two are null when unknown, and absent from a baseline of the first release. */
      costUsd: z.number().nullish(),
      latencyMs: z.number().nullish(),
    }),
  ),
});

/** Predictions and no scores, so that a later label fix or comparator applies to both sides. */
export type Baseline = z.infer<typeof baselineSchema>;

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
