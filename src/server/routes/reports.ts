import { type Context, Hono } from "hono";
import { z } from "zod";
import { ScoreKeeper } from "../../results/score-keeper.ts";
import type { Workspace } from "../../store/workspace.ts";
import { boardReport, suspectQueue } from "../reports/board-report.ts";
import { listBoards } from "../reports/boards.ts";
import { caseList } from "../reports/case-list.ts";
import { fixQuerySchema, proposeFix, reviewCase } from "../reports/case-review.ts";
import { openCase } from "../reports/open-case.ts";
import { ReportRequest } from "../reports/report-request.ts";
import { runChoices } from "../reports/run-choices.ts";
import { runComparison } from "../reports/run-comparison.ts";
import { runHistory } from "../reports/run-history.ts";
import type { ServerContext } from "../server-context.ts";
import { changeRoutes } from "./changes.ts";

const keptSchema = z.object({ keep: z.string().default("") });

type Reply = (
  request: ReportRequest,
  parameters: Record<string, string>,
) => object | Promise<object>;

/** What the Dashboard and Review show. These routes only read. */
function readingRoutes(workspace: Workspace, keeper: ScoreKeeper): Hono {
  const replies: Record<string, Reply> = {
    "/boards": () => listBoards(workspace),
    "/leaderboard": boardReport,
    "/history": runHistory,
    "/choices": (request) => runChoices(request.board(), request.query(keptSchema).keep.split(",")),
    "/comparison": runComparison,
    "/suspects": suspectQueue,
    "/runs/:run": (request, { run = "" }) => request.run(run),
    "/runs/:run/cases": (request, { run = "" }) => caseList(request, run),
    "/runs/:run/cases/:id": async (request, { run = "", id = "" }) =>
      reviewCase(workspace, await openCase(request, run, id)),
    "/runs/:run/cases/:id/fix": async (request, { run = "", id = "" }) =>
      proposeFix(await openCase(request, run, id), request.query(fixQuerySchema)),
  };
  const routes = new Hono();
  for (const [path, reply] of Object.entries(replies)) {
    routes.get(`/reports${path}`, async (context: Context) =>
      context.json(await reply(new ReportRequest(workspace, keeper, context), context.req.param())),
    );
  }
  return routes;
}

export function reportRoutes(context: ServerContext): Hono {
  const keeper = new ScoreKeeper(context.workspace);
  const changes = changeRoutes(context, () => keeper.forget());
  return readingRoutes(context.workspace, keeper).route("/", changes);
}
