import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { validate } from "../core/validation.ts";
import { FORMAT_VERSION, refuseNewerFormat } from "./format-version.ts";
import { sha256 } from "./hash.ts";
import { parseJson, readBytes } from "./text-file.ts";
import { writeFile } from "./write-file.ts";

/*
 * Each version of a label is a file NUMBER-CONTENT.txt: a line of JSON that says where it came
 * from, and then the label's own bytes, so that a restore gives back the very file.
 */

const VERSION_FILE = /^(\d+)-([0-9a-f]+)\.txt$/;

const headSchema = z.object({
  savedAt: z.string(),
  /** Who or what made this version. */
  by: z.string(),
  /** Saves that share it, such as those of the letters of one word, are one version. */
  step: z.string().optional(),
});

export interface StoredVersion extends z.infer<typeof headSchema> {
  readonly bytes: Buffer;
}

export interface VersionEntry {
  /** From 1. */
  readonly number: number;
  /** Equal for versions that say the same, in whatever layout. */
  readonly content: string;
  readonly path: string;
}

/** Inside the dataset, so that it goes wherever that goes. A JSON case's id can be any text. */
function historyDirectory(datasetDirectory: string, caseId: string): string {
  return join(datasetDirectory, ".history", sha256(caseId).slice(0, 16));
}

/** Oldest first. */
export function listVersions(datasetDirectory: string, caseId: string): VersionEntry[] {
  const directory = historyDirectory(datasetDirectory, caseId);
  return (existsSync(directory) ? readdirSync(directory) : [])
    .flatMap((name) => {
      const [, number, content] = VERSION_FILE.exec(name) ?? [];
      return content ? [{ number: Number(number), content, path: join(directory, name) }] : [];
    })
    .sort((first, second) => first.number - second.number);
}

export function readVersion({ path }: VersionEntry): StoredVersion {
  const file = readBytes(path, Number.POSITIVE_INFINITY);
  const end = file.indexOf("\n");
  const head = parseJson(file.toString("utf8", 0, end), path);
  refuseNewerFormat(head, path);
  return {
    ...validate(headSchema, head, path, "Delete that file."),
    bytes: file.subarray(end + 1),
  };
}

export function writeVersion(
  datasetDirectory: string,
  caseId: string,
  { number, content }: Omit<VersionEntry, "path">,
  { bytes, ...head }: StoredVersion,
): void {
  const line = `${JSON.stringify({ formatVersion: FORMAT_VERSION, caseId, ...head })}\n`;
  const path = join(historyDirectory(datasetDirectory, caseId), `${number}-${content}.txt`);
  writeFile(path, Buffer.concat([Buffer.from(line), bytes]));
}

export function copyLabelHistory(from: string, to: string, caseId: string): void {
  const directory = historyDirectory(from, caseId);
  if (existsSync(directory)) cpSync(directory, historyDirectory(to, caseId), { recursive: true });
}

export function removeLabelHistory(datasetDirectory: string, caseId: string): void {
  rmSync(historyDirectory(datasetDirectory, caseId), { recursive: true, force: true });
}
