import { setImmediate as yieldToRequests } from "node:timers/promises";
import { messageOf } from "../core/input-error.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { FileMemo } from "../store/file-memo.ts";
import { fileStamp, folderStamp, hashJson } from "../store/hash.ts";
import type { RunSummary } from "../store/run-format.ts";
import { resultsPath } from "../store/run-log.ts";
import { metadataPath } from "../store/run-store.ts";
import { splitRecordPath } from "../store/split-record.ts";
import { fromStoredPath, type WorkspaceFolder } from "../store/workspace.ts";
import { pageScorer, type Scoring } from "./open-run.ts";

/** Memory is counted in cases, of which one with its verdicts weighs as much as several without. */
const MOST_WEIGHT = 100_000;
const VERDICTS_WEIGHT = 10;

export type KeptDetail = "scores" | "errors" | "verdicts";

export interface ScoredRuns {
  readonly runs: ScoredRun[];
  /** Why a run could not be scored, by its id. */
  readonly problems: Map<string, string>;
}

function weightOf({ cases, unlabelled }: ScoredRun): number {
  return (cases.length + unlabelled.length) * (cases[0]?.verdicts ? VERDICTS_WEIGHT : 1);
}

/** Keeps scored runs for as long as neither their files nor their dataset's have changed. */
export class ScoreKeeper {
  readonly #workspace: WorkspaceFolder;
  readonly #kept = new FileMemo<ScoredRun>(MOST_WEIGHT, weightOf);

  constructor(workspace: WorkspaceFolder) {
    this.#workspace = workspace;
  }

  async score(
    runs: readonly RunSummary[],
    scoring: Scoring,
    detail: KeptDetail,
    signal?: AbortSignal,
  ): Promise<ScoredRuns> {
    const workspace = this.#workspace;
    const scorer = pageScorer(workspace, scoring, detail);
    const setting = hashJson([scoring.comparator, detail]);
    const datasetStamps = new Map<string, string>();
    const outcome: ScoredRuns = { runs: [], problems: new Map() };
    for (const run of runs) {
      signal?.throwIfAborted();
      const directory = fromStoredPath(workspace, run.datasetPath);
      try {
        const datasetStamp = datasetStamps.get(directory) ?? folderStamp(directory);
        datasetStamps.set(directory, datasetStamp);
        const files = [
          metadataPath(workspace, run.id),
          resultsPath(workspace, run.id),
          splitRecordPath(directory),
        ];
        const stamp = [run.status, ...files.map(fileStamp), datasetStamp].join();
        outcome.runs.push(
          this.#kept.get(`${setting}:${run.id}`, stamp, () => scorer.score(run.id)),
        );
        await yieldToRequests();
      } catch (error) {
        outcome.problems.set(run.id, messageOf(error));
      }
    }
    return outcome;
  }

  /** After a deletion, since the verdicts that it keeps hold values. */
  forget(): void {
    this.#kept.clear();
  }
}
