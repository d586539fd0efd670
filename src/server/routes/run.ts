import { Hono } from "hono";
import { wantsLangfuse } from "../../langfuse/settings.ts";
import { openRun } from "../../results/open-run.ts";
import type { SkippedCase } from "../../runner/plan-cases.ts";
import { planRuns } from "../../runner/run-plan.ts";
import { requirePrices } from "../../runner/start-runs.ts";
import { listRuns } from "../../store/run-store.ts";
import { type CaseOutput, readCaseOutput } from "../case-output.ts";
import { runWithId } from "../find-case.ts";
import { HttpError } from "../http-error.ts";
import { readBody } from "../read-request.ts";
import { RunControl } from "../run-control.ts";
import { describeRun, type RecentRun, type RunDetail } from "../run-detail.ts";
import { previewRuns, type RunPreview } from "../run-preview.ts";
import { resumeRequestSchema, runRequestSchema, toRunRequest } from "../run-request.ts";
import type { ServerContext } from "../server-context.ts";

const RECENT_RUNS = 8;

export interface StartedReply {
  /** In the order of the strategies. */
  readonly runs: readonly { readonly id: string; readonly strategy: string }[];
  readonly skipped: readonly SkippedCase[];
}

export function runRoutes(context: ServerContext): Hono {
  const { workspace } = context;
  const control = new RunControl(context);
  return new Hono()
    .post("/run", async (request) => {
      const asked = await readBody(request, runRequestSchema);
      const plans = await planRuns(workspace, toRunRequest(workspace, asked));
      const { maxCostUsd, langfuse, once } = asked;
      const how = { maxCostUsd, toLangfuse: wantsLangfuse(workspace, langfuse) };
      const running = await (once
        ? control.startOnce(plans, how)
        : control.start(plans, how).then(() => plans));
      const runs = running.map(({ metadata: { id, strategy } }) => ({ id, strategy }));
      return request.json<StartedReply>({ runs, skipped: plans[0]?.skipped ?? [] }, 202);
    })
    .post("/run/estimate", async (request) => {
      const asked = await readBody(request, runRequestSchema);
      const plans = await planRuns(workspace, toRunRequest(workspace, asked));
      if (asked.maxCostUsd !== undefined) for (const { strategy } of plans) requirePrices(strategy);
      return request.json<RunPreview>(await previewRuns(plans, request.req.raw.signal));
    })
    .get("/run", (request) => {
      const runs = listRuns(workspace).runs.slice(-RECENT_RUNS).reverse();
      return request.json<RecentRun[]>(
        runs.map((run) => ({ ...run, progress: openRun(workspace, run).progress })),
      );
    })
    .get("/run/:run", async (request) => {
      const run = runWithId(workspace, request.req.param("run"));
      const canCancel = run.status === "running" && control.has(run.id);
      return request.json<RunDetail>({ ...(await describeRun(workspace, run)), canCancel });
    })
    .get("/run/:run/cases/:case", async (request) => {
      const run = runWithId(workspace, request.req.param("run"));
      return request.json<CaseOutput | null>(
        await readCaseOutput(workspace, run, request.req.param("case")),
      );
    })
    .post("/run/:run/cancel", (request) => {
      const { id, status } = runWithId(workspace, request.req.param("run"));
      if (status === "running" && !control.has(id)) {
        throw new HttpError(409, `Another process is running ${id}. Press Ctrl+C in its terminal.`);
      }
      control.cancel(id);
      return request.json({ id });
    })
    .post("/run/:run/resume", async (request) => {
      const asked = await readBody(request, resumeRequestSchema);
      const run = runWithId(workspace, request.req.param("run"));
      await control.resume(run, asked.maxCostUsd);
      return request.json({ id: run.id }, 202);
    });
}
