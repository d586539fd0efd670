import { UPLOADS } from "../core/uploads.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { hashJson } from "../store/hash.ts";
import type { RunSummary } from "../store/run-format.ts";
import { listRuns } from "../store/run-store.ts";
import { readSplitRecord } from "../store/split-record.ts";
import { fromStoredPath, type WorkspaceFolder } from "../store/workspace.ts";

/** Equal for the repeats and reruns of one pipeline, whatever they are called and ran on. */
function configurationOf(run: RunSummary): string {
  const { strategyIds, strategyVersion, optionValues, modelsRequested, promptVersions } = run;
  // A prompt can be named in several ways, and its version says which it was.
  const { prompt: _, ...options } = optionValues ?? {};
  return hashJson([strategyIds, strategyVersion, options, modelsRequested, promptVersions]);
}

/** Tells each run what else has been tried on its dataset, and since when that is split. */
export function withTuning(
  workspace: WorkspaceFolder,
  runs: readonly ScoredRun[],
  stored: readonly RunSummary[] = listRuns(workspace).runs,
): ScoredRun[] {
  return runs.map((scored) => {
    const { dataset, datasetPath, eval: evalId } = scored.run;
    // Dropped files are other documents each time.
    if (dataset === UPLOADS) return scored;
    const tried = stored.filter((run) => run.datasetPath === datasetPath && run.eval === evalId);
    const configurations = new Set(tried.map(configurationOf)).size;
    const splitAt = readSplitRecord(fromStoredPath(workspace, datasetPath))?.splitAt;
    return { ...scored, tuning: { configurations, splitAt } };
  });
}
