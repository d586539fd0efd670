import { isRecord } from "../core/canonical-json.ts";
import { unlessBroken } from "../core/input-error.ts";
import { type CachedStage, listCachedStages, stageOwnersIn } from "../runner/stage-cache.ts";
import { sum } from "../stats/summary.ts";
import { type DatasetCase, readLabel } from "../store/dataset.ts";
import { runFolders } from "../store/run-store.ts";
import type { WorkspaceFolder } from "../store/workspace.ts";

export interface DoomedStages {
  readonly own: readonly string[];
  /** Entries of an older release that nothing ties to another document. */
  readonly unknown: readonly string[];
  readonly unknownCostUsd: number;
}

interface Subject {
  readonly hashes: ReadonlySet<string>;
  readonly cases: readonly DatasetCase[];
  /** All the cases that stay in the workspace. */
  readonly others: readonly DatasetCase[];
}

/** Each named value in an answer or a label, at any depth. */
function rowsIn(data: unknown): string[] {
  if (Array.isArray(data)) return data.flatMap(rowsIn);
  if (!isRecord(data)) return [];
  const isRow = typeof data.name === "string" && data.value !== undefined;
  return isRow
    ? [JSON.stringify([data.name, String(data.value)])]
    : Object.values(data).flatMap(rowsIn);
}

function labelledRows(source: DatasetCase): Set<string> {
  return new Set(rowsIn(unlessBroken(() => readLabel(source))?.expectedOutput));
}

/**
 * The cache entries that hold, or may hold, what was read from these inputs. An entry names its
 * inputs. One from an older release does not: it is another document's if a run says so, or if
 * every row of it stands in that document's label, as after pre-labelling. In doubt it goes, since
 * an answer can be bought again.
 */
export function findDoomedStages(
  workspace: WorkspaceFolder,
  { hashes, cases, others }: Subject,
): DoomedStages {
  const own: string[] = [];
  const unowned: (Pick<CachedStage, "key" | "path"> & { rows: string[]; costUsd: number })[] = [];
  const isOurs = (inputs: Iterable<string>): boolean =>
    [...inputs].some((hash) => hashes.has(hash));
  for (const { key, path, inputs, outcome } of hashes.size > 0 ? listCachedStages(workspace) : []) {
    if (isOurs(inputs)) own.push(path);
    if (inputs.length > 0) continue;
    unowned.push({
      key,
      path,
      rows: rowsIn(outcome?.ending),
      costUsd: outcome?.facts.costUsd ?? 0,
    });
  }
  if (unowned.length === 0) return { own, unknown: [], unknownCostUsd: 0 };

  const owners = stageOwnersIn(workspace, runFolders(workspace));
  const [ourLabels, otherLabels] = [cases.map(labelledRows), others.map(labelledRows)];
  const standsIn = (labels: readonly Set<string>[], rows: readonly string[]): boolean =>
    rows.length > 0 && labels.some((label) => rows.every((row) => label.has(row)));
  const unknown: typeof unowned = [];
  for (const stage of unowned) {
    const inputs = owners.get(stage.key);
    if (inputs ? isOurs(inputs) : standsIn(ourLabels, stage.rows)) own.push(stage.path);
    else if (!inputs && !standsIn(otherLabels, stage.rows)) unknown.push(stage);
  }
  return {
    own,
    unknown: unknown.map(({ path }) => path),
    unknownCostUsd: sum(unknown.map(({ costUsd }) => costUsd)),
  };
}
