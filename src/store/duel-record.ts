import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { validate } from "../core/validation.ts";
import { isDirectory } from "./document-files.ts";
import { FORMAT_VERSION, refuseNewerFormat } from "./format-version.ts";
import { hashJson } from "./hash.ts";
import { readJsonFile } from "./text-file.ts";
import type { WorkspaceFolder } from "./workspace.ts";
import { writeJsonFile } from "./write-file.ts";

const RECORD_FILE = /^[0-9a-f]{12}\.json$/;
const names = z.array(z.string()).readonly().optional();

const duelRecordSchema = z.object({
  runs: z.tuple([z.string(), z.string()]).readonly(),
  filter: z.object({
    caseIds: names,
    tags: names,
    excludeTags: names,
    limit: z.number().optional(),
  }),
  comparator: z.object({
    preset: z.string(),
    switches: z.record(z.string(), z.union([z.boolean(), z.number(), z.string()])),
    nameMapping: z.record(z.string(), z.string()),
  }),
  seed: z.number(),
  budget: z.number().int().min(1),
  plannedBudget: z.number().int().min(1),
  /** How many whole documents are to be labelled. */
  audit: z.number().int().min(0),
  openedAt: z.iso.datetime(),
  /** It is off the list. Its plan stays, or opening it again would be a second try at a verdict. */
  isClosed: z.boolean().optional(),
});

/** What a duel asks and how far it goes. It holds nothing of a document. */
export type DuelRecord = z.infer<typeof duelRecordSchema>;

/** B against A is the same duel as A against B. */
export function duelId({
  runs,
  filter,
  comparator,
}: Pick<DuelRecord, "runs" | "filter" | "comparator">): string {
  return hashJson([runs.toSorted(), filter, comparator]).slice(0, 12);
}

function duelsDirectory(workspace: WorkspaceFolder): string {
  return join(workspace.directory, "duels");
}

function duelRecordPath(workspace: WorkspaceFolder, id: string): string {
  return join(duelsDirectory(workspace), `${id}.json`);
}

export function listDuelIds(workspace: WorkspaceFolder): string[] {
  const directory = duelsDirectory(workspace);
  const files = isDirectory(directory) ? readdirSync(directory) : [];
  return files.filter((name) => RECORD_FILE.test(name)).map((name) => basename(name, ".json"));
}

export function readDuelRecord(workspace: WorkspaceFolder, id: string): DuelRecord | undefined {
  const path = duelRecordPath(workspace, id);
  if (!RECORD_FILE.test(`${id}.json`) || !existsSync(path)) return undefined;
  const data = readJsonFile(path);
  refuseNewerFormat(data, path);
  return validate(duelRecordSchema, data, path, "Mend the file, or delete it: the rulings stay.");
}

export function writeDuelRecord(workspace: WorkspaceFolder, record: DuelRecord): void {
  const path = duelRecordPath(workspace, duelId(record));
  writeJsonFile(path, { formatVersion: FORMAT_VERSION, ...record });
}
