import { resolve } from "node:path";
import type { z } from "zod";
import type { CaseFilter } from "../core/case-filter.ts";
import { type Comparator, type ComparatorChoice, resolveComparator } from "../core/comparator.ts";
import type { BenchmarkEvalDefinition, EvalScoring } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import { noEffect } from "../core/no-effect.ts";
import { DEFAULT_EVAL } from "../core/registry.ts";
import { REMEDIES } from "../core/remedies.ts";
import { validate } from "../core/validation.ts";
import { buildReport, type Report } from "../report/build-report.ts";
import { duelAdvice } from "../report/duel-advice.ts";
import { heldOutIn, withHeldOutOpen } from "../report/held-out.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { secondOpinionComparator, withSecondOpinion } from "../report/second-opinion.ts";
import { sliceValues } from "../report/slice-dimensions.ts";
import { compiled } from "../store/compiled-schema.ts";
import type { RunSummary } from "../store/run-format.ts";
import { everyResult } from "../store/run-log.ts";
import { listRuns } from "../store/run-store.ts";
import { datasetsDirectory, fromStoredPath, type Workspace } from "../store/workspace.ts";
import { type BoardRuns, chooseBoardRuns } from "./board-runs.ts";
import { findRun } from "./find-run.ts";
import { kinshipWarnings, withOrigins } from "./run-origins.ts";
import { RunScorer, type ScoringOptions } from "./run-scorer.ts";
import { withTuning } from "./run-tuning.ts";

export interface ReportOptions
  extends Partial<Pick<ScoringOptions, "truth" | "includeDrafts" | "detail" | "onBrokenLabel">> {
  /** Scores the runs under this eval in place of their own, if its schemas accept them. */
  readonly evalId?: string | undefined;
  readonly comparator?: ComparatorChoice | undefined;
  readonly filter?: CaseFilter | undefined;
  readonly seed?: number | undefined;
  /** Opens the held-out cases of a split dataset, which are otherwise only scored. */
  readonly heldOut?: boolean | undefined;
  /** Keys of the cases' metadata to slice by, beside those that are chosen anyway. */
  readonly sliceBy?: readonly string[] | undefined;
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
  readonly sliceBy?: readonly string[] | undefined;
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

function unusedSlices(runs: readonly ScoredRun[], { sliceBy = [] }: ReportOptions): string[] {
  return sliceBy.flatMap((key) => {
    const isStated = runs.some(({ cases }) =>
      cases.some(({ metadata }) => sliceValues(metadata, key).length > 0),
    );
    return noEffect({ [`The slice "${key}"`]: !isStated }, "no case has that key in its metadata");
  });
}

/** Under another eval, an output that does not fit is no failure of the pipeline's, so it refuses. */
function requireScorable(workspace: Workspace, scoring: EvalScoring, run: RunSummary): void {
  const refusal = `The eval "${scoring.evalId}" cannot score the run ${run.id}, which is of "${run.eval}"`;
  const remedy = "Report it under its own eval.";
  for (const { caseId, extractedData, groundTruth, metadata } of everyResult(workspace, run.id)) {
    if ((metadata.input === undefined) !== (scoring.inputKind === "document")) {
      throw new InputError(`${refusal}: one reads documents, and the other JSON. ${remedy}`);
    }
    const check = (part: string, schema: z.ZodType, data: unknown): unknown =>
      validate(compiled(schema), data, `${refusal}. The ${part} of "${caseId}"`, remedy);
    if (metadata.input !== undefined) check("input", scoring.inputSchema, metadata.input);
    if (metadata.status === "ok") check("output", scoring.outputSchema, extractedData);
    if (groundTruth) check("label", scoring.truthSchema, groundTruth.data);
  }
}

/** Rescores stored runs of one eval, given by id, name, label, prefix or `latest`. It calls no pipeline. */
export async function loadRuns(
  workspace: Workspace,
  references: readonly string[],
  options: ReportOptions = {},
): Promise<LoadedRuns> {
  const listing = listRuns(workspace);
  const found = references.map((reference) => findRun(workspace, reference, listing));
  const [evalId, ...otherEvals] = new Set(found.map((run) => options.evalId ?? run.eval));
  if (evalId === undefined) throw new InputError("No run was given. Name one, or give --dataset.");
  if (otherEvals.length > 0) {
    throw new InputError(
      `These runs belong to different evals (${[evalId, ...otherEvals].join(", ")}). Report each eval apart.`,
    );
  }
  const definition = await workspace.registry.getEval(evalId);
  const comparator = resolveComparator(definition.comparators, options.comparator);
  const foreign = found.filter((run) => run.eval !== evalId);
  for (const run of foreign) requireScorable(workspace, definition, run);
  const detail = options.detail ?? "errors";
  const scorer = new RunScorer(workspace, definition, { ...options, comparator, detail });
  const second =
    (options.secondOpinion ?? found.length > 1) && secondOpinionComparator(definition, comparator);
  const secondScorer =
    second &&
    new RunScorer(workspace, definition, { ...options, comparator: second, detail: "scores" });
  const scored = found.map(({ id }) =>
    secondScorer
      ? withSecondOpinion(scorer.score(id), secondScorer.score(id), definition.primaryScore)
      : scorer.score(id),
  );
  const runs = withHeldOutOpen(
    withTuning(workspace, scored, listing.runs),
    options.heldOut === true,
  );
  const hearsRuns = runs.length > 1 && detail !== "scores";
  const warnings = [
    ...foreign.map((run) => `The run ${run.id} is of "${run.eval}", and is scored as "${evalId}".`),
    ...unusedOptions(evalId, options),
    ...unusedSlices(runs, options),
    ...duelAdvice(runs),
    ...noEffect(
      { "Opening the held-out cases": options.heldOut && !heldOutIn(runs) },
      "there are none",
    ),
    ...(hearsRuns ? kinshipWarnings(workspace) : []),
  ];
  return {
    definition,
    comparator,
    scorer,
    runs: runs.length > 1 ? withOrigins(workspace, runs) : runs,
    warnings,
    sliceBy: options.sliceBy,
  };
}

export function reportOn(
  { definition, comparator, runs, warnings, sliceBy }: LoadedRuns,
  seed?: number,
): Report {
  return buildReport(definition, comparator, runs, seed, warnings, sliceBy);
}

export async function loadReport(
  workspace: Workspace,
  references: readonly string[],
  options: ReportOptions = {},
): Promise<Report> {
  return reportOn(await loadRuns(workspace, references, options), options.seed);
}

/** Finds the runs by name or folder, so it works when the dataset itself is gone. */
export function boardRunsOn(
  workspace: Workspace,
  dataset: string,
  evalId?: string,
  byTag?: CaseFilter,
): BoardRuns {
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
  const board = chooseBoardRuns(workspace, ofEval, byTag);
  // While all are still running, their progress is all that there is to report.
  if (ofEval.length > 0) return board.runs.length > 0 ? board : { runs: ofEval, leftOut: [] };
  throw new InputError(
    `There is no ${evalId ? `${evalId} ` : ""}run on the dataset "${dataset}". ${REMEDIES.startRun}`,
  );
}
