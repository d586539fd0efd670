import { z } from "zod";
import { analyseErrors, type ErrorAnalysis } from "../../decide/errors/analyse-errors.ts";
import type { Warned } from "../../project/load-analyses.ts";
import { heldOutQuery, pageSchema, type ReportRequest } from "./report-request.ts";

export const errorsSchema = z.object({
  ...heldOutQuery,
  kind: z.string().optional(),
  critical: z.stringbool().optional(),
  pattern: z.string().optional(),
  search: z.string().optional(),
  page: pageSchema.optional(),
});

export async function runErrors(
  request: ReportRequest,
  runId: string,
  { kind, critical }: z.infer<typeof errorsSchema>,
): Promise<ErrorAnalysis & Warned> {
  const run = request.run(runId);
  const scoring = await request.scoring(run.eval);
  const scored = await request.scoreOne(run, scoring, "verdicts");
  const filter = { kinds: kind ? [kind] : [], critical };
  const analysis = analyseErrors(scoring.definition, scoring.comparator, scored, filter);
  return { ...analysis, warnings: scored.warnings };
}
