import { existsSync } from "node:fs";
import { InputError } from "../core/input-error.ts";
import { readLedger } from "../langfuse/runs/ledger.ts";
import { fitsLabel, labelRuns } from "../report/run-labels.ts";
import { count, listSome } from "../report/wording.ts";
import { matchRuns } from "../results/find-run.ts";
import { claimStagesOfRun } from "../runner/stage-cache.ts";
import {
  changeRunMetadata,
  refuseBusyRuns,
  removeRun,
  withRunsLocked,
} from "../store/run-edits.ts";
import { resultsPath } from "../store/run-log.ts";
import {
  LATEST,
  listRuns,
  type RunListing,
  readRunMetadata,
  runFolders,
} from "../store/run-store.ts";
import type { WorkspaceFolder } from "../store/workspace.ts";
import { type ChangeOptions, type ChangeOutcome, carryOut } from "./change.ts";

const LONGEST_NAME = 200;

/** Unlike a report, a change never picks one of several runs. */
function soleRunId(workspace: WorkspaceFolder, reference: string, listing: RunListing): string {
  const folders = runFolders(workspace);
  if (folders.includes(reference) && existsSync(resultsPath(workspace, reference)))
    return reference;
  const broken = listing.unreadable.filter(({ id }) => reference && id.startsWith(reference));
  const named = listing.runs.filter((run) => fitsLabel(run, reference));
  const alike = listing.runs.filter(({ id }) => reference && id.startsWith(reference));
  const found = [...broken, ...named, ...alike];
  const isExact = reference === LATEST || listing.runs.some(({ id }) => id === reference);
  const matches =
    found.length > 0 && !isExact ? found : matchRuns(workspace, reference, listing).runs;
  const [id = reference, ...others] = new Set(matches.map((run) => run.id));
  if (others.length === 0) return id;
  throw new InputError(
    `"${reference}" fits several runs (${listSome([id, ...others], 5)}), so nothing was changed. Give the id of the one that you mean.`,
  );
}

function describeRun({ runs }: RunListing, labels: Map<string, string>, id: string): string {
  const run = runs.find((other) => other.id === id);
  if (!run) return `${id}, which cannot be read`;
  return `${id}: ${labels.get(id)}, ${run.status}, ${count(run.caseCount, "case")} of ${run.dataset}`;
}

/** Deletes runs with their cached scores. It refuses a running one, and a name that fits several. */
export async function deleteRuns(
  workspace: WorkspaceFolder,
  references: readonly string[],
  options: ChangeOptions = {},
): Promise<ChangeOutcome<{ readonly runs: readonly string[] }>> {
  if (references.length === 0) throw new InputError("No run was given. Name one to delete.");
  const listing = listRuns(workspace);
  const labels = labelRuns(listing.runs);
  const ids = [...new Set(references.map((reference) => soleRunId(workspace, reference, listing)))];
  return carryOut(() => {
    refuseBusyRuns(workspace, ids);
    const sent = ids.filter((id) => readLedger(workspace, id));
    return {
      preview: {
        runs: ids,
        question: `Delete ${count(ids.length, "run")} for good?`,
        effects: ids.map((id) => `The run ${describeRun(listing, labels, id)}`),
        remarks: [
          "Documents, labels and cached answers stay. Cached answers go with their document.",
          ...(sent.length > 0
            ? [`What was sent to Langfuse of ${listSome(sent)} stays there.`]
            : []),
        ],
      },
      async apply() {
        await withRunsLocked(workspace, ids, () => {
          for (const id of ids) {
            claimStagesOfRun(workspace, id);
            removeRun(workspace, id);
          }
        });
        // Listing writes the index again, without them.
        listRuns(workspace);
      },
    };
  }, options);
}

function requireRunName(workspace: WorkspaceFolder, name: string): void {
  if (name === "" || name.length > LONGEST_NAME || /\p{Cc}/u.test(name)) {
    throw new InputError(`Give the run a name of one line and 1 to ${LONGEST_NAME} characters.`);
  }
  if (name === LATEST || runFolders(workspace).includes(name)) {
    const meaning = name === LATEST ? "always means the newest run" : "is the id of a run";
    throw new InputError(`"${name}" ${meaning}. Choose another name.`);
  }
}

/** Gives a run another name. Its id stays. */
export async function renameRun(
  workspace: WorkspaceFolder,
  reference: string,
  newName: string,
  options: ChangeOptions = {},
): Promise<ChangeOutcome<{ readonly run: string; readonly name: string }>> {
  const name = newName.trim();
  requireRunName(workspace, name);
  const listing = listRuns(workspace);
  const id = soleRunId(workspace, reference, listing);
  return carryOut(() => {
    refuseBusyRuns(workspace, [id]);
    const run = readRunMetadata(workspace, id);
    const namesakes = listing.runs.filter((other) => other.name === name && other.id !== id);
    const plannedName = run.experiment && (run.plannedName ?? run.name);
    return {
      preview: {
        run: id,
        name,
        question: `Rename the run to "${name}"?`,
        effects: [
          `The run ${describeRun(listing, labelRuns(listing.runs), id)}`,
          `New name: ${name}`,
        ],
        remarks: [
          namesakes.length > 0 &&
            `"${name}" also names ${listSome(namesakes.map((other) => other.id))}, and will mean the latest of them.`,
          readLedger(workspace, id) !== undefined && "In Langfuse it keeps the name that it has.",
        ].filter((remark) => remark !== false),
      },
      apply: () =>
        withRunsLocked(workspace, [id], () =>
          changeRunMetadata(workspace, id, { name, plannedName }),
        ),
    };
  }, options);
}
