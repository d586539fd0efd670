import { basename, join, resolve } from "node:path";
import { messageOf, unlessBroken } from "../core/input-error.ts";
import { validate } from "../core/validation.ts";
import { fieldMappingSchema } from "../providers/custom/field-mapping.ts";
import { locateDataset, openDataset } from "../store/dataset.ts";
import { evalToRun } from "../store/dataset-eval.ts";
import { hashJson } from "../store/hash.ts";
import type { CaseResult, RunMetadata } from "../store/run-format.ts";
import { listRuns, readRunMetadata } from "../store/run-store.ts";
import { RunWriter } from "../store/run-writer.ts";
import { createRedactor } from "../store/secrets.ts";
import { routeTo, type Workspace } from "../store/workspace.ts";
import { snapshotTruth, toCaseResult } from "./case-result.ts";
import { type CasePlan, type CaseSelection, planCases, type SkippedCase } from "./plan-cases.ts";
import {
  type Prediction,
  type Predictions,
  readPredictions,
} from "./predictions/read-predictions.ts";
import type { FactChoice } from "./predictions/run-facts.ts";
import { EMPTY_PROFILE } from "./resolve-strategy.ts";
import type { CaseOutcome } from "./run-case.ts";
import { createMetadata } from "./run-plan.ts";

export interface PredictionsRequest extends CaseSelection, FactChoice {
  readonly evalId?: string | undefined;
  readonly dataset: string;
  /** A JSON or JSON Lines file, a stored run's folder, or a folder with one `ID.json` a case. */
  readonly predictions: string;
  readonly name?: string | undefined;
  /** Turns the other system's JSON into the eval's output. */
  readonly mapping?: Readonly<Record<string, string | number>> | undefined;
}

export interface ImportedPredictions {
  readonly runId: string;
  /** False when this very run was stored before. It is the latest run again. */
  readonly isNew: boolean;
  readonly skipped: readonly SkippedCase[];
  /** Files and records that name no case of the dataset. */
  readonly unused: readonly string[];
  /** What was taken from where, in sentences. */
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
}

const NO_LATENCY = "Left out of p50 and p95, with no stored time.";
const ONE_LATENCY = "One latency was given for all cases, so p50 and p95 are that figure.";

/** With its path, since many systems call their folder `out`. */
function defaultName(workspace: Workspace, { path, isFilePerCase }: Predictions): string {
  const route = routeTo(workspace, path).replace(/^(\.\.(\/|$))+/, "");
  return (
    (isFilePerCase ? route : route.replace(/^results\/|\.(jsonl?|ndjson)$/gi, "")) || basename(path)
  );
}

function missingPrediction({ path, isFilePerCase }: Predictions, caseId: string): Prediction {
  const message = isFilePerCase
    ? `There is no prediction ${join(path, `${caseId}.json`)}.`
    : `${path} has no prediction for this case.`;
  return { output: null, error: { kind: "input", message }, costUsd: null, latencyMs: null };
}

/** The same answers under the same name, with the same facts, on the same documents and labels. */
function findTwin(workspace: Workspace, run: RunMetadata): RunMetadata | undefined {
  return listRuns(workspace)
    .runs.filter(
      ({ strategy, datasetPath, status }) =>
        strategy === run.strategy && datasetPath === run.datasetPath && status === "complete",
    )
    .flatMap(({ id }) => unlessBroken(() => readRunMetadata(workspace, id)) ?? [])
    .findLast(({ importHash, name }) => importHash === run.importHash && name === run.name);
}

async function store(
  workspace: Workspace,
  run: RunMetadata,
  results: Iterable<CaseResult>,
): Promise<void> {
  const writer = await RunWriter.open(workspace, run);
  try {
    for (const result of results) writer.append(result);
  } catch (error) {
    writer.close(messageOf(error));
    throw error;
  }
  writer.close();
}

/** Stores another system's answers as a run. A missing or unreadable answer is a failed case. */
export async function importPredictions(
  workspace: Workspace,
  request: PredictionsRequest,
): Promise<ImportedPredictions> {
  const definition = await evalToRun(workspace, request.dataset, request.evalId);
  const dataset = openDataset(locateDataset(workspace, request.dataset), definition.inputKind);
  const { cases, skipped, warnings: ofChoice } = planCases(definition, dataset, request);
  const mapping =
    request.mapping && validate(fieldMappingSchema, request.mapping, "The field mapping");
  const predictions = readPredictions(resolve(request.predictions), definition, dataset, {
    ...request,
    mapping,
  });
  const { byCase, facts, unused, notes, warnings } = predictions;
  const repeats = [...byCase.values()].reduce((most, { length }) => Math.max(most, length), 1);
  const redact = createRedactor(workspace.environment);

  const isTimed = [...byCase.values()].flat().some(({ latencyMs }) => latencyMs !== null);

  function latencyWarnings({ error, latencyMs }: Omit<Prediction, "output">): string[] | undefined {
    if (request.latencyMs !== undefined) return [ONE_LATENCY];
    return isTimed && !error && latencyMs === null ? [NO_LATENCY] : undefined;
  }

  function* resultsOf(plans: readonly CasePlan[], startedAt: number): Generator<CaseResult> {
    for (const plan of plans) {
      const { id } = plan.planned;
      const snapshot = snapshotTruth(plan, request.includeDrafts ?? false);
      for (let repeat = 0; repeat < repeats; repeat++) {
        const { output, ...found } = byCase.get(id)?.[repeat] ?? missingPrediction(predictions, id);
        const metadata: CaseOutcome["metadata"] = {
          ...found,
          status: found.error ? "failed" : "ok",
          error: redact(found.error),
          startedAt,
          stages: [],
          warnings: latencyWarnings(found),
        };
        yield toCaseResult(plan, repeat, snapshot, { output, metadata });
      }
    }
  }

  const id = request.name ?? defaultName(workspace, predictions);
  const [models, family = "custom", ranOn] = [
    facts.models.value,
    facts.family.value,
    facts.date.value,
  ];
  const profile = { ...EMPTY_PROFILE, models };
  const strategy = { id, spec: id, family, version: undefined, options: {}, members: [], profile };
  // A folder of answers is a pipeline's working output, and each scoring of it is a new run.
  const importHash = predictions.isFilePerCase
    ? undefined
    : hashJson([
        definition.evalId,
        models,
        family,
        ranOn,
        Array.from(resultsOf(cases, 0), (result) => hashJson(result)),
      ]);
  const run: RunMetadata = {
    ...createMetadata(workspace, { definition, dataset, strategy, cases }, { ...request, repeats }),
    origin: "score",
    modelsAnswered: models,
    ranOn,
    importHash,
  };
  const twin = importHash ? findTwin(workspace, run) : undefined;
  // A script that goes on to "gate latest" must get the run that it has just scored.
  if (twin) await store(workspace, { ...twin, createdAt: run.createdAt }, []);
  else await store(workspace, run, resultsOf(cases, Date.now()));
  return {
    runId: (twin ?? run).id,
    isNew: !twin,
    skipped,
    unused,
    notes,
    warnings: [...ofChoice, ...warnings],
  };
}
