import { InputError } from "../core/input-error.ts";
import { fitsLabel } from "../report/run-labels.ts";
import { listSome } from "../report/wording.ts";
import type { RunSummary } from "../store/run-format.ts";
import { LATEST, listRuns, type RunListing } from "../store/run-store.ts";
import { resultsDirectory, type WorkspaceFolder } from "../store/workspace.ts";
import { chooseBoardRuns } from "./board-runs.ts";

export interface RunMatches {
  /** Oldest first. */
  readonly runs: readonly [RunSummary, ...RunSummary[]];
  readonly by: "id" | "name" | "label" | "prefix";
}

function latestRun({ runs, unreadable }: RunListing): RunSummary[] {
  // Ids begin with their time, and an older run must never stand in for a damaged newer one.
  const newer = unreadable.find(
    ({ id }) => id.slice(0, 15) >= (runs.at(-1)?.id.slice(0, 15) ?? ""),
  );
  if (newer) throw new InputError(newer.reason);
  return runs.slice(-1);
}

/** Every run that a RUN can mean: by id, `latest`, name, a table's label, strategy or id prefix. */
export function matchRuns(
  workspace: WorkspaceFolder,
  reference: string,
  listing: RunListing,
): RunMatches {
  const { runs, unreadable } = listing;
  const isPrefix = ({ id }: { id: string }): boolean =>
    reference !== "" && id.startsWith(reference);
  const ways: [RunMatches["by"], RunSummary[]][] = [
    ["id", reference === LATEST ? latestRun(listing) : runs.filter(({ id }) => id === reference)],
    ["name", runs.filter(({ name }) => name === reference)],
    ["label", runs.filter((run) => fitsLabel(run, reference))],
    ["label", runs.filter(({ strategy }) => strategy === reference)],
    ["prefix", runs.filter(isPrefix)],
  ];
  for (const [by, [first, ...others]] of ways) if (first) return { by, runs: [first, ...others] };
  throw new InputError(
    unreadable.find(isPrefix)?.reason ??
      `There is no run "${reference}" in ${resultsDirectory(workspace)}. Give an id or a name from "recbench list runs", or ${LATEST}.`,
  );
}

/**
 * A name that was used again means its latest run. A label that fits several runs means the one
 * that the leaderboard shows, unless the `newest` is preferred.
 */
export function chooseAmong(
  workspace: WorkspaceFolder,
  reference: string,
  { runs, by }: RunMatches,
  prefer: "ranked" | "newest" = "ranked",
): RunSummary {
  const newest = runs.at(-1) ?? runs[0];
  if (runs.length === 1) return newest;
  if (by === "prefix") {
    const ids = listSome(
      runs.map(({ id }) => id),
      5,
    );
    throw new InputError(`"${reference}" fits several runs (${ids}). Give more of the id.`);
  }
  if (by === "name" || prefer === "newest") return newest;
  const board = runs.filter(
    (run) => run.eval === newest.eval && run.datasetPath === newest.datasetPath,
  );
  return chooseBoardRuns(workspace, board).runs.at(-1) ?? newest;
}

export function findRun(
  workspace: WorkspaceFolder,
  reference: string,
  listing: RunListing = listRuns(workspace),
): RunSummary {
  return chooseAmong(workspace, reference, matchRuns(workspace, reference, listing));
}
