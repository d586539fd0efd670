import { openRun, type Scoring } from "../../results/open-run.ts";
import type { CaseDetail } from "../../results/run-scorer.ts";
import { HttpError } from "../http-error.ts";
import type { ReportRequest } from "./report-request.ts";

export type OpenCase = CaseDetail & { readonly runId: string; readonly scoring: Scoring };

export async function openCase(
  request: ReportRequest,
  runId: string,
  caseId: string,
  repeat: number,
): Promise<OpenCase> {
  const run = request.run(runId);
  const scoring = await request.scoring(run.eval);
  const detail = openRun(request.workspace, run).case(scoring, caseId, repeat);
  if (detail) return { ...detail, runId, scoring };
  const ofRepeat = repeat > 0 ? ` with repeat ${repeat}` : "";
  throw new HttpError(404, `The run ${run.id} has no case "${caseId}"${ofRepeat}.`);
}
