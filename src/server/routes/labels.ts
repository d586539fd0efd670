import { type Context, Hono } from "hono";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { caseMetadataSchema } from "../../core/case-metadata.ts";
import { unlessBroken } from "../../core/input-error.ts";
import { changeLabel, type SaveOutcome } from "../../datasets/change-label.ts";
import { labelHistory, restoreLabel } from "../../datasets/restore-label.ts";
import { describeDocument } from "../../documents/describe-document.ts";
import { sha256 } from "../../store/hash.ts";
import { readRevisedLabel } from "../../store/revised-label.ts";
import { documentOf, evalsOfCase, type FoundCase, findCase } from "../find-case.ts";
import { jsonBody } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

const REMEMBERED_DOCUMENTS = 1000;

const metadata = caseMetadataSchema.default({});

const saveRequestSchema = z.strictObject({
  label: z.strictObject({ expectedOutput: z.unknown().pipe(z.json()), metadata }),
  baseRevision: z.string().nullable(),
  base: z.strictObject({ expectedOutput: z.unknown().default(undefined), metadata }).optional(),
  /** Of the document that the label was made for. Another in its place is a conflict. */
  documentHash: z.string().optional(),
  by: z.string().min(1).max(300).default("The API"),
  step: z.string().max(100).optional(),
  eval: z.string().optional(),
});

const restoreRequestSchema = z.strictObject({
  version: z.number().int().min(1),
  baseRevision: z.string().nullable().optional(),
});

function documentHashOf({ source }: FoundCase): string | undefined {
  return source.kind === "document" && source.documentPath
    ? unlessBroken(() => documentOf(source).hash)
    : undefined;
}

export function labelRoutes({ workspace, events, signal }: ServerContext) {
  const pageCounts = new LRUCache<string, number>({ max: REMEMBERED_DOCUMENTS });

  /** Undefined for a document that is missing or cannot be read, whose label can still be saved. */
  async function countPages({ source }: FoundCase): Promise<number | undefined> {
    try {
      const document = documentOf(source);
      // The workers may be busy with a run, for which an autosave should not wait each time.
      const count =
        pageCounts.get(document.hash) ??
        (await describeDocument(document, { signal })).pages.length;
      pageCounts.set(document.hash, count);
      return count;
    } catch {
      return undefined;
    }
  }

  function reply(request: Context, { dataset, source }: FoundCase, outcome: SaveOutcome) {
    if (outcome.kind === "conflict") {
      const error = `The label of "${source.id}" was changed elsewhere, so nothing was saved.`;
      return request.json({ error, revision: outcome.revision, clashes: outcome.clashes }, 409);
    }
    events.publish({ type: "dataset-changed", dataset: dataset.name });
    return request.json({ label: outcome.label, revision: outcome.revision });
  }

  return new Hono()
    .get("/label", (request) => {
      const found = findCase(workspace, request);
      const { dataset, source } = found;
      return request.json({
        dataset: dataset.name,
        caseId: source.id,
        /** The same through whichever run or dataset the label is reached. */
        key: sha256(`${dataset.directory}\n${source.id}`),
        /** A case that is removed may come back as another document under the same name. */
        documentHash: documentHashOf(found),
        inputKind: source.kind,
        input: source.kind === "json" ? source.line.input : undefined,
        ...readRevisedLabel(source),
      });
    })
    .put("/label", jsonBody(saveRequestSchema), async (request) => {
      const { eval: askedEval, documentHash, ...asked } = request.req.valid("json");
      const found = findCase(workspace, request);
      if (documentHash && documentHash !== (documentHashOf(found) ?? documentHash)) {
        const { revision } = readRevisedLabel(found.source);
        return reply(request, found, { kind: "conflict", revision, clashes: [] });
      }
      const evals = await evalsOfCase(workspace, { ...found, evalId: askedEval ?? found.evalId });
      const truth = asked.label.expectedOutput;
      // Where the eval is only guessed, the label itself may be the first sign of it.
      const definition = evals.find((one) => one.truthSchema.safeParse(truth).success) ?? evals[0];
      const lastPage = definition?.outlineTruth?.(truth)?.lastPage ?? 1;
      const pageCount = lastPage > 1 ? await countPages(found) : undefined;
      const change = { ...asked, source: found.source, pageCount };
      return reply(request, found, await changeLabel(found.dataset, change, definition));
    })
    .get("/label/history", (request) => {
      const { dataset, source } = findCase(workspace, request);
      return request.json(labelHistory(workspace, dataset.directory, source.id));
    })
    .post("/label/restore", jsonBody(restoreRequestSchema), async (request) => {
      const { version, baseRevision } = request.req.valid("json");
      const found = findCase(workspace, request);
      const { directory } = found.dataset;
      const outcome = await restoreLabel(
        workspace,
        directory,
        found.source.id,
        version,
        baseRevision,
      );
      return reply(request, found, outcome);
    });
}
