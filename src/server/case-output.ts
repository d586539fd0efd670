import { resolveComparator } from "../core/comparator.ts";
import type { EvalScoring, Scores } from "../core/eval.ts";
import type { StageRecord } from "../core/stage.ts";
import type { Verdict } from "../core/verdict.ts";
import { outputAsDraft } from "../datasets/output-as-draft.ts";
import { scoreCase } from "../report/score-case.ts";
import { identifyInput, isScorable } from "../runner/plan-cases.ts";
import {
  type Dataset,
  type DatasetCase,
  inputKindOf,
  listDatasetNames,
  openDataset,
  readLabel,
} from "../store/dataset.ts";
import { isDirectory } from "../store/document-files.ts";
import { type CaseError, type CaseResult, jobKey, type RunSummary } from "../store/run-format.ts";
import { readResultAt, resultsPath } from "../store/run-log.ts";
import { datasetsDirectory, fromStoredPath, type Workspace } from "../store/workspace.ts";
import { casesWithDocument } from "./add-document.ts";
import { documentOf } from "./find-case.ts";
import { tallyOf } from "./run-detail.ts";

export interface Judgement {
  /** Where the truth is, which for a dropped file is another dataset than the run's. */
  readonly dataset: string;
  readonly caseId: string;
  readonly scores: Scores;
  readonly verdicts: readonly Verdict[];
}

/** What one strategy said about one case. */
export interface CaseOutput {
  readonly input?: unknown;
  /** Null when the case failed. */
  readonly output: unknown;
  /** The output in the shape of the truth, to be corrected. */
  readonly draft?: unknown;
  readonly error?: CaseError | undefined;
  readonly warnings: readonly string[];
  readonly stages: readonly Pick<StageRecord, "name" | "durationMs" | "costUsd" | "cached">[];
  /** Absent when no verified label is known for this input. */
  readonly judgement?: Judgement | undefined;
}

interface Candidate {
  readonly dataset: Dataset;
  readonly source: DatasetCase;
}

/** The run's own case, and then each case elsewhere that has the same document. */
function* candidatesFor(
  workspace: Workspace,
  run: RunSummary,
  result: CaseResult,
): Generator<Candidate> {
  const directory = fromStoredPath(workspace, run.datasetPath);
  if (!isDirectory(directory)) return;
  const own = openDataset(directory);
  const source = own.cases.find(({ id }) => id === result.caseId);
  if (!source || identifyInput(source).inputHash !== result.metadata.inputHash) return;
  yield { dataset: own, source };
  if (source.kind === "json" || result.metadata.inputHash === null) return;
  const document = documentOf(source);
  for (const other of listDatasetNames(workspace).map((name) =>
    datasetsDirectory(workspace, name),
  )) {
    try {
      if (inputKindOf(other) !== "document") continue;
      const dataset = openDataset(other);
      yield* casesWithDocument(dataset, document).map((same) => ({ dataset, source: same }));
    } catch {
      // The list of datasets tells what is wrong with this one.
    }
  }
}

function judge(
  workspace: Workspace,
  scoring: EvalScoring,
  run: RunSummary,
  result: CaseResult,
): Judgement | undefined {
  for (const { dataset, source } of candidatesFor(workspace, run, result)) {
    const label = readLabel(source);
    const truth = scoring.truthSchema.safeParse(label.expectedOutput);
    if (!isScorable(label, run.includeDrafts) || !truth.success) continue;
    const { scores, verdicts } = scoreCase(scoring, resolveComparator(scoring.comparators), {
      output:
        result.metadata.status === "ok"
          ? scoring.outputSchema.parse(result.extractedData)
          : undefined,
      truth: truth.data,
      input: source.kind === "json" ? scoring.inputSchema.parse(source.line.input) : undefined,
    });
    return { dataset: dataset.name, caseId: source.id, scores, verdicts };
  }
  return undefined;
}

/** Of the first repeat. Null until that has run. */
export async function readCaseOutput(
  workspace: Workspace,
  run: RunSummary,
  caseId: string,
): Promise<CaseOutput | null> {
  const position = tallyOf(workspace, run).positions.get(jobKey(caseId, 0));
  const result = position && readResultAt(resultsPath(workspace, run.id), position);
  if (!result || result.metadata.status === "interrupted") return null;
  const { input, error, warnings = [], stages } = result.metadata;
  const scoring = await workspace.registry.getEval(run.eval);
  const output = result.metadata.status === "ok" ? result.extractedData : null;
  return {
    input,
    output,
    draft: output === null ? undefined : outputAsDraft(scoring, output),
    error,
    warnings,
    stages: stages.map(({ name, durationMs, costUsd, cached }) => ({
      name,
      durationMs,
      costUsd,
      cached,
    })),
    judgement: judge(workspace, scoring, run, result),
  };
}
