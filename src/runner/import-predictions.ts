import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { EvalScoring } from "../core/eval.ts";
import { messageOf } from "../core/input-error.ts";
import { validate } from "../core/validation.ts";
import type { FieldMapping } from "../providers/custom/field-mapping.ts";
import { type ReplyReader, replyReader } from "../providers/custom/map-reply.ts";
import { compiled } from "../store/compiled-schema.ts";
import { locateDataset, openDataset } from "../store/dataset.ts";
import { evalToRun } from "../store/dataset-eval.ts";
import { isHidden } from "../store/document-files.ts";
import { fileError } from "../store/file-error.ts";
import type { CaseError } from "../store/run-format.ts";
import { RunWriter } from "../store/run-writer.ts";
import { readJsonFile } from "../store/text-file.ts";
import { TRUTH_SUFFIX } from "../store/truth-file.ts";
import { routeTo, type Workspace } from "../store/workspace.ts";
import { snapshotTruth, toCaseResult } from "./case-result.ts";
import { type CasePlan, type CaseSelection, planCases, type SkippedCase } from "./plan-cases.ts";
import { EMPTY_PROFILE } from "./resolve-strategy.ts";
import type { CaseOutcome } from "./run-case.ts";
import { createMetadata } from "./run-plan.ts";

export interface PredictionsRequest extends CaseSelection {
  readonly evalId?: string | undefined;
  readonly dataset: string;
  /** A folder with one `ID.json` a case. */
  readonly predictions: string;
  readonly name?: string | undefined;
  /** Turns the other system's JSON into the eval's output. */
  readonly mapping?: FieldMapping | undefined;
}

export interface ImportedPredictions {
  readonly runId: string;
  readonly skipped: readonly SkippedCase[];
  /** Files that name no case of the dataset. */
  readonly unused: readonly string[];
}

function listPredictions(directory: string): Map<string, string> {
  try {
    const names = readdirSync(directory).filter(
      (name) => /\.json$/i.test(name) && !isHidden(name) && !name.endsWith(TRUTH_SUFFIX),
    );
    return new Map(names.map((name) => [name.slice(0, -".json".length).normalize("NFC"), name]));
  } catch (error) {
    throw fileError("read", directory, error);
  }
}

function outcomeOf(output: unknown, error?: CaseError): CaseOutcome {
  const status = error ? "failed" : "ok";
  return {
    output,
    metadata: { status, error, startedAt: Date.now(), latencyMs: null, costUsd: null, stages: [] },
  };
}

function readPrediction(
  scoring: EvalScoring,
  path: string,
  { source }: CasePlan,
  readReply: ReplyReader,
): CaseOutcome {
  try {
    const input = source.kind === "json" ? source.line.input : undefined;
    const output = readReply(readJsonFile(path), path, input);
    const remedy = "Correct it, or give --field-mapping for JSON of another shape.";
    return outcomeOf(validate(compiled(scoring.outputSchema), output, path, remedy));
  } catch (error) {
    return outcomeOf(null, { kind: "unparsable", message: messageOf(error) });
  }
}

/** Stores another system's answers as a run. A missing or unreadable file is a failed case. */
export async function importPredictions(
  workspace: Workspace,
  request: PredictionsRequest,
): Promise<ImportedPredictions> {
  const definition = await evalToRun(workspace, request.dataset, request.evalId);
  const dataset = openDataset(locateDataset(workspace, request.dataset), definition.inputKind);
  const { cases, skipped } = planCases(definition, dataset, request);
  const readReply = replyReader(definition, request.mapping);
  const directory = resolve(request.predictions);
  const files = listPredictions(directory);
  // With its path, since many systems call their folder `out`.
  const id =
    request.name ??
    (routeTo(workspace, directory).replace(/^(\.\.(\/|$))+/, "") || basename(directory));
  const identity = { id, spec: id, family: "custom", version: undefined } as const;
  const strategy = { ...identity, options: {}, members: [], profile: EMPTY_PROFILE };
  const metadata = createMetadata(workspace, { definition, dataset, strategy, cases }, request);

  const writer = await RunWriter.open(workspace, { ...metadata, origin: "score" });
  try {
    for (const casePlan of cases) {
      const caseId = casePlan.planned.id;
      const file = files.get(caseId);
      const missing = `There is no prediction ${join(directory, `${caseId}.json`)}.`;
      const outcome = file
        ? readPrediction(definition, join(directory, file), casePlan, readReply)
        : outcomeOf(null, { kind: "input", message: missing });
      writer.append(
        toCaseResult(casePlan, 0, snapshotTruth(casePlan, metadata.includeDrafts), outcome),
      );
    }
  } catch (error) {
    writer.close(messageOf(error));
    throw error;
  }
  writer.close();
  for (const { id: caseId } of dataset.cases) files.delete(caseId);
  return { runId: metadata.id, skipped, unused: [...files.values()] };
}
