import { lstatSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../core/input-error.ts";
import { readLink } from "../langfuse/datasets/dataset-link.ts";
import { count, listSome } from "../report/wording.ts";
import { CASES_FILE, editCasesFile } from "../store/cases-file.ts";
import { type DatasetCase, openDataset } from "../store/dataset.ts";
import { removeLabelHistory } from "../store/label-history.ts";
import { forgetPseudonyms } from "../store/mask-key.ts";
import { TRUTH_SUFFIX, withLabelLock } from "../store/truth-file.ts";
import type { Workspace } from "../store/workspace.ts";
import { removePath } from "../store/write-file.ts";
import { type ChangeOptions, type ChangeOutcome, carryOut } from "./change.ts";
import { findOwnDataset } from "./own-dataset.ts";
import { findTraces, type Leftovers } from "./traces.ts";

export interface CaseRemoval extends Leftovers {
  readonly dataset: string;
  readonly cases: readonly string[];
}

function describeFile(path: string): string {
  const stats = lstatSync(path);
  if (stats.isSymbolicLink()) return `the link ${basename(path)} (what it leads to stays)`;
  if (!stats.isDirectory()) return basename(path);
  return `the folder ${basename(path)} with its ${count(readdirSync(path, { recursive: true }).length, "file")}`;
}

function describeCase(source: DatasetCase): string {
  const parts =
    source.kind === "json"
      ? [`line ${source.lineNumber} of ${CASES_FILE}`]
      : [source.documentPath, source.truthPath].flatMap((path) => (path ? describeFile(path) : []));
  return `The case ${source.id}: ${parts.join(", ")}, and its label history`;
}

/** What names the case goes last, so that a removal that failed halfway can be repeated. */
function removeFromDataset(directory: string, cases: readonly DatasetCase[]): Promise<void> {
  return withLabelLock(directory, () => {
    forgetPseudonyms(
      directory,
      cases.map(({ id }) => id),
    );
    for (const source of cases) {
      removeLabelHistory(directory, source.id);
      if (source.kind === "json") continue;
      removePath(source.truthPath ?? join(directory, source.id + TRUTH_SUFFIX));
      if (source.documentPath) removePath(source.documentPath);
    }
    if (cases.every(({ kind }) => kind === "document")) return;
    const file = editCasesFile(join(directory, CASES_FILE));
    for (const { id } of cases) file.remove(id);
    file.save();
  });
}

/** Removes cases with their labels, label history and cache entries, and tells what else has them. */
export async function removeCases(
  workspace: Workspace,
  datasetName: string,
  caseIds: readonly string[],
  options: ChangeOptions = {},
): Promise<ChangeOutcome<CaseRemoval>> {
  const ids = new Set(caseIds);
  if (ids.size === 0) throw new InputError("No case was given. Name one to remove.");
  return carryOut(async () => {
    const { name, directory, runs } = findOwnDataset(workspace, datasetName);
    const all = openDataset(directory).cases;
    const cases = [...ids].map((id) => {
      const source =
        all.find((one) => one.id === id) ?? all.find((one) => one.id === id.normalize());
      if (source) return source;
      const remedy =
        all.length > 0 ? `Choose from ${listSome(all.map((one) => one.id))}` : "It is empty";
      throw new InputError(`The dataset "${name}" has no case "${id}". ${remedy}.`);
    });
    const removed = cases.map(({ id }) => id);
    const isRemoved = (id: string): boolean => removed.includes(id);
    const traces = await findTraces(workspace, { directory, cases, isRemoved });
    const link = readLink(directory);
    return {
      preview: {
        dataset: name,
        cases: removed,
        ...traces.leftovers,
        question: `Remove ${cases.length === 1 ? removed[0] : count(cases.length, "case")} from "${name}" for good?`,
        effects: [...cases.map(describeCase), ...traces.effects],
        remarks: [
          ...traces.remarks,
          runs.some(({ id }) => traces.leftovers.runs.includes(id)) &&
            "A run goes on scoring a removed case against the labels that it stored, or leaves it out if it stored none, and says so. It cannot be resumed.",
          link !== undefined &&
            `The dataset "${link.name}" in Langfuse is not changed, so a pull may bring it back.`,
        ].filter((remark) => remark !== false),
      },
      async apply() {
        traces.erase();
        await removeFromDataset(directory, cases);
      },
    };
  }, options);
}
