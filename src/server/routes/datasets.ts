import { mkdirSync } from "node:fs";
import { Hono } from "hono";
import { z } from "zod";
import { messageOf } from "../../core/input-error.ts";
import { LIMITS } from "../../core/limits.ts";
import { DEFAULT_EVAL } from "../../core/registry.ts";
import { UPLOADS } from "../../core/uploads.ts";
import { splitDataset, undoSplit } from "../../datasets/split-dataset.ts";
import { tagCases } from "../../datasets/tag-cases.ts";
import { type CaseStatus, statusOfCase } from "../../store/case-status.ts";
import { type InputKind, listDatasetNames } from "../../store/dataset.ts";
import { evalsThatRead, recordEval } from "../../store/dataset-eval.ts";
import { requireSafeName } from "../../store/dataset-writer.ts";
import { readSplitRecord, type SplitRecord } from "../../store/split-record.ts";
import { datasetsDirectory } from "../../store/workspace.ts";
import { addDocument, addUpload } from "../add-document.ts";
import type { EventHub } from "../event-hub.ts";
import { datasetDirectoryNamed, datasetNamed, documentOf, findCase } from "../find-case.ts";
import { HttpError } from "../http-error.ts";
import { jsonBody, query, readBytes } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

export interface DatasetDetail {
  readonly name: string;
  readonly inputKind: InputKind;
  /** The evals that can read it, its own first. */
  readonly evals: readonly string[];
  readonly cases: readonly CaseStatus[];
  /** Absent unless it is split into development and held-out cases. */
  readonly split?: Pick<SplitRecord, "seed" | "heldOutShare"> | undefined;
}

export interface DatasetSummary extends Omit<DatasetDetail, "cases"> {
  readonly total: number;
  readonly verified: number;
  readonly drafts: number;
  /** Why it cannot be opened. One such dataset must not hide the others. */
  readonly problem?: string;
}

const nameSchema = z.object({ name: z.string().min(1) });
const newDatasetSchema = nameSchema.extend({ eval: z.string().default(DEFAULT_EVAL) });
const words = z.array(z.string()).optional();
const dryRun = z.boolean().optional();
const tagSchema = z.strictObject({
  add: words,
  remove: words,
  caseIds: words,
  tags: words,
  excludeTags: words,
  all: z.boolean().optional(),
  dryRun,
});
const splitSchema = z.strictObject({
  heldOutShare: z.number().optional(),
  seed: z.number().int().min(0).optional(),
  fresh: z.boolean().optional(),
  dryRun,
});
const copySchema = z.strictObject({ dataset: z.string() });

function announce<Change extends { readonly dataset: string }>(
  events: EventHub,
  change: Change,
): Change {
  events.publish({ type: "dataset-changed", dataset: change.dataset });
  return change;
}

export function datasetRoutes({ workspace, events }: ServerContext) {
  async function describe(name: string): Promise<DatasetDetail> {
    const dataset = datasetNamed(workspace, name);
    const evals = await evalsThatRead(workspace, dataset);
    const cases = dataset.cases.map((source) => statusOfCase(source, evals[0]));
    const record = readSplitRecord(dataset.directory);
    const split = record && { seed: record.seed, heldOutShare: record.heldOutShare };
    return {
      name,
      inputKind: dataset.inputKind,
      evals: evals.map(({ evalId }) => evalId),
      cases,
      split,
    };
  }

  async function summarise(name: string): Promise<DatasetSummary> {
    try {
      const { cases, ...rest } = await describe(name);
      const count = (wanted: CaseStatus["status"]): number =>
        cases.filter(({ status }) => status === wanted).length;
      return { ...rest, total: cases.length, verified: count("verified"), drafts: count("draft") };
    } catch (error) {
      return {
        name,
        inputKind: "document",
        evals: [],
        total: 0,
        verified: 0,
        drafts: 0,
        problem: messageOf(error),
      };
    }
  }

  return new Hono()
    .get("/", async (request) =>
      request.json(await Promise.all(listDatasetNames(workspace).map(summarise))),
    )
    .post("/", jsonBody(newDatasetSchema), async (request) => {
      const asked = request.req.valid("json");
      const name = requireSafeName(asked.name, "dataset");
      const { evalId, inputKind } = await workspace.registry.getEval(asked.eval);
      if (inputKind !== "document") {
        throw new HttpError(400, `The eval "${evalId}" reads no documents. Import its cases.`);
      }
      if (mkdirSync(datasetsDirectory(workspace, name), { recursive: true }) === undefined) {
        throw new HttpError(409, `There is a dataset "${name}" already. Choose another name.`);
      }
      // Files are dropped for any eval.
      if (name !== UPLOADS) recordEval(datasetsDirectory(workspace, name), evalId);
      return request.json(announce(events, { dataset: name }), 201);
    })
    .get("/:dataset", async (request) => request.json(await describe(request.req.param("dataset"))))
    .post("/:dataset/tags", jsonBody(tagSchema), async (request) => {
      const directory = datasetDirectoryNamed(workspace, request.req.param("dataset"));
      const asked = request.req.valid("json");
      const tagging = await tagCases(workspace, directory, asked);
      return request.json(asked.dryRun ? tagging : announce(events, tagging));
    })
    .post("/:dataset/split", jsonBody(splitSchema), async (request) => {
      const directory = datasetDirectoryNamed(workspace, request.req.param("dataset"));
      const asked = request.req.valid("json");
      const split = await splitDataset(workspace, directory, asked);
      return request.json(asked.dryRun ? split : announce(events, split));
    })
    .post("/:dataset/split/undo", jsonBody(z.strictObject({ dryRun })), async (request) => {
      const directory = datasetDirectoryNamed(workspace, request.req.param("dataset"));
      const asked = request.req.valid("json");
      const undone = await undoSplit(workspace, directory, asked);
      return request.json(asked.dryRun ? undone : announce(events, undone));
    })
    .post("/:dataset/documents", query(nameSchema), async (request) => {
      const directory = datasetDirectoryNamed(workspace, request.req.param("dataset"));
      const { name } = request.req.valid("query");
      const bytes = await readBytes(request, LIMITS.documentBytes, name);
      return request.json(announce(events, await addUpload(directory, name, bytes)));
    });
}

/** Copies a case's document into a dataset. */
export function copyRoute({ workspace, events }: ServerContext) {
  return new Hono().post("/copy", jsonBody(copySchema), (request) => {
    const document = documentOf(findCase(workspace, request).source);
    const directory = datasetDirectoryNamed(workspace, request.req.valid("json").dataset);
    return request.json(announce(events, addDocument(directory, document)));
  });
}
