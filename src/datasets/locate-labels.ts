import type { CaseFilter } from "../core/case-filter.ts";
import { drain } from "../core/drain.ts";
import type { BenchmarkEvalDefinition, LocateRequest } from "../core/eval.ts";
import { CaseFailure } from "../core/failure.ts";
import { InputError } from "../core/input-error.ts";
import { toLocatedBox } from "../core/place.ts";
import { validate } from "../core/validation.ts";
import { poolSize } from "../documents/workers/worker-pool.ts";
import { type ResultList, resultListSchema } from "../lab/result-row.ts";
import { type Dataset, type DatasetCase, labelSource } from "../store/dataset.ts";
import { currentDocument } from "../store/document-reference.ts";
import { readRevisedLabel } from "../store/revised-label.ts";
import type { Workspace } from "../store/workspace.ts";
import { changeLabel } from "./change-label.ts";
import { chooseCases, evalOf, openCases } from "./open-cases.ts";

export interface LocateOptions extends CaseFilter {
  /** Finds the rows and saves no label. */
  readonly dryRun?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface LocatedLabel {
  readonly caseId: string;
  /** How many rows gained a box. */
  readonly located: number;
  /** The names of the rows that still have none. */
  readonly notFound: readonly string[];
  /** Why the label was left as it is. */
  readonly problem?: string;
}

export interface LocatedLabels {
  /** Those that had rows with no box, or a problem. */
  readonly cases: readonly LocatedLabel[];
  /** How many were not reached, after a signal. */
  readonly left: number;
}

interface Job extends Pick<LocateRequest, "workspaceDirectory" | "signal" | "inBackground"> {
  readonly dataset: Dataset;
  readonly definition: BenchmarkEvalDefinition;
  readonly dryRun?: boolean | undefined;
}

async function addBoxes(source: DatasetCase, job: Job): Promise<Omit<LocatedLabel, "caseId">> {
  const { dataset, definition, dryRun, ...request } = job;
  const { label, revision } = readRevisedLabel(source);
  const output = label.expectedOutput;
  const rows =
    output === undefined ? [] : validate(resultListSchema, output, labelSource(source)).parameters;
  if (rows.every(({ bbox }) => bbox)) return { located: 0, notFound: [] };
  const path = source.kind === "document" && source.documentPath;
  if (!path) throw new InputError('It has no document. Add it with "recbench dataset add".');

  const places = await definition.locateRows?.({
    ...request,
    document: currentDocument(path),
    output,
  });
  const boxes = rows.map(({ bbox, page }, index) => {
    const place = bbox ? undefined : places?.[index];
    // A box is drawn on its row's page, and that is not ours to correct.
    return place && (page ?? place.page) === place.page ? toLocatedBox(place) : undefined;
  });
  const located = boxes.filter(Boolean).length;
  const notFound = rows.flatMap(({ name, bbox }, index) => (bbox || boxes[index] ? [] : name));
  if (dryRun || located === 0) return { located, notFound };

  // The rows as they are written, since the schema respells numbers and pages.
  const written = output as ResultList;
  const parameters = written.parameters.map((row, index) =>
    boxes[index] ? { ...row, bbox: boxes[index] } : row,
  );
  const changed = { ...label, expectedOutput: { ...written, parameters } };
  const change = { source, label: changed, baseRevision: revision, by: "Locating rows" };
  if ((await changeLabel(dataset, change, undefined)).kind === "saved")
    return { located, notFound };
  throw new InputError("Its label was changed meanwhile. Locate its rows again.");
}

/** Gives a located box to each row of one label that has no box, and changes nothing else. */
export async function locateLabel(source: DatasetCase, job: Job): Promise<LocatedLabel> {
  try {
    return { caseId: source.id, ...(await addBoxes(source, job)) };
  } catch (error) {
    job.signal.throwIfAborted();
    if (!(error instanceof CaseFailure || error instanceof InputError)) throw error;
    return { caseId: source.id, located: 0, notFound: [], problem: error.message };
  }
}

export async function evalThatLocates(
  workspace: Workspace,
  dataset: Dataset,
): Promise<BenchmarkEvalDefinition> {
  const definition =
    dataset.inputKind === "document" ? await evalOf(workspace, dataset, undefined) : undefined;
  if (definition?.locateRows) return definition;
  throw new InputError(
    `The labels of "${dataset.name}" are not rows on pages, so there is nothing to locate.`,
  );
}

/** Locates the rows of a dataset's labels. Each label is saved as soon as it is done. */
export async function locateLabels(
  workspace: Workspace,
  name: string,
  { dryRun, signal = new AbortController().signal, onProgress, ...filter }: LocateOptions = {},
): Promise<LocatedLabels> {
  const dataset = openCases(workspace, name);
  const definition = await evalThatLocates(workspace, dataset);
  const wanted = chooseCases(dataset, filter).cases;
  const job = { dataset, definition, dryRun, signal, workspaceDirectory: workspace.directory };
  const outcomes = new Map<string, LocatedLabel>();
  const jobs = wanted.map((source) => async (): Promise<void> => {
    try {
      if (signal.aborted) return;
      outcomes.set(source.id, await locateLabel(source, job));
      onProgress?.(outcomes.size, wanted.length);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  });
  await drain(jobs.values(), poolSize());
  const cases = wanted
    .flatMap(({ id }) => outcomes.get(id) ?? [])
    .filter(({ located, notFound, problem }) => located > 0 || notFound.length > 0 || problem);
  return { cases, left: wanted.length - outcomes.size };
}
