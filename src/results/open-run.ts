import { isRecord } from "../core/canonical-json.ts";
import { isRetriedOnResume } from "../core/failure.ts";
import { costOfStages } from "../core/stage-cost.ts";
import type { RunProgress } from "../server/server-events.ts";
import { sum } from "../stats/summary.ts";
import { type CaseResult, jobKey, type RunSummary } from "../store/run-format.ts";
import { type LinePosition, readResultLines, resultsPath } from "../store/run-log.ts";
import type { WorkspaceFolder } from "../store/workspace.ts";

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

/** Follows a run's results file, whoever writes it, and reads each line once. */
export class RunTally {
  readonly jobs = new Map<string, JobState>();
  readonly positions = new Map<string, LinePosition>();
  readonly #path: string;
  readonly #run: RunSummary;
  #offset = 0;
  #costUsd = 0;
  #cachedUsd = 0;
  #hasUnknownCost = false;

  constructor(workspace: WorkspaceFolder, run: RunSummary) {
    this.#path = resultsPath(workspace, run.id);
    this.#run = run;
  }

  /** Whether there was anything new. */
  update(): boolean {
    const before = this.#offset;
    for (const { result, offset, length, isTerminated } of readResultLines(this.#path, before)) {
      if (!isTerminated) break;
      this.#offset = offset + length + 1;
      if (!result) continue;
      this.positions.set(jobKey(result.caseId, result.repeat), { offset, length });
      this.#add(result);
    }
    return this.#offset > before;
  }

  get progress(): RunProgress {
    const jobs = [...this.jobs.values()].filter(({ status }) => status !== "interrupted");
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
    const { status, error, latencyMs, costUsd, stages } = metadata;
    const rows = countRows(extractedData);
    // A stage that one member of an ensemble takes from another was paid for in this very case.
    const own = new Set(stages.filter(({ cached }) => !cached).map(({ key }) => key));
    const reused = stages.filter(({ cached, key, error }) => cached && !error && !own.has(key));
    this.jobs.set(jobKey(caseId, repeat), {
      caseId,
      repeat,
      status,
      error,
      isCached: reused.length > 0,
      rows,
      latencyMs,
      costUsd,
    });
    this.#costUsd += costUsd ?? costOfStages(stages).knownUsd;
    this.#cachedUsd += costOfStages(reused).knownUsd;
    this.#hasUnknownCost ||= costUsd === null;
  }
}
