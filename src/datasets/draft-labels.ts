import { type CaseFilter, filterCases } from "../core/case-filter.ts";
import { drain } from "../core/drain.ts";
import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { CaseFailure, stopsRun } from "../core/failure.ts";
import { InputError } from "../core/input-error.ts";
import type { RevisedLabel } from "../core/label.ts";
import type { StageRecord } from "../core/stage.ts";
import { costOfStages } from "../core/stage-cost.ts";
import { Budget } from "../runner/budget.ts";
import type { ExtractOptions } from "../runner/extract.ts";
import { readCheckedLabel } from "../runner/plan-cases.ts";
import { chooseSettings, type SettingsChoice } from "../runner/run-plan.ts";
import { requireKeys, requirePrices } from "../runner/start-runs.ts";
import type { Dataset, DatasetCase } from "../store/dataset.ts";
import { readRevisedLabel } from "../store/revised-label.ts";
import { changeLabels, type SaveOutcome } from "./change-label.ts";
import { type Drafter, draftCase } from "./draft-case.ts";

/** `cases.jsonl` is written whole, so its drafts are saved in batches. */
const SAVE_EVERY_MS = 2000;

export interface DraftOptions extends SettingsChoice, Pick<ExtractOptions, "onActivity"> {
  readonly maxCostUsd?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Called after each case, with its failure if it had one. */
  readonly onProgress?: (done: number, failure: DraftMessage | undefined) => void;
  readonly onWarning?: (warning: DraftMessage) => void;
}

export interface DraftMessage {
  readonly id: string;
  readonly message: string;
}

export interface DraftResult {
  readonly drafted: string[];
  /** Labelled by someone else while the strategy was at work. Their labels stand. */
  readonly overtaken: string[];
  readonly failed: DraftMessage[];
  /** What the strategy said of the cases that it drafted. */
  readonly warnings: DraftMessage[];
  /** Not reached, after a signal, the budget or a failure that every further case would share. */
  readonly left: number;
  /** Why the budget ended the work, if it did. */
  readonly stopReason: string | undefined;
  /** What was really spent, so nothing for a cached answer. Null if a price is unknown. */
  readonly costUsd: number | null;
}

export interface Draft extends RevisedLabel {
  readonly source: DatasetCase;
}

/** The cases with no expected output. A draft is a label too, and is never drafted again. */
export function casesToDraft(
  definition: BenchmarkEvalDefinition,
  dataset: Dataset,
  filter: CaseFilter,
): Draft[] {
  const all = dataset.cases.map((source) => {
    const label = readCheckedLabel(definition, source);
    return { id: source.id, metadata: label.metadata, source };
  });
  return filterCases(all, { ...filter, limit: undefined }, `The dataset "${dataset.name}"`)
    .map(({ source }) => ({ source, ...readRevisedLabel(source) }))
    .filter(({ label }) => label.expectedOutput === undefined)
    .slice(0, filter.limit);
}

function saveDrafts(
  { definition, strategy }: Drafter,
  dataset: Dataset,
  drafts: readonly Draft[],
): Promise<SaveOutcome[]> {
  const changes = drafts.map(({ source, label, revision }) => ({
    source,
    label,
    baseRevision: revision,
    by: `Pre-labelling with ${strategy.spec}`,
    isUnread: true,
  }));
  return changeLabels(dataset, changes, definition);
}

/** Has a strategy draft the wanted labels. What is drafted is saved, even if the rest is not. */
export async function draftLabels(
  drafter: Drafter,
  dataset: Dataset,
  wanted: readonly Draft[],
  options: DraftOptions = {},
): Promise<DraftResult> {
  requireKeys(drafter.strategy);
  if (options.maxCostUsd !== undefined) requirePrices(drafter.strategy);
  const budget = new Budget(options.maxCostUsd);
  const result = {
    drafted: [] as string[],
    overtaken: [] as string[],
    failed: [] as DraftMessage[],
    warnings: [] as DraftMessage[],
  };
  const unsaved: Draft[] = [];
  let savedAt = Date.now();
  let isCostKnown = true;
  let isStopped = false;
  let stopReason: string | undefined;
  let done = 0;

  async function save(): Promise<void> {
    const drafts = unsaved.splice(0);
    savedAt = Date.now();
    const outcomes = drafts.length > 0 ? await saveDrafts(drafter, dataset, drafts) : [];
    for (const [index, { source }] of drafts.entries()) {
      result[outcomes[index]?.kind === "saved" ? "drafted" : "overtaken"].push(source.id);
    }
  }

  async function draft({ source, label, revision }: Draft, stages: StageRecord[]): Promise<void> {
    const onStageFinish = (stage: StageRecord): void => void stages.push(stage);
    const drafted = await draftCase(drafter, source, { ...options, budget, onStageFinish });
    if (!drafted) {
      isStopped = true;
      stopReason ??= budget.refusal;
      return;
    }
    for (const message of drafted.warnings) {
      const warning = { id: source.id, message };
      result.warnings.push(warning);
      options.onWarning?.(warning);
    }
    // A person named for the input did not write this label.
    const { labelledBy: _, ...described } = label.metadata;
    const metadata = { ...described, ...drafted.metadata };
    unsaved.push({ source, revision, label: { expectedOutput: drafted.expectedOutput, metadata } });
  }

  const jobs = wanted.map((each) => async (): Promise<void> => {
    await budget.enter();
    const stages: StageRecord[] = [];
    let failure: DraftMessage | undefined;
    try {
      if (isStopped || options.signal?.aborted) return;
      await draft(each, stages);
    } catch (error) {
      if (!(error instanceof CaseFailure || error instanceof InputError)) throw error;
      if (error instanceof CaseFailure && stopsRun(error.kind)) isStopped = true;
      failure = { id: each.source.id, message: error.message };
      result.failed.push(failure);
    } finally {
      isCostKnown &&= stages.every(({ cached, costUsd }) => cached || costUsd !== null);
      budget.leave(costOfStages(stages).knownUsd);
    }
    if (dataset.inputKind === "document" || Date.now() - savedAt >= SAVE_EVERY_MS) await save();
    options.onProgress?.(++done, failure);
  });
  try {
    await drain(jobs.values(), chooseSettings(options).concurrency);
  } finally {
    // After a failed save, no more is spent on drafts that would have nowhere to go.
    isStopped = true;
    await save();
  }
  return {
    ...result,
    left: wanted.length - result.drafted.length - result.overtaken.length - result.failed.length,
    stopReason,
    costUsd: isCostKnown ? budget.spentUsd : null,
  };
}
