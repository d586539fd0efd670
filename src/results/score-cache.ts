import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import type { FieldNotes } from "../report/field-notes.ts";
import type { CaseScore } from "../report/score-case.ts";
import { readCacheFile, writeCacheFile } from "../store/cache-file.ts";
import { hashJson } from "../store/hash.ts";
import { toolVersion } from "../store/package-files.ts";
import { cacheDirectory, type WorkspaceFolder } from "../store/workspace.ts";
import type { StoredCase } from "./stored-case.ts";

export interface CaseEntry {
  readonly stored: StoredCase;
  /** Undefined while the case has no labels. */
  readonly scored?:
    | { readonly truthHash: string | null; readonly score: CaseScore; readonly notes: FieldNotes }
    | undefined;
}

export interface CachedScores {
  /** Of the results file. */
  readonly stamp: string | undefined;
  readonly entries: readonly CaseEntry[];
  readonly damagedLines: readonly number[];
}

type CacheLines = [head: Omit<CachedScores, "entries">, ...batches: CaseEntry[][]];

const ENTRIES_A_LINE = 50;
/** Raise it when the shape of an entry changes. */
const CACHE_FORMAT = 4;

/** Keeps the case scores of each run under one comparator, so that lists stay quick. */
export class ScoreCache {
  readonly #workspace: WorkspaceFolder;
  readonly #key: string;

  /** An extra score may call any of the user's code, so no key could tell that it was edited. */
  static canHold({ scores }: EvalScoring): boolean {
    return !Object.values(scores).some(({ isExtra }) => isExtra);
  }

  constructor(workspace: WorkspaceFolder, scoring: EvalScoring, comparator: Comparator) {
    this.#workspace = workspace;
    // The code is in the key for the user who edits an eval and forgets to raise its version.
    const code = [String(scoring.evaluate), String(scoring.metricsToScores)];
    const { evalId, version, scores } = scoring;
    const parts = [CACHE_FORMAT, toolVersion(), evalId, version, scores, code, comparator];
    this.#key = hashJson(parts).slice(0, 16);
  }

  read(runId: string, stamp: string | undefined): CachedScores | undefined {
    const [head, ...batches] = readCacheFile<CacheLines>(this.#pathOf(runId)) ?? [];
    return head && head.stamp === stamp ? { ...head, entries: batches.flat() } : undefined;
  }

  write(runId: string, { entries, ...head }: CachedScores): void {
    const batches = Array.from({ length: Math.ceil(entries.length / ENTRIES_A_LINE) }, (_, line) =>
      entries.slice(line * ENTRIES_A_LINE, (line + 1) * ENTRIES_A_LINE),
    );
    writeCacheFile(this.#pathOf(runId), [head, ...batches] satisfies CacheLines);
  }

  #pathOf(runId: string): string {
    return cacheDirectory(this.#workspace, "scores", this.#key, runId);
  }
}
