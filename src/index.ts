export { z } from "zod";
export type { Box } from "./core/box.ts";
export type { CaseFilter } from "./core/case-filter.ts";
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
  BoxRequest,
  DatasetHooks,
  DuelRows,
  ErrorHooks,
  EvalScoring,
  EvaluateOptions,
  Evaluation,
  Finding,
  GeneratedCase,
  GenerateRequest,
  LocateRequest,
  Metrics,
  PageText,
  PrintedCheck,
  PrintedRequest,
  ScoreDefinition,
  Scores,
} from "./core/eval.ts";
export type { ExtraScore, PairedCase } from "./core/extra-score.ts";
export { CaseFailure, type FailureKind } from "./core/failure.ts";
export type { Cause, Fault } from "./core/fault.ts";
export { InputError } from "./core/input-error.ts";
export type { KeepArea } from "./core/keep-areas.ts";
export type { MaskedRows, MaskRequest } from "./core/masking.ts";
export type { LocatedRows, Place } from "./core/place.ts";
export type { Answer as DuelAnswer } from "./core/ruling.ts";
export type { StageDefinition, StageHandle, StrategyContext } from "./core/stage.ts";
export type { Environment, Preset } from "./core/strategy.ts";
export { definePreset, type StrategyDefinition, type StrategySetup } from "./core/strategy.ts";
export type { FieldVerdict, Outcome, Verdict } from "./core/verdict.ts";
export { type AddedDocuments, addDocuments } from "./datasets/add-documents.ts";
export type { SaveOutcome } from "./datasets/change-label.ts";
export {
  type LocatedLabel,
  type LocatedLabels,
  type LocateOptions,
  locateLabels,
} from "./datasets/locate-labels.ts";
export {
  exportMasked,
  type MaskedExport,
  type MaskOptions,
} from "./datasets/mask/export-masked.ts";
export {
  type LabelHistory,
  type LabelVersion,
  labelHistory,
  restoreLabel,
} from "./datasets/restore-label.ts";
export {
  type DatasetSplit,
  type SplitOptions,
  splitDataset,
  undoSplit,
} from "./datasets/split-dataset.ts";
export { type Tagging, type TagRequest, tagCases } from "./datasets/tag-cases.ts";
export type { RunnableCascade } from "./decide/cascade/cascade-section.ts";
export type { CascadeOptions } from "./decide/cascade/plan-cascade.ts";
export type { GateResult } from "./decide/check-gate.ts";
export type { CompareOptions } from "./decide/compare-runs.ts";
export { type Comparison, compareRuns } from "./decide/compare-runs.ts";
export type { DuelState } from "./decide/duel/duel-state.ts";
export type { DuelVerdict } from "./decide/duel/duel-verdict.ts";
export type { DuelQuestion } from "./decide/duel/put-questions.ts";
export type {
  ErrorAnalysis,
  ErrorEntry,
  ErrorFilter,
  ErrorPattern,
} from "./decide/errors/analyse-errors.ts";
export type { ExplainedComparison } from "./decide/explain-comparison.ts";
export type { ConfiguredGatePolicy, GatePolicy } from "./decide/gate-policy.ts";
export type { Triage } from "./decide/triage/triage-run.ts";
export { defineExperiment, type ExperimentDefinition } from "./experiments/experiment-file.ts";
export type { ResultList, ResultRow } from "./lab/result-row.ts";
export type { RowImport } from "./lab/row-import.ts";
export type { ChangeOptions, ChangeOutcome, ChangePreview } from "./manage/change.ts";
export { deleteDataset } from "./manage/delete-dataset.ts";
export { removeCases } from "./manage/remove-cases.ts";
export { renameDataset } from "./manage/rename-dataset.ts";
export { deleteRuns, renameRun } from "./manage/runs.ts";
export type { ConfiguredPreset, ConfiguredStrategy } from "./project/config.ts";
export { defineConfig, type RecbenchConfig } from "./project/config.ts";
export type { Duel } from "./project/duel/duel.ts";
export { type DuelOptions, openDuel, rankDocuments } from "./project/duel/open-duel.ts";
export { type GateOptions, gateRun } from "./project/gate-run.ts";
export {
  type Extraction,
  type ExtractRequest,
  extract,
  runAndReport,
} from "./project/library-calls.ts";
export { type AnalysisOptions, loadComparison, loadErrors } from "./project/load-analyses.ts";
export { loadCascade } from "./project/load-cascade.ts";
export type { SignalOptions } from "./project/load-signals.ts";
export { loadTriage, type TriageOptions } from "./project/load-triage.ts";
export { checkPrinted, locateRows, type PageOptions } from "./project/on-pages.ts";
export type { OpenOptions } from "./project/open-workspace.ts";
export { openWorkspace } from "./project/open-workspace.ts";
export { defineCommandStrategy } from "./providers/custom/command-strategy.ts";
export { defineHttpStrategy } from "./providers/custom/http-strategy.ts";
export type { PipelineTarget } from "./providers/custom/pipeline-strategy.ts";
export type { LlmStrategy } from "./providers/llm/llm-strategy.ts";
export { defineLlmStrategy } from "./providers/llm/llm-strategy.ts";
export type { Report } from "./report/build-report.ts";
export type { EvalDescription } from "./report/eval-description.ts";
export type { ScoredCase, ScoredRun } from "./report/score-case.ts";
export type { LoadedRuns } from "./results/load-report.ts";
export { loadReport, loadRuns, type ReportOptions } from "./results/load-report.ts";
export {
  type ImportedPredictions,
  importPredictions,
  type PredictionsRequest,
} from "./runner/import-predictions.ts";
export { planResume } from "./runner/resume-plan.ts";
export type { RunEvent } from "./runner/run-events.ts";
export type { SettingsChoice, StrategyRequest } from "./runner/run-plan.ts";
export { planRuns, type RunPlan, type RunRequest } from "./runner/run-plan.ts";
export { type StartedRuns, type StartOptions, startRuns } from "./runner/start-runs.ts";
export type { RunSummary } from "./store/run-format.ts";
export type { RunListing } from "./store/run-store.ts";
export { listRuns } from "./store/run-store.ts";
export type { Workspace, WorkspaceFolder } from "./store/workspace.ts";
