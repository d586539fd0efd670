import { z } from "zod";
import { cascadeSection } from "../../decide/cascade/cascade-section.ts";
import { triageSection } from "../../decide/triage/triage-section.ts";
import type { Warned } from "../../project/load-analyses.ts";
import { loadCascade, runsAround } from "../../project/load-cascade.ts";
import type { SignalOptions } from "../../project/load-signals.ts";
import { loadTriage } from "../../project/load-triage.ts";
import { buildReport } from "../../report/build-report.ts";
import type { Section } from "../../report/section.ts";
import type { ReportRequest } from "./report-request.ts";

const shareSchema = z.coerce.number<string>().min(0).max(1).optional();

export const triageSchema = z.object({ signal: z.string(), maxError: shareSchema });

export const cascadeSchema = z.object({
  costly: z.string(),
  signal: z.string(),
  maxDrop: shareSchema,
  maxShare: shareSchema,
});

function optionsOf(request: ReportRequest): Omit<SignalOptions, "signal"> {
  return {
    comparator: request.comparatorChoice,
    abortSignal: request.signal,
    onBrokenLabel: "warn",
  };
}

export async function runTriage(
  request: ReportRequest,
  runId: string,
  query: z.infer<typeof triageSchema>,
): Promise<Section & Warned> {
  const options = { ...optionsOf(request), ...query };
  const triage = await loadTriage(request.workspace, request.run(runId).id, options);
  return { ...triageSection(triage), warnings: triage.warnings };
}

export async function runCascade(
  request: ReportRequest,
  runId: string,
  { costly, ...query }: z.infer<typeof cascadeSchema>,
): Promise<Section & Warned> {
  const { workspace } = request;
  const cheap = request.run(runId);
  const options = { ...optionsOf(request), ...query };
  const cascade = await loadCascade(workspace, [cheap.id, request.run(costly).id], options);
  const scoring = await request.scoring(cheap.eval);
  const around = runsAround(workspace, cascade).map((id) => request.run(id));
  const { runs } = await request.score(around, scoring);
  const report = buildReport(scoring.definition, scoring.comparator, runs);
  return { ...cascadeSection(cascade, report), warnings: cascade.warnings };
}
