import { mkdirSync } from "node:fs";
import { Hono } from "hono";
import { z } from "zod";
import { messageOf } from "../../core/input-error.ts";
import { LIMITS } from "../../core/limits.ts";
import { type CaseStatus, statusOfCase } from "../../store/case-status.ts";
import { type InputKind, listDatasetNames } from "../../store/dataset.ts";
import { requireSafeName } from "../../store/dataset-writer.ts";
import { datasetsDirectory } from "../../store/workspace.ts";
import { addDocument, addUpload } from "../add-document.ts";
import { evalsOfDataset } from "../dataset-evals.ts";
import {
  CASE_PATHS,
  datasetDirectoryNamed,
  datasetNamed,
  documentOf,
  findCase,
} from "../find-case.ts";
import { HttpError } from "../http-error.ts";
import { readBody, readBytes, readQuery } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

export interface DatasetDetail {
  readonly name: string;
  readonly inputKind: InputKind;
  /** The evals that can read it. */
  readonly evals: readonly string[];
  readonly cases: readonly CaseStatus[];
}

export interface DatasetSummary extends Omit<DatasetDetail, "cases"> {
  readonly total: number;
  readonly verified: number;
  readonly drafts: number;
  /** Why it cannot be opened. One such dataset must not hide the others. */
  readonly problem?: string;
}

const nameSchema = z.object({ name: z.string().min(1) });

export function datasetRoutes({ workspace, events }: ServerContext): Hono {
  const routes = new Hono();

  async function describe(name: string): Promise<DatasetDetail> {
    const dataset = datasetNamed(workspace, name);
    const evals = await evalsOfDataset(workspace, dataset);
    return { name, inputKind: dataset.inputKind, evals, cases: dataset.cases.map(statusOfCase) };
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

  function announce<Change extends { readonly dataset: string }>(change: Change): Change {
    events.publish({ type: "dataset-changed", dataset: change.dataset });
    return change;
  }

  routes.get("/datasets", async (request) =>
    request.json(await Promise.all(listDatasetNames(workspace).map(summarise))),
  );

  routes.post("/datasets", async (request) => {
    const name = requireSafeName((await readBody(request, nameSchema)).name, "dataset");
    if (mkdirSync(datasetsDirectory(workspace, name), { recursive: true }) === undefined) {
      throw new HttpError(409, `There is a dataset "${name}" already. Choose another name.`);
    }
    return request.json(announce({ dataset: name }), 201);
  });

  routes.get("/datasets/:dataset", async (request) =>
    request.json(await describe(request.req.param("dataset"))),
  );

  routes.post("/datasets/:dataset/documents", async (request) => {
    const directory = datasetDirectoryNamed(workspace, request.req.param("dataset"));
    const { name } = readQuery(request, nameSchema);
    const bytes = await readBytes(request, LIMITS.documentBytes, name);
    return request.json(announce(await addUpload(directory, name, bytes)));
  });

  for (const path of CASE_PATHS) {
    routes.post(`${path}/copy`, async (request) => {
      const { dataset } = await readBody(request, z.strictObject({ dataset: z.string() }));
      const document = documentOf(findCase(workspace, request).source);
      return request.json(
        announce(addDocument(datasetDirectoryNamed(workspace, dataset), document)),
      );
    });
  }
  return routes;
}
