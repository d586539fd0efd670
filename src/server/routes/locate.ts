import { Hono } from "hono";
import { evalThatLocates, locateLabel } from "../../datasets/locate-labels.ts";
import { findCase } from "../find-case.ts";
import type { ServerContext } from "../server-context.ts";

/** One case a request: the page that asks shows the progress, and stops by asking no more. */
export function locateRoute({ workspace, signal }: ServerContext) {
  return new Hono().post("/label/locate", async (request) => {
    const { dataset, source } = findCase(workspace, request);
    const located = await locateLabel(source, {
      dataset,
      definition: await evalThatLocates(workspace, dataset),
      workspaceDirectory: workspace.directory,
      inBackground: true,
      signal,
    });
    return request.json(located);
  });
}
