import { z } from "zod";
import type { RunRequest } from "../runner/run-plan.ts";
import type { WorkspaceFolder } from "../store/workspace.ts";
import { datasetDirectoryNamed } from "./find-case.ts";

export const resumeRequestSchema = z.strictObject({
  maxCostUsd: z.number().nonnegative().optional(),
});

export const runRequestSchema = resumeRequestSchema.extend({
  eval: z.string().optional(),
  dataset: z.string(),
  strategies: z.array(z.string()).min(1).max(50),
  // To the library an empty list means all, which a page with no file chosen must never ask for.
  cases: z
    .array(z.string())
    .min(1, "The list of cases is empty. Name some, or leave it out")
    .optional(),
  tags: z.array(z.string()).min(1).optional(),
  excludeTags: z.array(z.string()).optional(),
  limit: z.number().int().min(1).optional(),
  includeUnlabelled: z.boolean().optional(),
  includeDrafts: z.boolean().optional(),
  name: z.string().min(1).optional(),
  repeats: z.number().int().min(1).max(100).optional(),
  cache: z.boolean().optional(),
  timeoutSeconds: z.number().positive().optional(),
  langfuse: z.boolean().optional(),
  /** While the very same runs are under way, gives those and starts no others. */
  once: z.boolean().optional(),
});

export type RunRequestBody = z.input<typeof runRequestSchema>;

/** The part of a request that says what to run. The rest says how to start it. */
export function toRunRequest(workspace: WorkspaceFolder, body: RunRequestBody): RunRequest {
  const { maxCostUsd: _budget, langfuse: _langfuse, once: _once, ...planned } = body;
  const { eval: evalId, cases: caseIds, dataset, timeoutSeconds, ...others } = planned;
  // A spread alone would let through a field that the runner does not read. This does not compile.
  const sameNamed: Pick<RunRequest, keyof typeof others> = others;
  return {
    ...sameNamed,
    evalId,
    caseIds,
    dataset: datasetDirectoryNamed(workspace, dataset),
    timeoutMs: timeoutSeconds && timeoutSeconds * 1000,
    fromRequest: true,
  };
}
