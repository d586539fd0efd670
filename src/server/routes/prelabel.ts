import { type Context, Hono } from "hono";
import { z } from "zod";
import { messageOf } from "../../core/input-error.ts";
import { DEFAULT_EVAL } from "../../core/registry.ts";
import { type Drafter, draftCase } from "../../datasets/draft-case.ts";
import {
  casesToDraft,
  type Draft,
  type DraftOptions,
  draftLabels,
} from "../../datasets/draft-labels.ts";
import { identifyInput } from "../../runner/plan-cases.ts";
import { resolveStrategy } from "../../runner/resolve-strategy.ts";
import { requireKeys } from "../../runner/start-runs.ts";
import { statusOfCase } from "../../store/case-status.ts";
import type { Dataset } from "../../store/dataset.ts";
import type { Workspace } from "../../store/workspace.ts";
import { caseWithId, datasetNamed } from "../find-case.ts";
import { HttpError } from "../http-error.ts";
import { jsonBody, query } from "../read-request.ts";
import { previewRuns, type RunPreview } from "../run-preview.ts";
import type { ServerContext } from "../server-context.ts";

export interface PrelabelProgress {
  readonly strategy: string;
  done: number;
  readonly total: number;
  isRunning: boolean;
  readonly failures: { readonly caseId: string; readonly message: string }[];
  readonly warnings: string[];
}

const requestSchema = z.strictObject({
  strategy: z.string(),
  eval: z.string().default(DEFAULT_EVAL),
});

async function prepareDrafter(
  workspace: Workspace,
  dataset: Dataset,
  asked: z.infer<typeof requestSchema>,
): Promise<Drafter> {
  const definition = await workspace.registry.getEval(asked.eval);
  if (definition.inputKind !== dataset.inputKind) {
    throw new HttpError(400, `The eval "${asked.eval}" cannot read the dataset "${dataset.name}".`);
  }
  const strategy = await resolveStrategy(workspace, asked.eval, asked.strategy, {
    fromRequest: true,
  });
  requireKeys(strategy);
  return { workspace, definition, strategy };
}

function unlabelledCases(dataset: Dataset, { definition }: Drafter): Draft[] {
  // A broken label is for the editor to show, and must not keep the other cases from a draft.
  const cases = dataset.cases.filter((source) => statusOfCase(source).status === "unlabelled");
  return casesToDraft(definition, { ...dataset, cases }, {});
}

function previewDrafting(
  dataset: Dataset,
  drafter: Drafter,
  signal: AbortSignal,
): Promise<RunPreview> {
  const { definition, strategy } = drafter;
  const cases = unlabelledCases(dataset, drafter).map(({ source }) => ({
    source,
    planned: { id: source.id, labelled: false, ...identifyInput(source) },
  }));
  const metadata = { strategy: strategy.spec, dataset: dataset.name, repeats: 1 };
  return previewRuns([{ metadata, definition, strategy, cases, skipped: [] }], signal);
}

export function prelabelRoutes({ workspace, events, signal: stopping, track }: ServerContext) {
  const jobs = new Map<string, { progress: PrelabelProgress; cancellation: AbortController }>();

  function startDrafting(dataset: Dataset, drafter: Drafter): PrelabelProgress {
    const wanted = unlabelledCases(dataset, drafter);
    const progress: PrelabelProgress = {
      strategy: drafter.strategy.spec,
      done: 0,
      total: wanted.length,
      isRunning: true,
      failures: [],
      warnings: [],
    };
    const cancellation = new AbortController();
    jobs.set(dataset.name, { progress, cancellation });
    const announce = (): void => events.publish({ type: "dataset-changed", dataset: dataset.name });
    const options: DraftOptions = {
      onActivity: (activity) =>
        events.publish({ type: "activity", dataset: dataset.name, ...activity }),
      signal: AbortSignal.any([stopping, cancellation.signal]),
      onWarning: ({ id, message }) => progress.warnings.push(`${id}: ${message}`),
      onProgress(done, failure) {
        progress.done = done;
        if (failure) progress.failures.push({ caseId: failure.id, message: failure.message });
        announce();
      },
    };
    track(
      draftLabels(drafter, dataset, wanted, options)
        .catch((error: unknown) => {
          progress.failures.push({ caseId: dataset.name, message: messageOf(error) });
        })
        .then(() => {
          progress.isRunning = false;
          announce();
        }),
    );
    return progress;
  }

  const nameOf = ({ req }: Context): string => req.param("dataset") ?? "";

  return new Hono()
    .post("/cases/:case/prelabel", jsonBody(requestSchema), async (request) => {
      const dataset = datasetNamed(workspace, nameOf(request));
      const source = caseWithId(dataset, request.req.param("case"));
      const drafter = await prepareDrafter(workspace, dataset, request.req.valid("json"));
      const place = { dataset: dataset.name, caseId: source.id };
      const label = await draftCase(drafter, source, {
        signal: stopping,
        onActivity: (activity) => events.publish({ type: "activity", ...place, ...activity }),
      });
      if (!label) throw new HttpError(503, "The server is stopping.");
      return request.json(label);
    })
    .get("/prelabel/estimate", query(requestSchema), async (request) => {
      const dataset = datasetNamed(workspace, nameOf(request));
      const drafter = await prepareDrafter(workspace, dataset, request.req.valid("query"));
      return request.json(await previewDrafting(dataset, drafter, request.req.raw.signal));
    })
    .get("/prelabel", (request) => request.json(jobs.get(nameOf(request))?.progress ?? null))
    .post("/prelabel", jsonBody(requestSchema), async (request) => {
      const dataset = datasetNamed(workspace, nameOf(request));
      const drafter = await prepareDrafter(workspace, dataset, request.req.valid("json"));
      if (jobs.get(dataset.name)?.progress.isRunning) {
        throw new HttpError(409, `"${dataset.name}" is being pre-labelled. Wait, or stop that.`);
      }
      return request.json(startDrafting(dataset, drafter), 202);
    })
    .delete("/prelabel", (request) => {
      jobs.get(nameOf(request))?.cancellation.abort();
      return request.json({});
    });
}
