import { basename } from "node:path";
import { groupBy } from "../core/group-by.ts";
import { unlessBroken } from "../core/input-error.ts";
import { readLedger } from "../langfuse/runs/ledger.ts";
import { count, formatCost, listSome } from "../report/wording.ts";
import { identifyInput } from "../runner/plan-cases.ts";
import { type DatasetCase, openEveryDataset } from "../store/dataset.ts";
import { isDirectory } from "../store/document-files.ts";
import { documentSize } from "../store/document-reference.ts";
import { hashJson } from "../store/hash.ts";
import { rulingsDirectory } from "../store/rulings.ts";
import { removeCachedScores } from "../store/run-edits.ts";
import type { PlannedCase } from "../store/run-format.ts";
import { everyResult } from "../store/run-log.ts";
import { readRunMetadata, runFolders } from "../store/run-store.ts";
import { fromStoredPath, type Workspace, wordsDirectory } from "../store/workspace.ts";
import { removePath } from "../store/write-file.ts";
import { findDoomedStages } from "./cached-stages.ts";
import { findOwnFiles } from "./own-files.ts";

/** Where the content of removed cases is still to be found. */
export interface Leftovers {
  /** The ids of the runs that hold their values. */
  readonly runs: readonly string[];
  /** Cases of other datasets with the same document or input. */
  readonly copies: readonly { readonly dataset: string; readonly caseId: string }[];
  /** Reports and baselines, from the workspace's folder. */
  readonly files: readonly string[];
}

export interface Traces {
  readonly leftovers: Leftovers;
  readonly effects: readonly string[];
  readonly remarks: readonly string[];
  /** Removes what the caches hold, and the rulings. */
  erase(): void;
}

interface Removal {
  readonly directory: string;
  readonly cases: readonly DatasetCase[];
  /** The dataset is a link, and what it leads to must stay as it is. */
  readonly keepsFolder?: boolean;
  isRemoved(caseId: string): boolean;
}

interface StoredRun {
  readonly id: string;
  /** Undefined when the run cannot be read. */
  readonly planned: readonly PlannedCase[] | undefined;
  /** Those of its cases that are being removed. */
  readonly removed: readonly PlannedCase[];
}

function readRuns(workspace: Workspace, { directory, isRemoved }: Removal): StoredRun[] {
  return runFolders(workspace).map((id) => {
    const run = unlessBroken(() => readRunMetadata(workspace, id));
    const isOnDataset = run && fromStoredPath(workspace, run.datasetPath) === directory;
    const removed = isOnDataset ? run.cases.filter((one) => isRemoved(one.id)) : [];
    return { id, planned: run?.cases, removed };
  });
}

async function hashesOf(
  workspace: Workspace,
  cases: readonly DatasetCase[],
  runs: readonly StoredRun[],
): Promise<Set<string>> {
  const current = new Map(cases.map((source) => [source.id, identifyInput(source).inputHash]));
  // Of a document that is missing or unreadable by now, only its runs know the hash.
  const earlier = runs.flatMap(({ removed }) => removed.filter(({ id }) => !current.get(id)));
  const hashes = [...current.values(), ...earlier.map(({ inputHash }) => inputHash)];
  const inputs = cases.flatMap((source) => (source.kind === "json" ? [source.line.input] : []));
  // Outside a run, the cache knows a JSON input as its eval's schema leaves it.
  for (const { inputSchema } of inputs.length > 0 ? await workspace.registry.getEvals() : []) {
    const parsed = inputs.map((input) => inputSchema.safeParse(input));
    for (const { success, data } of parsed) if (success) hashes.push(hashJson(data));
  }
  return new Set(hashes.filter((hash) => hash !== null));
}

