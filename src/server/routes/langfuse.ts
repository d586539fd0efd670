import { type Context, Hono } from "hono";
import { z } from "zod";
import type { ListedPrompt } from "../../langfuse/prompts.ts";
import { describeDelivery, lastDelivery } from "../../langfuse/runs/delivery.ts";
import { readLedger, traceUrl } from "../../langfuse/runs/ledger.ts";
import { langfuseSettings, missingKeys, SCHEME } from "../../langfuse/settings.ts";
import { jobKey } from "../../store/run-format.ts";
import { runWithId } from "../find-case.ts";
import { query } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

const traceQuerySchema = z.object({ repeat: z.string().default("0") });

/** Each label, or the newest version of a prompt that has none. */
function referencesOf({ name, labels, versions }: ListedPrompt): string[] {
  const choices = labels.length > 0 ? labels : [Math.max(...versions)];
  return choices.map((choice) => `${SCHEME}${name}@${choice}`);
}

export function langfuseRoutes({ workspace }: ServerContext) {
  return new Hono()
    .get("/", (request) =>
      request.json({
        missingKeys: missingKeys(workspace),
        /** The config sends every run. */
        enabled: langfuseSettings(workspace).enabled,
      }),
    )
    .get("/prompts", async (request) => {
      const { listPrompts } = await import("../../langfuse/prompts.ts");
      return request.json((await listPrompts(workspace)).flatMap(referencesOf));
    });
}

/** What has been sent of a run. It is read from disk, and Langfuse is not asked. */
export function deliveryRoutes({ workspace }: ServerContext) {
  const runIdOf = ({ req }: Context): string => runWithId(workspace, req.param("run") ?? "").id;
  return new Hono()
    .get("/", (request) => {
      const delivery = lastDelivery(workspace, runIdOf(request));
      const isWhole = delivery?.problem === undefined;
      return request.json(delivery ? { isWhole, message: describeDelivery(delivery) } : null);
    })
    .get("/cases/:case", query(traceQuerySchema), (request) => {
      const ledger = readLedger(workspace, runIdOf(request));
      const repeat = Number(request.req.valid("query").repeat);
      const trace = ledger?.traces[jobKey(request.req.param("case"), repeat)];
      return request.json(ledger && trace ? traceUrl(ledger, trace.traceId) : null);
    });
}
