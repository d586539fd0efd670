import { type Context, Hono } from "hono";
import { z } from "zod";
import { abridgeErrors, listedErrors } from "../../decide/errors/abridge-errors.ts";
import { errorsSheet } from "../../decide/errors/error-tables.ts";
import { signalChoices } from "../../project/signal-choices.ts";
import { forSpreadsheets, renderCsv } from "../../report/formats/csv.ts";
import { runWithId } from "../find-case.ts";
import { query } from "../read-request.ts";
import { boardReport, leaderboardSchema, suspectQueue } from "../reports/board-report.ts";
import { listBoards } from "../reports/boards.ts";
import { caseList, caseListSchema } from "../reports/case-list.ts";
import { locateOpenCase } from "../reports/case-located.ts";
import { fixQuerySchema, proposeFix, reviewCase } from "../reports/case-review.ts";
import { type OpenCase, openCase } from "../reports/open-case.ts";
import { boardSchema, heldOutQuery, pageSchema, ReportRequest } from "../reports/report-request.ts";
import { runChoices } from "../reports/run-choices.ts";
import { comparisonSchema, runComparison } from "../reports/run-comparison.ts";
import { errorsSchema, runErrors } from "../reports/run-errors.ts";
import { runHistory } from "../reports/run-history.ts";
import { cascadeSchema, runCascade, runTriage, triageSchema } from "../reports/signal-sections.ts";
import type { ServerContext } from "../server-context.ts";

const historySchema = boardSchema.extend({ page: pageSchema.default(1) });
const choicesSchema = boardSchema.extend({ keep: z.string().default("") });
const repeatSchema = z.object({ repeat: z.coerce.number<number>().int().min(0).default(0) });
const locatedSchema = repeatSchema.extend({ side: z.enum(["both", "actual"]).default("both") });
const fixSchema = fixQuerySchema.extend(repeatSchema.shape);

/** What the Dashboard shows, across runs. These routes only read. */
export function reportRoutes({ workspace, keeper }: ServerContext) {
  const of = (request: Context): ReportRequest => new ReportRequest(workspace, keeper, request);
  return new Hono()
    .get("/boards", (request) => request.json(listBoards(workspace)))
    .get("/leaderboard", query(leaderboardSchema), async (request) =>
      request.json(await boardReport(of(request), request.req.valid("query"))),
    )
    .get("/history", query(historySchema), async (request) => {
      const { page, ...board } = request.req.valid("query");
      return request.json(await runHistory(of(request), board, page));
    })
    .get("/choices", query(choicesSchema), (request) => {
      const { keep, ...board } = request.req.valid("query");
      return request.json(runChoices(of(request).board(board), keep.split(",")));
    })
    .get("/comparison", query(comparisonSchema), async (request) =>
      request.json(await runComparison(of(request), request.req.valid("query"))),
    )
    .get("/suspects", query(boardSchema.extend(heldOutQuery)), async (request) =>
      request.json(await suspectQueue(of(request), request.req.valid("query"))),
    );
}

/** What Review shows of one run. */
export function runReportRoutes({ workspace, keeper, signal }: ServerContext) {
  const of = (request: Context): ReportRequest => new ReportRequest(workspace, keeper, request);
  const runIdOf = ({ req }: Context): string => req.param("run") ?? "";
  const open = (request: Context, repeat: number): Promise<OpenCase> =>
    openCase(of(request), runIdOf(request), request.req.param("case") ?? "", repeat);
  return new Hono()
    .get("/", (request) => request.json(runWithId(workspace, runIdOf(request))))
    .get("/errors", query(errorsSchema), async (request) => {
      const asked = request.req.valid("query");
      const analysis = await runErrors(of(request), runIdOf(request), asked);
      return request.json({ ...abridgeErrors(analysis, asked), warnings: analysis.warnings });
    })
    .get("/errors.csv", query(errorsSchema), async (request) => {
      const asked = request.req.valid("query");
      const analysis = await runErrors(of(request), runIdOf(request), asked);
      const sheet = errorsSheet({ ...analysis, errors: listedErrors(analysis, asked) });
      return request.body(forSpreadsheets(renderCsv(sheet)), 200, {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": 'attachment; filename="errors.csv"',
      });
    })
    .get("/signals", async (request) =>
      request.json(await signalChoices(workspace, runWithId(workspace, runIdOf(request)))),
    )
    .get("/triage", query(triageSchema), async (request) =>
      request.json(await runTriage(of(request), runIdOf(request), request.req.valid("query"))),
    )
    .get("/cascade", query(cascadeSchema), async (request) =>
      request.json(await runCascade(of(request), runIdOf(request), request.req.valid("query"))),
    )
    .get("/cases", query(caseListSchema), async (request) =>
      request.json(await caseList(of(request), runIdOf(request), request.req.valid("query"))),
    )
    .get("/cases/:case", query(repeatSchema), async (request) => {
      const opened = await open(request, request.req.valid("query").repeat);
      return request.json(reviewCase(workspace, opened));
    })
    .get("/cases/:case/located", query(locatedSchema), async (request) => {
      const { repeat, side } = request.req.valid("query");
      const opened = await open(request, repeat);
      const ended = AbortSignal.any([signal, request.req.raw.signal]);
      return request.json(await locateOpenCase(workspace, opened, side, ended));
    })
    .get("/cases/:case/fix", query(fixSchema), async (request) => {
      const { repeat, ...fix } = request.req.valid("query");
      return request.json(proposeFix(await open(request, repeat), fix));
    });
}