function holdsValues(workspace: Workspace, run: StoredRun, hashes: ReadonlySet<string>): boolean {
  const isOurs = ({ inputHash }: { inputHash: string | null }): boolean =>
    hashes.has(inputHash ?? "");
  if (run.removed.length === 0 && run.planned?.some(isOurs) === false) return false;
  const ids = new Set(run.removed.map(({ id }) => id));
  for (const { caseId, metadata } of everyResult(workspace, run.id)) {
    if (ids.has(caseId) || isOurs(metadata)) return true;
  }
  return false;
}

function describeLeftovers(workspace: Workspace, { runs, copies, files }: Leftovers): string[] {
  const sent = runs.filter((id) => readLedger(workspace, id));
  const places = [...groupBy(copies, ({ dataset }) => dataset)].map(
    ([dataset, held]) =>
      `${dataset} (${listSome(
        held.map(({ caseId }) => caseId),
        5,
      )})`,
  );
  return [
    runs.length > 0 &&
      `The values stay in ${count(runs.length, "run")} until ${runs.length === 1 ? "it is" : "they are"} deleted too: ${listSome(runs, 20)}.`,
    sent.length > 0 && `What was sent to Langfuse of ${listSome(sent)} stays there.`,
    copies.length > 0 && `A copy stays in ${places.join(", ")}.`,
    files.length > 0 && `Values or pages also stay in ${listSome(files)}.`,
  ].filter((remark) => remark !== false);
}

/** Finds what the workspace keeps of these cases outside their dataset. */
export async function findTraces(workspace: Workspace, removal: Removal): Promise<Traces> {
  const { cases } = removal;
  const stored = readRuns(workspace, removal);
  const hashes = await hashesOf(workspace, cases, stored);
  const staying = openEveryDataset(workspace).flatMap(({ name, cases }) =>
    cases
      .filter(({ id }) => name !== basename(removal.directory) || !removal.isRemoved(id))
      .map((source) => ({ dataset: name, source })),
  );
  const sizes = new Set(cases.map(documentSize));
  const isCopy = (source: DatasetCase): boolean =>
    sizes.has(documentSize(source)) && hashes.has(identifyInput(source).inputHash ?? "");
  const leftovers: Leftovers = {
    runs: stored.filter((run) => holdsValues(workspace, run, hashes)).map(({ id }) => id),
    copies: staying.flatMap(({ dataset, source }) =>
      isCopy(source) ? { dataset, caseId: source.id } : [],
    ),
    files: findOwnFiles(workspace, /\.(html|json)$/i, (text) =>
      (text.match(/"[0-9a-f]{64}"/g) ?? []).some((quoted) => hashes.has(quoted.slice(1, -1))),
    ),
  };
  const others = staying.map(({ source }) => source);
  const { own, unknown, unknownCostUsd } = findDoomedStages(workspace, { hashes, cases, others });
  const words = [...hashes].map((hash) => wordsDirectory(workspace, hash)).filter(isDirectory);
  const cached = [...own, ...words];
  // A copy that stays in the dataset is the same document, and keeps its rulings.
  const kept = staying
    .filter(({ dataset, source }) => dataset === basename(removal.directory) && isCopy(source))
    .map(({ source }) => identifyInput(source).inputHash);
  const rulings = [...hashes]
    .filter((hash) => !removal.keepsFolder && !kept.includes(hash))
    .map((hash) => rulingsDirectory(removal.directory, hash))
    .filter(isDirectory);
  const entries = (amount: number): string => count(amount, "cache entry", "cache entries");
  return {
    leftovers,
    effects: [
      rulings.length > 0 && `The rulings on ${count(rulings.length, "case")}`,
      cached.length > 0 && `${entries(cached.length)} of pages, text and answers`,
      unknown.length > 0 &&
        `${entries(unknown.length)} of an older release, whose document cannot be told (known cost ${formatCost(unknownCostUsd)})`,
    ].filter((effect) => effect !== false),
    remarks: describeLeftovers(workspace, leftovers),
    erase() {
      for (const path of [...cached, ...unknown, ...rulings]) removePath(path);
      removeCachedScores(workspace, leftovers.runs);
    },
  };
}
