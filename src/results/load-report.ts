import { resolve } from "node:path";
import type { CaseFilter } from "../core/case-filter.ts";
import { type Comparator, type ComparatorChoice, resolveComparator } from "../core/comparator.ts";
import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import { noEffect } from "../core/no-effect.ts";
import { DEFAULT_EVAL } from "../core/registry.ts";
import { buildReport, type Report } from "../report/build-report.ts";
import { toReportedEval } from "../report/eval-description.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { secondOpinionComparator } from "../report/second-opinion.ts";
import { listRuns } from "../store/run-store.ts";
import { datasetsDirectory, fromStoredPath, type Workspace } from "../store/workspace.ts";
import { type BoardRuns, chooseBoardRuns } from "./board-runs.ts";
import { findRun } from "./find-run.ts";
import { RunScorer, type ScoringOptions } from "./run-scorer.ts";

export interface ReportOptions
  extends Partial<Pick<ScoringOptions, "truth" | "includeDrafts" | "detail">> {
  readonly comparator?: ComparatorChoice | undefined;
  readonly filter?: CaseFilter | undefined;
  readonly seed?: number | undefined;
  /** Whether to score under the eval's second-opinion comparator too. By default, for several runs. */
  readonly secondOpinion?: boolean | undefined;
}

export interface LoadedRuns {
  readonly definition: BenchmarkEvalDefinition;
  readonly comparator: Comparator;
  readonly runs: readonly ScoredRun[];
  readonly scorer: RunScorer;
  /** About the choice of these runs, and of the options. */
  readonly warnings?: readonly string[];
}

/** A user's own eval is handed the name mapping, and may well read it. */
const EVALS_WITHOUT_MAPPING = ["normalization", "loinc", "range", "fhir"];

function unusedOptions(
  evalId: string,
  { comparator, filter, truth, includeDrafts }: ReportOptions,
): string[] {
  return [
    ...noEffect(
      { "The name mapping": EVALS_WITHOUT_MAPPING.includes(evalId) && comparator?.nameMapping },
      `the eval "${evalId}" does not pair rows by it`,
    ),
    ...noEffect(
      { "Including drafts": truth === "snapshot" && includeDrafts },
      "a snapshot holds only the labels that the run began with",
    ),
    ...noEffect({ "An empty list of cases": filter?.caseIds?.length === 0 }, "all are scored"),
  ];
}

/** Rescores stored runs of one eval, given by id, name, label, prefix or `latest`. It calls no pipeline. */
export async function loadRuns(
  workspace: Workspace,
  references: readonly string[],
  options: ReportOptions = {},
): Promise<LoadedRuns> {
  const listing = listRuns(workspace);
  const found = references.map((reference) => findRun(workspace, reference, listing));
  const [evalId, ...otherEvals] = new Set(found.map((run) => run.eval));
  if (evalId === undefined) throw new InputError("No run was given. Name one, or give --dataset.");
  if (otherEvals.length > 0) {
    throw new InputError(
      `These runs belong to different evals (${[evalId, ...otherEvals].join(", ")}). Report each eval apart.`,
    );
  }
  const definition = await workspace.registry.getEval(evalId);
  const comparator = resolveComparator(definition.comparators, options.comparator);
  const wantsSecondOpinion = options.secondOpinion ?? found.length > 1;
  const scorer = new RunScorer(workspace, definition, {
    ...options,
    comparator,
    detail: options.detail ?? "errors",
    secondOpinion: wantsSecondOpinion ? secondOpinionComparator(definition, comparator) : undefined,
  });
  const runs = found.map(({ id }) => scorer.score(id));
  return { definition, comparator, scorer, runs, warnings: unusedOptions(evalId, options) };
}

export function reportOn(
  { definition, comparator, runs, warnings }: LoadedRuns,
  seed?: number,
): Report {
  return buildReport(toReportedEval(definition), comparator, runs, seed, warnings);
}

export async function loadReport(
  workspace: Workspace,
  references: readonly string[],
  options: ReportOptions = {},
): Promise<Report> {
  return reportOn(await loadRuns(workspace, references, options), options.seed);
}

/** Finds the runs by name or folder, so it works when the dataset itself is gone. */
export function boardRunsOn(workspace: Workspace, dataset: string, evalId?: string): BoardRuns {
  const folders = [
    datasetsDirectory(workspace, dataset),
    resolve(dataset),
    fromStoredPath(workspace, dataset),
  ];
  const all = listRuns(workspace).runs;
  const inFolder = all.filter((run) =>
    folders.includes(fromStoredPath(workspace, run.datasetPath)),
  );
  const runs = inFolder.length > 0 ? inFolder : all.filter((run) => run.dataset === dataset);
  const evals = runs.map((run) => run.eval);
  const chosen = evalId ?? (evals.includes(DEFAULT_EVAL) ? DEFAULT_EVAL : evals.at(-1));
  const ofEval = runs.filter((run) => run.eval === chosen);
  const board = chooseBoardRuns(workspace, ofEval);
  // While all are still running, their progress is all that there is to report.
  if (ofEval.length > 0) return board.runs.length > 0 ? board : { runs: ofEval, leftOut: [] };
  throw new InputError(
    `There is no ${evalId ? `${evalId} ` : ""}run on the dataset "${dataset}". Start one with "recbench run".`,
  );
}
