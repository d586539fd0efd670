import { InputError } from "../core/input-error.ts";
import { fitsLabel } from "../report/run-labels.ts";
import { listSome } from "../report/wording.ts";
import { isSafeName } from "../store/dataset-writer.ts";
import { isForeignRun } from "../store/foreign-run.ts";
import { nameAmongSeveral, type RunSummary } from "../store/run-format.ts";
import { LATEST, listRuns, metadataPath, type RunListing, runFolders } from "../store/run-store.ts";
import { resultsDirectory, type WorkspaceFolder } from "../store/workspace.ts";
import { chooseBoardRuns } from "./board-runs.ts";

export interface RunMatches {
  /** Oldest first. */
  readonly runs: readonly [RunSummary, ...RunSummary[]];
  readonly by: "id" | "name" | "label" | "prefix";
}

/** Ids begin with their time, and an older run must never stand in for a damaged newer one. */
function refuseDamagedSince(run: RunSummary | undefined, { unreadable }: RunListing): void {
  const timeOf = (id = ""): string => id.slice(0, "20260101-120000".length);
  const newer = unreadable.find(({ id }) => timeOf(id) >= timeOf(run?.id));
  if (newer) {
    throw new InputError(
      `The run ${newer.id} cannot be read, and may be the one that you mean. ${newer.reason} To take an older run, give its id.`,
    );
  }
}

function latestRun(listing: RunListing): RunSummary[] {
  refuseDamagedSince(listing.runs.at(-1), listing);
  return listing.runs.slice(-1);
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
  if (isSafeName(reference) && isForeignRun(resultsDirectory(workspace, reference))) {
    throw new InputError(
      `${resultsDirectory(workspace, reference)} is another tool's run. Give it to "recbench score --predictions" first.`,
    );
  }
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

/** A listing passes over a folder without metadata, which is what a run can be left as by a crash. */
function listWithRemains(workspace: WorkspaceFolder): RunListing {
  const { runs, unreadable } = listRuns(workspace);
  const listed = new Set([...runs, ...unreadable].map(({ id }) => id));
  const remains = runFolders(workspace)
    .filter((id) => /^\d{8}-\d{6}-/.test(id) && !listed.has(id))
    .map((id) => ({
      id,
      reason: `${metadataPath(workspace, id)} is missing. Restore the file, or delete its folder.`,
    }));
  return { runs, unreadable: [...unreadable, ...remains] };
}

/** For the gate, where an older run must never pass in the place of the one just made. */
export function findNewestRun(workspace: WorkspaceFolder, reference: string): RunSummary {
  const listing = listWithRemains(workspace);
  const isName = listing.runs.some(({ name }) => name === reference);
  const isCalledSo = (run: RunSummary): boolean =>
    fitsLabel(run, reference) || (!isName && run.strategy === reference);
  const isOneOfSeveral = (run: RunSummary): boolean =>
    run.name === nameAmongSeveral(reference, run.strategy);
  const newest = listing.runs.findLast((run) => isCalledSo(run) || isOneOfSeveral(run));
  if (!newest || listing.runs.some(({ id }) => id === reference)) {
    return findRun(workspace, reference, listing);
  }
  refuseDamagedSince(newest, listing);
  if (isCalledSo(newest)) return newest;
  const names = listing.runs.filter(isOneOfSeveral).map(({ name }) => `"${name}"`);
  throw new InputError(
    `"${reference}" was last given to several strategies at once, whose runs are ${listSome(names.toReversed())}. Gate each by that name.`,
  );
}
