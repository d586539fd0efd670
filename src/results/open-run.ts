import { statSync } from "node:fs";
import { isRecord } from "../core/canonical-json.ts";
import { isRetriedOnResume } from "../core/failure.ts";
import { costOfStages } from "../core/stage-cost.ts";
import type { RunProgress } from "../server/server-events.ts";
import { sum } from "../stats/summary.ts";
import { isLocked } from "../store/file-lock.ts";
import { type CaseResult, jobKey, type RunSummary } from "../store/run-format.ts";
import { type LinePosition, readResultLines, resultsPath } from "../store/run-log.ts";
import { metadataPath, WRITER_LOCK } from "../store/run-store.ts";
import { resultsDirectory, type WorkspaceFolder } from "../store/workspace.ts";

export interface JobState {
  readonly caseId: string;
  readonly repeat: number;
  readonly status: CaseResult["metadata"]["status"];
  readonly error: CaseResult["metadata"]["error"];
  readonly isCached: boolean;
  readonly rows: number;
  readonly latencyMs: number | null;
  readonly costUsd: number | null;
}

/** An output's rows are its first list; any other answer counts as one. */
function countRows(output: unknown): number {
  if (output === null || output === undefined) return 0;
  const lists = isRecord(output) ? [output.parameters, ...Object.values(output)] : [output];
  return lists.find(Array.isArray)?.length ?? 1;
}

/** When the process that is writing the run took it up, which it notes in the metadata. Else 0. */
function runningSince(workspace: WorkspaceFolder, runId: string): number {
  const stats = statSync(metadataPath(workspace, runId), { throwIfNoEntry: false });
  return stats && isLocked(resultsDirectory(workspace, runId), WRITER_LOCK) ? stats.mtimeMs : 0;
}

/** Follows a run's results file, whoever writes it, and reads each line once. */
export class RunTally {
  readonly positions = new Map<string, LinePosition>();
  readonly #stored = new Map<string, { job: JobState; startedAt: number }>();
  readonly #workspace: WorkspaceFolder;
  readonly #run: RunSummary;
  #offset = 0;
  #runningSince = 0;
  #costUsd = 0;
  #cachedUsd = 0;
  #hasUnknownCost = false;

  constructor(workspace: WorkspaceFolder, run: RunSummary) {
    this.#workspace = workspace;
    this.#run = run;
  }

  /** Whether there was anything new. */
  update(): boolean {
    const before = this.#offset;
    const path = resultsPath(this.#workspace, this.#run.id);
    this.#runningSince = runningSince(this.#workspace, this.#run.id);
    for (const { result, offset, length, isTerminated } of readResultLines(path, before)) {
      if (!isTerminated) break;
      this.#offset = offset + length + 1;
      if (!result) continue;
      this.positions.set(jobKey(result.caseId, result.repeat), { offset, length });
      this.#add(result);
    }
    return this.#offset > before;
  }

  /** By `jobKey`. A failure that a resume is now trying again is as if it had not run. */
  job(key: string): JobState | undefined {
    const stored = this.#stored.get(key);
    const isRetriable = stored?.job.error && isRetriedOnResume(stored.job.error.kind);
    return isRetriable && stored.startedAt < Math.floor(this.#runningSince)
      ? undefined
      : stored?.job;
  }

  get progress(): RunProgress {
    const jobs = [...this.#stored.keys()]
      .flatMap((key) => this.job(key) ?? [])
      .filter(({ status }) => status !== "interrupted");
    return {
      runId: this.#run.id,
      done: jobs.length,
      total: this.#run.caseCount * this.#run.repeats,
      failed: jobs.filter(({ status }) => status === "failed").length,
      retriable: jobs.filter(({ error }) => error && isRetriedOnResume(error.kind)).length,
      cached: jobs.filter(({ isCached }) => isCached).length,
      rows: sum(jobs.map(({ rows }) => rows)),
      costUsd: this.#costUsd,
      hasUnknownCost: this.#hasUnknownCost,
      cachedUsd: this.#cachedUsd,
    };
  }

  #add({ caseId, repeat, extractedData, metadata }: CaseResult): void {
    const { status, error, latencyMs, costUsd, stages, startedAt } = metadata;
    const rows = countRows(extractedData);
    // A stage that one member of an ensemble takes from another was paid for in this very case.
    const own = new Set(stages.filter(({ cached }) => !cached).map(({ key }) => key));
    const reused = stages.filter(({ cached, key, error }) => cached && !error && !own.has(key));
    const isCached = reused.length > 0;
    const job = { caseId, repeat, status, error, isCached, rows, latencyMs, costUsd };
    this.#stored.set(jobKey(caseId, repeat), { job, startedAt });
    this.#costUsd += costUsd ?? costOfStages(stages).knownUsd;
    this.#cachedUsd += costOfStages(reused).knownUsd;
    this.#hasUnknownCost ||= costUsd === null;
  }
}
