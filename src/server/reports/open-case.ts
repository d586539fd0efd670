import { z } from "zod";
import type { CaseData, CaseFacts } from "../../report/score-case.ts";
import { ScoreCache } from "../../results/score-cache.ts";
import type { Scoring } from "../../results/score-keeper.ts";
import { readOutput } from "../../results/stored-case.ts";
import type { DatasetCase } from "../../store/dataset.ts";
import { fileStamp } from "../../store/hash.ts";
import type { CaseResult, RunSummary } from "../../store/run-format.ts";
import { readResultAt, readResultLines, resultsPath } from "../../store/run-log.ts";
import { fromStoredPath, type WorkspaceFolder } from "../../store/workspace.ts";
import { HttpError } from "../http-error.ts";
import { LenientTruth } from "./lenient-scorer.ts";
import type { ReportRequest } from "./report-request.ts";

const querySchema = z.object({ repeat: z.coerce.number().int().min(0).default(0) });

/** One case of a run, read in full. */
export interface OpenCase {
  readonly run: RunSummary;
  readonly scoring: Scoring;
  readonly facts: CaseFacts;
  readonly isLabelled: boolean;
  readonly result: CaseResult | undefined;
  readonly data: CaseData;
  /** Undefined when the dataset no longer has the input that ran. */
  readonly source: DatasetCase | undefined;
  /** It is scored against the dataset's labels, and not against the run's snapshot of them. */
  readonly hasCurrentTruth: boolean;
}

/** The score cache knows where each line lies, which saves reading a long run for one case. */
function findResult(
  workspace: WorkspaceFolder,
  runId: string,
  scoring: Scoring,
  facts: CaseFacts,
): CaseResult | undefined {
  const isWanted = ({ caseId, repeat }: Pick<CaseFacts, "caseId" | "repeat">): boolean =>
    caseId === facts.caseId && repeat === facts.repeat;
  const path = resultsPath(workspace, runId);
  const cached = new ScoreCache(workspace, scoring.definition, scoring.comparator).read(
    runId,
    fileStamp(path),
  );
  if (cached) {
    const position = cached.entries.find(({ stored }) => isWanted(stored))?.stored.position;
    return position && readResultAt(path, position);
  }
  let last: CaseResult | undefined;
  for (const { result } of readResultLines(path)) if (result && isWanted(result)) last = result;
  return last;
}

export async function openCase(
  request: ReportRequest,
  runId: string,
  caseId: string,
): Promise<OpenCase> {
  const { workspace } = request;
  const { repeat } = request.query(querySchema);
  const run = request.run(runId);
  const scoring = await request.scoring(run.eval);
  const { definition } = scoring;
  const { cases, unlabelled } = await request.scoreOne(run, scoring);
  const facts = [...cases, ...unlabelled].find(
    (one) => one.caseId === caseId && one.repeat === repeat,
  );
  if (!facts)
    throw new HttpError(
      404,
      `The run ${run.id} has no case "${caseId}"${repeat > 0 ? ` with repeat ${repeat}` : ""}.`,
    );

  const result = findResult(workspace, run.id, scoring, facts);
  const dataset = new LenientTruth(definition, fromStoredPath(workspace, run.datasetPath));
  const found = dataset.lookUp({ id: caseId, inputHash: facts.inputHash });
  const current =
    found.kind === "labelled" && found.truth.hash === facts.truthHash ? found.truth : undefined;
  const snapshot = result?.groundTruth;
  const truth = current
    ? current.read()
    : snapshot
      ? definition.truthSchema.parse(snapshot.data)
      : undefined;
  const { output, input } = readOutput(definition, result);
  return {
    run,
    scoring,
    facts,
    isLabelled: !unlabelled.includes(facts),
    result,
    data: { output, input, truth },
    source: found.kind === "input-changed" ? undefined : dataset.sourceOf(caseId),
    hasCurrentTruth: current !== undefined,
  };
}
