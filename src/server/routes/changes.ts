import { type Context, Hono, type MiddlewareHandler } from "hono";
import { z } from "zod";
import { LIMITS } from "../../core/limits.ts";
import type { ChangeOutcome } from "../../manage/change.ts";
import { deleteDataset } from "../../manage/delete-dataset.ts";
import { removeCases } from "../../manage/remove-cases.ts";
import { renameDataset } from "../../manage/rename-dataset.ts";
import { deleteRuns, renameRun } from "../../manage/runs.ts";
import { runFolders } from "../../store/run-store.ts";
import { datasetDirectoryNamed, findCase } from "../find-case.ts";
import { HttpError } from "../http-error.ts";
import { jsonBody, query, readBytes } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

/** Strict, so that a misspelt `dryRun` deletes nothing. */
const options = query(z.strictObject({ dryRun: z.stringbool().optional() }));
const newName = jsonBody(z.strictObject({ name: z.string() }));

/** Nor may a `dryRun` that was put in the body. */
const noBody: MiddlewareHandler = async (request, next) => {
  const body = String(await readBytes(request, LIMITS.jsonBytes, "The request's body"));
  if (!/\w/.test(body)) return next();
  throw new HttpError(400, "A deletion takes no body. For a dry run, add ?dryRun=true.");
};

/** Deleting and renaming. With `?dryRun=true`, each only tells what it would do. */
export function changeRoutes({ workspace, events, keeper }: ServerContext) {
  function runIdOf(id: string): string {
    if (runFolders(workspace).includes(id)) return id;
    throw new HttpError(404, `There is no run "${id}".`);
  }

  function datasetOf(name: string): string {
    datasetDirectoryNamed(workspace, name);
    return name;
  }

  function reply<Outcome extends ChangeOutcome>(request: Context, outcome: Outcome) {
    if (!outcome.done) return request.json(outcome);
    const dataset = request.req.param("dataset");
    keeper.forget();
    events.publish({ type: "runs-changed" });
    if (dataset !== undefined) events.publish({ type: "dataset-changed", dataset });
    // The browser has kept the pictures of the pages.
    if (dataset !== undefined && request.req.method === "DELETE") {
      request.header("clear-site-data", '"cache"');
    }
    return request.json(outcome);
  }

  return new Hono()
    .delete("/runs/:run", noBody, options, async (request) => {
      const given = request.req.param("run");
      const ids = runFolders(workspace).includes(given) ? [given] : given.split(",").map(runIdOf);
      return reply(request, await deleteRuns(workspace, ids, request.req.valid("query")));
    })
    .post("/runs/:run/rename", newName, options, async (request) => {
      const id = runIdOf(request.req.param("run"));
      const { name } = request.req.valid("json");
      return reply(request, await renameRun(workspace, id, name, request.req.valid("query")));
    })
    .delete("/datasets/:dataset", noBody, options, async (request) => {
      const dataset = datasetOf(request.req.param("dataset"));
      return reply(request, await deleteDataset(workspace, dataset, request.req.valid("query")));
    })
    .post("/datasets/:dataset/rename", newName, options, async (request) => {
      const dataset = datasetOf(request.req.param("dataset"));
      const { name } = request.req.valid("json");
      const asked = request.req.valid("query");
      return reply(request, await renameDataset(workspace, dataset, name, asked));
    })
    .delete("/datasets/:dataset/cases/:case", noBody, options, async (request) => {
      const { dataset, source } = findCase(workspace, request);
      const asked = request.req.valid("query");
      return reply(request, await removeCases(workspace, dataset.name, [source.id], asked));
    });
}
