import { Hono } from "hono";
import type { ServerContext } from "../server-context.ts";
import { catalogueRoutes } from "./catalogue.ts";
import { changeRoutes } from "./changes.ts";
import { copyRoute, datasetRoutes } from "./datasets.ts";
import { duelRoutes } from "./duels.ts";
import { eventRoutes } from "./events.ts";
import { labelRoutes } from "./labels.ts";
import { deliveryRoutes, langfuseRoutes } from "./langfuse.ts";
import { locateRoute } from "./locate.ts";
import { pageRoutes } from "./pages.ts";
import { prelabelRoutes } from "./prelabel.ts";
import { promptRoutes } from "./prompts.ts";
import { reportRoutes, runReportRoutes } from "./reports.ts";
import { runRoutes } from "./run.ts";

function caseRoutes(context: ServerContext) {
  return labelRoutes(context)
    .route("/", pageRoutes(context))
    .route("/", copyRoute(context))
    .route("/", locateRoute(context));
}

/** The browser's calls are typed from this, so routes are chained and their types left to be inferred. */
export function apiRoutes(context: ServerContext) {
  const runs = runRoutes(context);
  const runReport = runReportRoutes(context);
  const delivery = deliveryRoutes(context);
  const cases = caseRoutes(context);
  const api = new Hono()
    .route("/", eventRoutes(context))
    .route("/", catalogueRoutes(context))
    .route("/", promptRoutes(context))
    .route("/", changeRoutes(context))
    .route("/langfuse", langfuseRoutes(context))
    .route("/reports", reportRoutes(context))
    .route("/duels", duelRoutes(context))
    .route("/datasets", datasetRoutes(context))
    .route("/datasets/:dataset", prelabelRoutes(context))
    .route("/datasets/:dataset/cases/:case", cases)
    .route("/runs", runs)
    .route("/runs/:run/report", runReport)
    .route("/runs/:run/langfuse", delivery)
    // A run's dataset may be a folder, to which no name leads.
    .route("/runs/:run/cases/:case", cases);
  // Released addresses of a run. They are left out of the type, so the browser cannot use them.
  api.route("/run", runs);
  api.route("/reports/runs/:run", runReport);
  api.route("/langfuse/runs/:run", delivery);
  return api;
}

export type ApiRoutes = ReturnType<typeof apiRoutes>;
export type CaseRoutes = ReturnType<typeof caseRoutes>;
