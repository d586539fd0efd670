import { Hono } from "hono";
import { wantsLangfuse } from "../../langfuse/settings.ts";
import { openRun } from "../../results/open-run.ts";
import { planResume } from "../../runner/resume-plan.ts";
import { planRuns } from "../../runner/run-plan.ts";
import { requirePrices } from "../../runner/start-runs.ts";
import { listRuns } from "../../store/run-store.ts";
import { readCaseOutput } from "../case-output.ts";
import { runWithId } from "../find-case.ts";
import { HttpError } from "../http-error.ts";
import { jsonBody } from "../read-request.ts";
import { RunControl } from "../run-control.ts";
import { describeRun, type RunDetail } from "../run-detail.ts";
import { previewRuns } from "../run-preview.ts";
import { resumeRequestSchema, runRequestSchema, toRunRequest } from "../run-request.ts";
import type { ServerContext } from "../server-context.ts";

const RECENT_RUNS = 8;

export function runRoutes(context: ServerContext) {
  const { workspace } = context;
  const control = new RunControl(context);
  return new Hono()
    .post("/", jsonBody(runRequestSchema), async (request) => {
      const asked = request.req.valid("json");
      const plans = await planRuns(workspace, toRunRequest(workspace, asked));
      const { maxCostUsd, langfuse, once } = asked;
      const how = { maxCostUsd, toLangfuse: wantsLangfuse(workspace, langfuse) };
      const running = await (once
        ? control.startOnce(plans, how)
        : control.start(plans, how).then(() => plans));
      const runs = running.map(({ metadata: { id, strategy } }) => ({ id, strategy }));
      return request.json({ runs, skipped: plans[0]?.skipped ?? [] }, 202);
    })
    .post("/estimate", jsonBody(runRequestSchema), async (request) => {
      const asked = request.req.valid("json");
      const plans = await planRuns(workspace, toRunRequest(workspace, asked));
      if (asked.maxCostUsd !== undefined) for (const { strategy } of plans) requirePrices(strategy);
      return request.json(await previewRuns(plans, request.req.raw.signal));
    })
    .get("/", (request) => {
      const runs = listRuns(workspace).runs.slice(-RECENT_RUNS).reverse();
      return request.json(
        runs.map((run) => ({ ...run, progress: openRun(workspace, run).progress })),
      );
    })
    .get("/:run", async (request) => {
      const run = runWithId(workspace, request.req.param("run"));
      const canCancel = run.status === "running" && control.has(run.id);
      return request.json<RunDetail>({ ...(await describeRun(workspace, run)), canCancel });
    })
    .get("/:run/cases/:case", async (request) => {
      const run = runWithId(workspace, request.req.param("run"));
      return request.json(await readCaseOutput(workspace, run, request.req.param("case")));
    })
    .post("/:run/cancel", (request) => {
      const { id, status } = runWithId(workspace, request.req.param("run"));
      if (status === "running" && !control.has(id)) {
        throw new HttpError(409, `Another process is running ${id}. Press Ctrl+C in its terminal.`);
      }
      control.cancel(id);
      return request.json({ id });
    })
    .get("/:run/resume/estimate", async (request) => {
      const plan = await planResume(workspace, runWithId(workspace, request.req.param("run")).id);
      return request.json(await previewRuns([plan], request.req.raw.signal));
    })
    .post("/:run/resume", jsonBody(resumeRequestSchema), async (request) => {
      const run = runWithId(workspace, request.req.param("run"));
      await control.resume(run, request.req.valid("json").maxCostUsd);
      return request.json({ id: run.id }, 202);
    });
}
