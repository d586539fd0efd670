import { statSync } from "node:fs";
import { isRecord } from "../core/canonical-json.ts";
import { type Comparator, resolveComparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import { isRetriedOnResume } from "../core/failure.ts";
import { costOfStages } from "../core/stage-cost.ts";
import { type Reuse, reuseOf } from "../core/stage-reuse.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { sum } from "../stats/summary.ts";
import { FileMemo } from "../store/file-memo.ts";
import { fileStamp } from "../store/hash.ts";
import type { CaseResult, RunSummary } from "../store/run-format.ts";
import { RunLog, resultsPath } from "../store/run-log.ts";
import { isBeingWritten, metadataPath, readRunMetadata } from "../store/run-store.ts";
import type { Workspace, WorkspaceFolder } from "../store/workspace.ts";
import { type CaseDetail, RunScorer, type ScoringOptions } from "./run-scorer.ts";

export interface Scoring {
  readonly definition: EvalScoring;
  readonly comparator: Comparator;
}

export async function defaultScoring({ registry }: Workspace, evalId: string): Promise<Scoring> {
  const definition = await registry.getEval(evalId);
  return { definition, comparator: resolveComparator(definition.comparators) };
}

export interface JobState
  extends Pick<CaseResult, "caseId" | "repeat">,
    Pick<CaseResult["metadata"], "status" | "error" | "startedAt" | "latencyMs" | "costUsd"> {
  readonly isCached: boolean;
  /** In what way, if it `isCached`. */
  readonly reuse: Reuse | undefined;
  readonly rows: number;
}

export interface RunProgress {
  readonly runId: string;
  /** Jobs, each a case and a repeat. */
  readonly done: number;
  readonly total: number;
  readonly failed: number;
  /** Those of the failed that a resume would try again. */
  readonly retriable: number;
  /** Jobs with an answer from the cache, or from a run beside this one. */
  readonly cached: number;
  /** Those of the cached for which nothing was called. */
  readonly replayed: number;
  /** Those of the cached that took nothing from an earlier command. */
  readonly shared: number;
  readonly rows: number;
  /** What is known so far, which is a lower bound if `hasUnknownCost`. */
  readonly costUsd: number;
  readonly hasUnknownCost: boolean;
  /** The part of `costUsd` that this run did not pay, for cached answers. */
  readonly cachedUsd: number;
}

/** An output is stored in its schema's order, and its rows are its first list. Without one, it is a row. */
function countRows(output: unknown): number {
  if (output === null || output === undefined) return 0;
  return (isRecord(output) ? Object.values(output) : [output]).find(Array.isArray)?.length ?? 1;
}

/** When the process that is writing the run took it up, which it notes in the metadata. Else 0. */
function runningSince(workspace: WorkspaceFolder, runId: string): number {
  const stats = statSync(metadataPath(workspace, runId), { throwIfNoEntry: false });
  return stats && isBeingWritten(workspace, runId) ? stats.mtimeMs : 0;
}

/** A run as a page shows it. It follows the results file, whoever writes it. */
export class OpenRun {
  readonly log: RunLog<JobState>;
  readonly #workspace: WorkspaceFolder;
  readonly #run: RunSummary;
  /** Of every line, since a replaced one was paid for too. */
  readonly #spent = { costUsd: 0, hasUnknownCost: false, cachedUsd: 0 };

  constructor(workspace: WorkspaceFolder, run: RunSummary) {
    this.#workspace = workspace;
    this.#run = run;
    this.log = new RunLog(workspace, run.id, ({ result }) => this.#takeIn(result));
  }

  /** A failure that a resume is now trying again is as if it had not run. */
  get jobs(): JobState[] {
    const since = Math.floor(runningSince(this.#workspace, this.#run.id));
    return this.log
      .summaries()
      .filter(
        ({ error, startedAt }) => !error || !isRetriedOnResume(error.kind) || startedAt >= since,
      );
  }

  get progress(): RunProgress {
    const jobs = this.jobs.filter(({ status }) => status !== "interrupted");
    return {
      runId: this.#run.id,
      done: jobs.length,
      total: this.#run.caseCount * this.#run.repeats,
      failed: jobs.filter(({ status }) => status === "failed").length,
      retriable: jobs.filter(({ error }) => error && isRetriedOnResume(error.kind)).length,
      cached: jobs.filter(({ isCached }) => isCached).length,
      replayed: jobs.filter(({ reuse }) => reuse === "replayed").length,
      shared: jobs.filter(({ reuse }) => reuse === "shared").length,
      rows: sum(jobs.map(({ rows }) => rows)),
      ...this.#spent,
    };
  }

  scores(scoring: Scoring): ScoredRun {
    return pageScorer(this.#workspace, scoring, "scores").score(this.#run.id);
  }

  /** Undefined when the run has no such case or repeat. */
  case(scoring: Scoring, caseId: string, repeat: number): CaseDetail | undefined {
    const run = readRunMetadata(this.#workspace, this.#run.id);
    const planned = run.cases.find(({ id }) => id === caseId);
    if (!planned || repeat >= run.repeats) return undefined;
    const line = this.log.read(caseId, repeat);
    return pageScorer(this.#workspace, scoring, "data").open(run, planned, repeat, line);
  }

  #takeIn({ caseId, repeat, extractedData, metadata }: CaseResult): JobState {
    const { status, error, startedAt, latencyMs, costUsd, stages } = metadata;
    // A stage that one member of an ensemble takes from another was paid for in this very case.
    const own = new Set(stages.filter(({ cached }) => !cached).map(({ key }) => key));
    const reused = stages.filter(({ cached, key, error }) => cached && !error && !own.has(key));
    this.#spent.costUsd += costUsd ?? costOfStages(stages).knownUsd;
    this.#spent.cachedUsd += costOfStages(reused).knownUsd;
    this.#spent.hasUnknownCost ||= costUsd === null;
    const [isCached, rows] = [reused.length > 0, countRows(extractedData)];
    const reuse = isCached ? reuseOf(stages) : undefined;
    return { caseId, repeat, status, error, startedAt, isCached, reuse, rows, latencyMs, costUsd };
  }
}

export function pageScorer(
  workspace: WorkspaceFolder,
  { definition, comparator }: Scoring,
  detail: ScoringOptions["detail"],
): RunScorer {
  return new RunScorer(workspace, definition, { comparator, detail, onBrokenLabel: "warn" });
}

const REMEMBERED_RUNS = 64;
const openRuns = new FileMemo<OpenRun>(REMEMBERED_RUNS);

/** A page asks again at every step of a run, and must not make the server read it all again. */
export function openRun(workspace: WorkspaceFolder, run: RunSummary): OpenRun {
  const path = resultsPath(workspace, run.id);
  // While it runs, its file only grows. Afterwards, any change may be an edit.
  const stamp = run.status === "running" ? run.status : fileStamp(path);
  const opened = openRuns.get(path, stamp, () => new OpenRun(workspace, run));
  opened.log.refresh();
  return opened;
}
