import { lstatSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { count } from "../report/wording.ts";
import { statusOfCase } from "../store/case-status.ts";
import { type DatasetCase, openDataset } from "../store/dataset.ts";
import { hasDocumentExtension, isDirectory, isHidden } from "../store/document-files.ts";
import type { Workspace } from "../store/workspace.ts";
import { removePath } from "../store/write-file.ts";
import { type ChangeOptions, type ChangeOutcome, carryOut } from "./change.ts";
import { findOwnDataset } from "./own-dataset.ts";
import { findTraces, type Leftovers } from "./traces.ts";

export interface DatasetDeletion extends Leftovers {
  readonly dataset: string;
}

/** A dataset that cannot be opened can still be deleted, and its documents leave the cache. */
function casesIn(directory: string): readonly DatasetCase[] {
  try {
    return openDataset(directory).cases;
  } catch {
    return readdirSync(directory).flatMap((id) => {
      const documentPath = join(directory, id);
      const isDocument = !isHidden(id) && (hasDocumentExtension(id) || isDirectory(documentPath));
      return isDocument ? { kind: "document", id, documentPath, truthPath: undefined } : [];
    });
  }
}

function describeFolder(name: string, directory: string, cases: readonly DatasetCase[]): string {
  if (lstatSync(directory).isSymbolicLink()) {
    return `The link datasets/${name}. The folder that it leads to, ${realpathSync(directory)}, stays as it is`;
  }
  const verified = cases.filter((source) => statusOfCase(source).status === "verified").length;
  return `The folder datasets/${name} and all in it: ${count(cases.length, "case")}, ${verified} with verified labels, and the label history`;
}

/** Deletes a dataset under `datasets/`, and its cache entries. One that is a link loses the link. */
export async function deleteDataset(
  workspace: Workspace,
  datasetName: string,
  options: ChangeOptions = {},
): Promise<ChangeOutcome<DatasetDeletion>> {
  return carryOut(async () => {
    const { name, directory } = findOwnDataset(workspace, datasetName);
    const cases = casesIn(directory);
    const traces = await findTraces(workspace, {
      directory,
      cases,
      keepsFolder: lstatSync(directory).isSymbolicLink(),
      isRemoved: () => true,
    });
    return {
      preview: {
        dataset: name,
        ...traces.leftovers,
        question: `Delete the dataset "${name}" for good?`,
        effects: [describeFolder(name, directory, cases), ...traces.effects],
        remarks: traces.remarks,
      },
      apply() {
        traces.erase();
        removePath(directory);
      },
    };
  }, options);
}
