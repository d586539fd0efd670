import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type ResultRow, rowsOf } from "../src/lab/result-row.ts";
import { readKeptWords } from "../src/ocr/kept-words.ts";
import type { PageReading } from "../src/ocr/read-page-words.ts";
import { openDataset, readLabel } from "../src/store/dataset.ts";
import { referToDocument } from "../src/store/document-reference.ts";
import { BIN, measureNode } from "./measure.ts";

export interface SampleDocument {
  readonly id: string;
  readonly truth: readonly ResultRow[];
  readonly pages: readonly (PageReading | undefined)[];
}

const FLAGS = {
  digital: "--count 156 --kind digital",
  captured: "--count 30 --kind scan,photo --pages 1",
};

/** Generated reports with their words. Both stay in `directory`, so that OCR runs once. */
export async function readSample(
  directory: string,
  kind: keyof typeof FLAGS,
  seed: string,
): Promise<SampleDocument[]> {
  const name = `${kind}-${seed}`;
  const folder = join(directory, "datasets", name);
  if (!existsSync(folder)) {
    mkdirSync(directory, { recursive: true });
    await measureNode(directory, [
      BIN,
      "generate",
      name,
      "--seed",
      seed,
      ...FLAGS[kind].split(" "),
    ]);
  }
  const documents: SampleDocument[] = [];
  for (const source of openDataset(folder).cases) {
    if (source.kind !== "document" || !source.documentPath) continue;
    const pages = await readKeptWords({
      document: referToDocument(source.documentPath),
      workspaceDirectory: directory,
      signal: new AbortController().signal,
    });
    documents.push({ id: source.id, truth: rowsOf(readLabel(source).expectedOutput) ?? [], pages });
  }
  return documents;
}
