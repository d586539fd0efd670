import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Ruling, rulingSchema } from "../core/ruling.ts";
import { validate } from "../core/validation.ts";
import { isDirectory, isHidden } from "./document-files.ts";
import { FileMemo } from "./file-memo.ts";
import { FORMAT_VERSION, refuseNewerFormat } from "./format-version.ts";
import { fileStamp, hashJson } from "./hash.ts";
import { readJsonFile } from "./text-file.ts";
import { removePath, writeJsonFile } from "./write-file.ts";

/*
 * Each person's ruling on a question is a file of its own, in a folder named by the document's hash.
 * So people who rule at once need no lock, and git merges their work without a conflict.
 */

type RulingName = Pick<Ruling, "eval" | "document" | "question" | "by">;

const known = new FileMemo<Ruling>();

export function rulingsDirectory(datasetDirectory: string, documentHash = ""): string {
  return join(datasetDirectory, ".rulings", documentHash);
}

function pathOf(datasetDirectory: string, ruling: RulingName): string {
  const author = hashJson([ruling.eval, ruling.by]).slice(0, 8);
  return join(
    rulingsDirectory(datasetDirectory, ruling.document),
    `${ruling.question}-${author}.json`,
  );
}

function namesIn(directory: string): string[] {
  return isDirectory(directory) ? readdirSync(directory).filter((name) => !isHidden(name)) : [];
}

function readRuling(path: string): Ruling {
  const data = readJsonFile(path);
  refuseNewerFormat(data, path);
  return validate(rulingSchema, data, path, "Mend the file, or delete it to be asked again.");
}

/** By the document's hash, the newest first. */
export function readRulings(datasetDirectory: string, evalId: string): Map<string, Ruling[]> {
  const entries = namesIn(rulingsDirectory(datasetDirectory)).map((hash): [string, Ruling[]] => {
    const directory = rulingsDirectory(datasetDirectory, hash);
    const rulings = namesIn(directory)
      .filter((name) => name.endsWith(".json"))
      .map((name) => join(directory, name))
      .flatMap((path) => {
        // Someone else may just have taken it back.
        const stamp = fileStamp(path);
        return stamp ? known.get(path, stamp, () => readRuling(path)) : [];
      })
      .filter((ruling) => ruling.eval === evalId);
    return [hash, rulings.sort((first, second) => second.at.localeCompare(first.at))];
  });
  return new Map(entries);
}

/** It takes the place of that person's earlier ruling on the question. */
export function writeRuling(datasetDirectory: string, ruling: Ruling): void {
  writeJsonFile(pathOf(datasetDirectory, ruling), { formatVersion: FORMAT_VERSION, ...ruling });
}

export function removeRuling(datasetDirectory: string, ruling: RulingName): void {
  removePath(pathOf(datasetDirectory, ruling));
}
