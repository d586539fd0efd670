import { z } from "zod";
import { type AbridgedComparison, abridgeComparison } from "../../decide/abridge-comparison.ts";
import { explainComparison } from "../../decide/explain-comparison.ts";
import { HttpError } from "../http-error.ts";
import { heldOutQuery, type ReportRequest } from "./report-request.ts";

const MOST_LISTED = 300;

export const comparisonSchema = z.object({
  ...heldOutQuery,
  a: z.string(),
  b: z.string(),
  score: z.string().optional(),
});

export async function runComparison(
  request: ReportRequest,
  { a, b, score }: z.infer<typeof comparisonSchema>,
): Promise<AbridgedComparison> {
  const [first, second] = [request.run(a), request.run(b)];
  if (first.eval !== second.eval) {
    throw new HttpError(
      400,
      `The runs belong to different evals, ${first.eval} and ${second.eval}.`,
    );
  }
  const scoring = await request.scoring(first.eval);
  const comparison = explainComparison(
    scoring.definition,
    await request.scoreOne(first, scoring, "verdicts"),
    await request.scoreOne(second, scoring, "verdicts"),
    { score },
  );
  return abridgeComparison(comparison, MOST_LISTED);
}
