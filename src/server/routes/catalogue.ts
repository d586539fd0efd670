import { Hono } from "hono";
import { z } from "zod";
import { DEFAULT_EVAL } from "../../core/registry.ts";
import { modelTableOf } from "../../providers/model-table.ts";
import { OCR_ENGINES } from "../../providers/ocr/prepare-ocr.ts";
import { PROVIDERS } from "../../providers/provider-table.ts";
import { describeEval } from "../../report/eval-description.ts";
import { listStrategies } from "../../runner/list-strategies.ts";
import { resolveStrategy, settingsOf } from "../../runner/resolve-strategy.ts";
import type { Workspace } from "../../store/workspace.ts";
import { query } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

const evalQuerySchema = z.object({ eval: z.string().default(DEFAULT_EVAL) });
const checkQuerySchema = evalQuerySchema.extend({ spec: z.string() });

/** Of language models. Model ids are without their provider. */
function listProviders(workspace: Workspace): { id: string; label: string; models: string[] }[] {
  const today = new Date().toISOString();
  const models = Object.entries(modelTableOf(settingsOf(workspace)))
    .filter(
      ([, { retires, pagePrice }]) => pagePrice === undefined && (!retires || retires > today),
    )
    .map(([model]) => model);
  return Object.entries(PROVIDERS)
    .filter(([, { kind }]) => kind === "llm")
    .map(([id, { label }]) => ({
      id,
      label,
      models: models
        .filter((model) => model.startsWith(`${id}/`))
        .map((model) => model.slice(id.length + 1)),
    }));
}

export function catalogueRoutes({ workspace }: ServerContext) {
  return new Hono()
    .get("/catalogue", async (request) =>
      request.json({
        evals: (await workspace.registry.getEvals()).map(describeEval),
        providers: listProviders(workspace),
        ocr: Object.keys(OCR_ENGINES),
      }),
    )
    .get("/strategies", query(evalQuerySchema), async (request) =>
      request.json(await listStrategies(workspace, request.req.valid("query").eval)),
    )
    .get("/strategies/check", query(checkQuerySchema), async (request) => {
      const { eval: evalId, spec } = request.req.valid("query");
      const { profile } = await resolveStrategy(workspace, evalId, spec, { fromRequest: true });
      return request.json({ missingKeys: profile.missingKeys, warnings: profile.warnings });
    });
}
