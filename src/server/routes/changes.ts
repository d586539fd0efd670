import { type Context, Hono } from "hono";
import { z } from "zod";
import { LIMITS } from "../../core/limits.ts";
import type { ChangeOptions, ChangeOutcome } from "../../manage/change.ts";
import { deleteDataset } from "../../manage/delete-dataset.ts";
import { removeCases } from "../../manage/remove-cases.ts";
import { renameDataset } from "../../manage/rename-dataset.ts";
import { deleteRuns, renameRun } from "../../manage/runs.ts";
import { runFolders } from "../../store/run-store.ts";
import { datasetDirectoryNamed, findCase } from "../find-case.ts";
import { HttpError } from "../http-error.ts";
import { readBody, readBytes, readQuery } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

/** Strict, so that a misspelt `dryRun` deletes nothing. */
const querySchema = z.strictObject({ dryRun: z.stringbool().optional() });
const nameSchema = z.strictObject({ name: z.string() });

/** Nor may a `dryRun` that was put in the body. */
async function refuseBody(request: Context): Promise<void> {
  const body = String(await readBytes(request, LIMITS.jsonBytes, "The request's body"));
  if (!/\w/.test(body)) return;
  throw new HttpError(400, "A deletion takes no body. For a dry run, add ?dryRun=true.");
}

/** Deleting and renaming. With `?dryRun=true`, each only tells what it would do. */
export function changeRoutes({ workspace, events }: ServerContext, onChanged: () => void): Hono {
  function runIdOf(id: string): string {
    if (runFolders(workspace).includes(id)) return id;
    throw new HttpError(404, `There is no run "${id}".`);
  }

  function datasetOf(request: Context): string {
    const name = request.req.param("dataset") ?? "";
    datasetDirectoryNamed(workspace, name);
    return name;
  }

  async function reply(
    request: Context,
    change: (options: ChangeOptions) => Promise<ChangeOutcome>,
  ): Promise<Response> {
    if (request.req.method === "DELETE") await refuseBody(request);
    const outcome = await change(readQuery(request, querySchema));
    const dataset = request.req.param("dataset");
    if (!outcome.done) return request.json(outcome);
    onChanged();
    events.publish({ type: "runs-changed" });
    if (dataset !== undefined) events.publish({ type: "dataset-changed", dataset });
    // The browser has kept the pictures of the pages.
    if (dataset !== undefined && request.req.method === "DELETE") {
      request.header("clear-site-data", '"cache"');
    }
    return request.json(outcome);
  }

  return new Hono()
    .delete("/runs/:runs", (request) => {
      const given = request.req.param("runs");
      const ids = runFolders(workspace).includes(given) ? [given] : given.split(",").map(runIdOf);
      return reply(request, (options) => deleteRuns(workspace, ids, options));
    })
    .post("/runs/:run/rename", async (request) => {
      const id = runIdOf(request.req.param("run"));
      const { name } = await readBody(request, nameSchema);
      return reply(request, (options) => renameRun(workspace, id, name, options));
    })
    .delete("/datasets/:dataset", (request) =>
      reply(request, (options) => deleteDataset(workspace, datasetOf(request), options)),
    )
    .post("/datasets/:dataset/rename", async (request) => {
      const { name } = await readBody(request, nameSchema);
      return reply(request, (options) =>
        renameDataset(workspace, datasetOf(request), name, options),
      );
    })
    .delete("/datasets/:dataset/cases/:case", (request) => {
      const { dataset, source } = findCase(workspace, request);
      return reply(request, (options) =>
        removeCases(workspace, dataset.name, [source.id], options),
      );
    });
}
