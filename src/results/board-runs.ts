import { type CaseFilter, fitsTags } from "../core/case-filter.ts";
import { groupBy } from "../core/group-by.ts";
import { unlessBroken } from "../core/input-error.ts";
import { labelRuns } from "../report/run-labels.ts";
import { count } from "../report/wording.ts";
import { statusOfCase } from "../store/case-status.ts";
import { openDataset } from "../store/dataset.ts";
import type { RunSummary } from "../store/run-format.ts";
import { readRunMetadata } from "../store/run-store.ts";
import { fromStoredPath, type WorkspaceFolder } from "../store/workspace.ts";

/**
 * Runs are ranked on the cases that all share, so one with less than this share of the fullest
 * run's cases would cost the others too many. One that lacks only a few new cases stays.
 */
const LEAST_COVERAGE = 0.8;
const MOST_NAMED = 5;

export interface BoardRuns {
  /** Oldest first. */
  readonly runs: readonly RunSummary[];
  /** Those that are newer than their strategy's run on the board, or whose strategy has none. */
  readonly leftOut: readonly { readonly run: RunSummary; readonly reason: string }[];
}

export function verifiedCaseIds(
  workspace: WorkspaceFolder,
  { datasetPath }: RunSummary,
  byTag: CaseFilter = {},
): Set<string> {
  // If it cannot be opened, its runs are still ranked, on the labels that they stored.
  const cases = unlessBroken(() => openDataset(fromStoredPath(workspace, datasetPath)).cases) ?? [];
  const chosen = cases
    .map((one) => statusOfCase(one))
    .filter(({ status, tags }) => status === "verified" && fitsTags(tags, byTag));
  return new Set(chosen.map(({ id }) => id));
}

/** Counts today's verified cases, or a run with cases since removed would be the fullest forever. */
function coverageOf(
  workspace: WorkspaceFolder,
  runs: readonly RunSummary[],
  byTag: CaseFilter,
): { most: number; of(run: RunSummary): number } {
  const [first] = runs;
  const isWhole = !byTag.tags?.length && !byTag.excludeTags?.length;
  const areAlike = isWhole && runs.every(({ caseCount }) => caseCount === first?.caseCount);
  const verified = first && !areAlike ? verifiedCaseIds(workspace, first, byTag) : new Set();
  if (verified.size === 0) return { most: Number.POSITIVE_INFINITY, of: (run) => run.caseCount };
  return {
    most: verified.size,
    of: (run) =>
      readRunMetadata(workspace, run.id).cases.filter(({ id }) => verified.has(id)).length,
  };
}

/**
 * Of the runs of one eval on one dataset, oldest first: each strategy's latest complete run of the
 * fullest coverage, or each configuration's in an experiment. Stopped runs stand in only while
 * none is complete, and a running one never does. Only the cases that `byTag` chooses need be covered.
 */
export function chooseBoardRuns(
  workspace: WorkspaceFolder,
  all: readonly RunSummary[],
  byTag: CaseFilter = {},
): BoardRuns {
  const ended = all.filter(({ status }) => status !== "running");
  const complete = ended.filter(({ status }) => status === "complete");
  const eligible = new Set(complete.length > 0 ? complete : ended);
  const coverage = coverageOf(workspace, [...eligible], byTag);
  const covered = new Map<RunSummary, number>();

  function fullestOf(newestFirst: readonly RunSummary[]): RunSummary | undefined {
    let fullest: RunSummary | undefined;
    let most = -1;
    for (const run of newestFirst) {
      if (!eligible.has(run) || Math.min(run.caseCount, coverage.most) <= most) continue;
      const cases = coverage.of(run);
      covered.set(run, cases);
      if (cases > most) [fullest, most] = [run, cases];
    }
    return fullest;
  }

  const strategies = [
    ...groupBy(ended.toReversed(), (run) =>
      JSON.stringify([run.strategy, run.experiment?.varied]),
    ).values(),
  ].map((newestFirst) => ({ newestFirst, fullest: fullestOf(newestFirst) }));
  const most = Math.max(0, ...covered.values());
  const chosen = new Set<RunSummary>();
  const passedOver = strategies.flatMap(({ newestFirst, fullest }) => {
    if (!fullest || (covered.get(fullest) ?? 0) < most * LEAST_COVERAGE) return newestFirst[0];
    chosen.add(fullest);
    return newestFirst.slice(0, newestFirst.indexOf(fullest));
  });
  const reasonFor = (run: RunSummary): string =>
    eligible.has(run)
      ? `has ${covered.get(run) ?? coverage.of(run)} of ${count(most, "case")}`
      : `is ${run.status}`;
  return {
    runs: ended.filter((run) => chosen.has(run)),
    leftOut: passedOver.map((run) => ({ run, reason: reasonFor(run) })),
  };
}

/** One sentence, or none when nothing was left out. */
export function describeLeftOut({ runs, leftOut }: BoardRuns, remedy: string): string[] {
  if (leftOut.length === 0) return [];
  const labels = labelRuns([...runs, ...leftOut.map(({ run }) => run)]);
  const named = leftOut
    .slice(0, MOST_NAMED)
    .map(({ run, reason }) => `${labels.get(run.id)} ${reason}`);
  const more = leftOut.length > MOST_NAMED ? `; and ${leftOut.length - MOST_NAMED} more` : "";
  return [`Left out of the ranking: ${named.join("; ")}${more}. ${remedy}`];
}
