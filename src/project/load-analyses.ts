import { InputError } from "../core/input-error.ts";
import type { CompareOptions } from "../decide/compare-runs.ts";
import {
  analyseErrors,
  type ErrorAnalysis,
  type ErrorFilter,
} from "../decide/errors/analyse-errors.ts";
import { type ExplainedComparison, explainComparison } from "../decide/explain-comparison.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { loadRuns, type ReportOptions } from "../results/load-report.ts";
import type { Workspace } from "../store/workspace.ts";

export type AnalysisOptions = Omit<ReportOptions, "detail" | "secondOpinion">;

export interface Warned {
  /** What a reader should know before trusting it, such as cases that never ran. */
  readonly warnings: readonly string[];
}

const WITH_VERDICTS = { detail: "verdicts", secondOpinion: false } as const;

/** A misspelt kind would otherwise look like a run without such errors. */
function kindWarnings({ kinds: known }: ErrorAnalysis, asked: readonly string[] = []): string[] {
  const names = Object.keys(known);
  return asked
    .filter((kind) => names.length > 0 && !names.includes(kind))
    .map((kind) => `The run has no error of the kind "${kind}". It has: ${names.join(", ")}.`);
}

/** Every error of a stored run, and the patterns in them. It calls no pipeline. */
export async function loadErrors(
  workspace: Workspace,
  reference: string,
  options: AnalysisOptions & ErrorFilter = {},
): Promise<ErrorAnalysis & Warned> {
  const loaded = await loadRuns(workspace, [reference], { ...options, ...WITH_VERDICTS });
  const [scored] = loaded.runs as [ScoredRun];
  if (scored.cases.length === 0) {
    throw new InputError(
      `The run ${scored.run.id} has no labelled case, so its errors are unknown. Label some of its documents first.`,
    );
  }
  const analysis = analyseErrors(loaded.definition, loaded.comparator, scored, options);
  const ofKinds = kindWarnings(analysis, options.kinds);
  return { ...analysis, warnings: [...(loaded.warnings ?? []), ...scored.warnings, ...ofKinds] };
}

/** Whether the second stored run is better than the first, and what changed. It calls no pipeline. */
export async function loadComparison(
  workspace: Workspace,
  references: readonly [a: string, b: string],
  options: AnalysisOptions & CompareOptions = {},
): Promise<ExplainedComparison & Warned> {
  const loaded = await loadRuns(workspace, references, { ...options, ...WITH_VERDICTS });
  const [first, second] = loaded.runs as [ScoredRun, ScoredRun];
  const warnings = [
    ...(loaded.warnings ?? []),
    ...first.warnings.map((text) => `A: ${text}`),
    ...second.warnings.map((text) => `B: ${text}`),
  ];
  return { ...explainComparison(loaded.definition, first, second, options), warnings };
}
