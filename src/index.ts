export { z } from "zod";
export type { Box } from "./core/box.ts";
export type { CaseMetadata } from "./core/case-metadata.ts";
export type { Comparator, ComparatorChoice, ComparatorOptions } from "./core/comparator.ts";
export { resolveComparator } from "./core/comparator.ts";
export {
  defineEval,
  defineStrategy,
  type SimpleStrategy,
  type StrategyCall,
} from "./core/define.ts";
export { type DocumentReference, documentSchema } from "./core/document.ts";
export type {
  BenchmarkEvalDefinition,
  Evaluation,
  GeneratedCase,
  GenerateRequest,
  Metrics,
  ScoreDefinition,
  Scores,
} from "./core/eval.ts";
export { CaseFailure, type FailureKind } from "./core/failure.ts";
export { InputError } from "./core/input-error.ts";
export type { StageDefinition, StageHandle, StrategyContext } from "./core/stage.ts";
export { definePreset, type StrategyDefinition, type StrategySetup } from "./core/strategy.ts";
export type { FieldVerdict, Outcome, Verdict } from "./core/verdict.ts";
export type { SaveOutcome } from "./datasets/change-label.ts";
export {
  type LabelHistory,
  type LabelVersion,
  labelHistory,
  restoreLabel,
} from "./datasets/restore-label.ts";
export { type Comparison, compareRuns } from "./decide/compare-runs.ts";
export { defineExperiment, type ExperimentDefinition } from "./experiments/experiment-file.ts";
export type { ResultList, ResultRow } from "./lab/result-row.ts";
export type { ChangeOptions, ChangeOutcome, ChangePreview } from "./manage/change.ts";
export { deleteDataset } from "./manage/delete-dataset.ts";
export { removeCases } from "./manage/remove-cases.ts";
export { renameDataset } from "./manage/rename-dataset.ts";
export { deleteRuns, renameRun } from "./manage/runs.ts";
export { defineConfig, type RecbenchConfig } from "./project/config.ts";
export { openWorkspace } from "./project/open-workspace.ts";
export { defineCommandStrategy } from "./providers/custom/command-strategy.ts";
export { defineHttpStrategy } from "./providers/custom/http-strategy.ts";
export { defineLlmStrategy } from "./providers/llm/llm-strategy.ts";
export type { Report } from "./report/build-report.ts";
export { loadReport, loadRuns, type ReportOptions } from "./results/load-report.ts";
export { planResume } from "./runner/resume-plan.ts";
export type { RunEvent } from "./runner/run-events.ts";
export { planRuns, type RunPlan, type RunRequest } from "./runner/run-plan.ts";
export { type StartedRuns, type StartOptions, startRuns } from "./runner/start-runs.ts";
export type { RunSummary } from "./store/run-format.ts";
export { listRuns } from "./store/run-store.ts";
export type { Workspace } from "./store/workspace.ts";
