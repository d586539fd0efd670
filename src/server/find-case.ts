import type { Context } from "hono";
import type { DocumentReference } from "../core/document.ts";
import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { type Dataset, type DatasetCase, listDatasetNames, openDataset } from "../store/dataset.ts";
import { ownEvals } from "../store/dataset-eval.ts";
import { isDirectory } from "../store/document-files.ts";
import { currentDocument } from "../store/document-reference.ts";
import type { RunSummary } from "../store/run-format.ts";
import { runById } from "../store/run-store.ts";
import {
  datasetsDirectory,
  fromStoredPath,
  type Workspace,
  type WorkspaceFolder,
} from "../store/workspace.ts";
import { HttpError } from "./http-error.ts";

/** A name from a request is only ever compared with a listing, so it cannot lead elsewhere. */
export function datasetDirectoryNamed(workspace: WorkspaceFolder, name: string): string {
  const known = listDatasetNames(workspace).find((other) => other.normalize() === name.normalize());
  if (known !== undefined) return datasetsDirectory(workspace, known);
  throw new HttpError(404, `There is no dataset "${name}" under datasets/.`);
}

export function datasetNamed(workspace: WorkspaceFolder, name: string): Dataset {
  return openDataset(datasetDirectoryNamed(workspace, name));
}

export function runWithId(workspace: WorkspaceFolder, runId: string): RunSummary {
  const run = runById(workspace, runId);
  if (run) return run;
  throw new HttpError(404, `There is no run "${runId}".`);
}

export function caseWithId(dataset: Dataset, caseId: string): DatasetCase {
  const found = dataset.cases.find(({ id }) => id === caseId);
  if (found) return found;
  throw new HttpError(404, `The dataset "${dataset.name}" has no case "${caseId}".`);
}

export interface FoundCase {
  readonly dataset: Dataset;
  readonly source: DatasetCase;
  /** Known when the case was reached through a run. */
  readonly evalId?: string;
}

export function findCase(workspace: WorkspaceFolder, request: Context): FoundCase {
  const { dataset: name, run: runId = "", case: caseId = "" } = request.req.param();
  if (name !== undefined) {
    const dataset = datasetNamed(workspace, name);
    return { dataset, source: caseWithId(dataset, caseId) };
  }
  const run = runWithId(workspace, runId);
  const directory = fromStoredPath(workspace, run.datasetPath);
  if (!isDirectory(directory)) throw new HttpError(404, `The dataset "${run.dataset}" is gone.`);
  const dataset = openDataset(directory);
  return { dataset, source: caseWithId(dataset, caseId), evalId: run.eval };
}

/** The eval of the run that leads to the case, or else its dataset's own or likeliest. */
export async function evalsOfCase(
  workspace: Workspace,
  { evalId, dataset }: FoundCase,
): Promise<BenchmarkEvalDefinition[]> {
  return evalId ? [await workspace.registry.getEval(evalId)] : ownEvals(workspace, dataset);
}

export function documentOf(source: DatasetCase): DocumentReference {
  const path = source.kind === "document" ? source.documentPath : undefined;
  if (!path) throw new HttpError(404, `The case "${source.id}" has no document.`);
  return currentDocument(path);
}
