import { readdirSync } from "node:fs";
import { sep } from "node:path";
import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import { messageOf } from "../core/input-error.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { LenientScorer } from "../server/reports/lenient-scorer.ts";
import { isDirectory } from "../store/document-files.ts";
import { fileStamp, hashJson, sha256 } from "../store/hash.ts";
import type { RunSummary } from "../store/run-format.ts";
import { resultsPath } from "../store/run-log.ts";
import { metadataPath } from "../store/run-store.ts";
import { fromStoredPath, type WorkspaceFolder } from "../store/workspace.ts";
import { RunScorer, type ScoringOptions } from "./run-scorer.ts";

/** Memory is counted in cases, of which one with its verdicts weighs as much as several without. */
const MOST_WEIGHT = 100_000;
const VERDICTS_WEIGHT = 10;

export interface Scoring {
  readonly definition: EvalScoring;
  readonly comparator: Comparator;
}

export interface ScoredRuns {
  readonly runs: ScoredRun[];
  /** Why a run could not be scored, by its id. */
  readonly problems: Map<string, string>;
}

interface Kept {
  readonly stamp: string;
  readonly scored: ScoredRun;
  readonly weight: number;
}

function folderStamp(directory: string): string {
  const names = isDirectory(directory) ? readdirSync(directory) : [];
  return sha256(names.map((name) => name + fileStamp(directory + sep + name)).join("\n"));
}

function once<Value>(values: Map<string, Value>, key: string, make: () => Value): Value {
  const value = values.get(key) ?? make();
  values.set(key, value);
  return value;
}

/** Keeps scored runs for as long as neither their files nor their dataset's have changed. */
export class ScoreKeeper {
  readonly #workspace: WorkspaceFolder;
  /** The least recently used first. */
  readonly #kept = new Map<string, Kept>();
  #weight = 0;

  constructor(workspace: WorkspaceFolder) {
    this.#workspace = workspace;
  }

  async score(
    runs: readonly RunSummary[],
    { definition, comparator }: Scoring,
    detail: "scores" | "errors",
    signal?: AbortSignal,
  ): Promise<ScoredRuns> {
    const workspace = this.#workspace;
    const options: ScoringOptions = { comparator, detail };
    const scorer = new RunScorer(workspace, definition, options);
    const lenientScorers = new Map<string, RunScorer>();
    function scoreAfresh({ id, datasetPath }: RunSummary): ScoredRun {
      try {
        return scorer.score(id);
      } catch {
        const make = (): RunScorer =>
          new LenientScorer(workspace, definition, options, datasetPath);
        return once(lenientScorers, datasetPath, make).score(id);
      }
    }

    const setting = hashJson(options);
    const datasetStamps = new Map<string, string>();
    const outcome: ScoredRuns = { runs: [], problems: new Map() };
    for (const run of runs) {
      signal?.throwIfAborted();
      const directory = fromStoredPath(workspace, run.datasetPath);
      try {
        const stamp = [
          run.status,
          fileStamp(metadataPath(workspace, run.id)),
          fileStamp(resultsPath(workspace, run.id)),
          once(datasetStamps, directory, () => folderStamp(directory)),
        ].join();
        const key = `${setting}:${run.id}`;
        const known = this.#kept.get(key);
        const scored = known?.stamp === stamp ? known.scored : scoreAfresh(run);
        const weight = run.caseCount * run.repeats * (detail === "scores" ? 1 : VERDICTS_WEIGHT);
        this.#keep(key, { stamp, scored, weight });
        outcome.runs.push(scored);
        if (scored !== known?.scored) await yieldToRequests();
      } catch (error) {
        outcome.problems.set(run.id, messageOf(error));
      }
    }
    return outcome;
  }

  /** After a deletion, since the verdicts that it keeps hold values. */
  forget(): void {
    this.#kept.clear();
    this.#weight = 0;
  }

  #keep(key: string, kept: Kept): void {
    this.#weight += kept.weight - (this.#kept.get(key)?.weight ?? 0);
    this.#kept.delete(key);
    this.#kept.set(key, kept);
    for (const [oldest, { weight }] of this.#kept) {
      if (this.#weight <= MOST_WEIGHT || oldest === key) break;
      this.#kept.delete(oldest);
      this.#weight -= weight;
    }
  }
}
