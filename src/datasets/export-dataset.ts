import { randomBytes } from "node:crypto";
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, extname } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../core/input-error.ts";
import type { Dataset, DatasetCase } from "../store/dataset.ts";
import { fileError } from "../store/file-error.ts";
import { datasetToCsv } from "./export-csv.ts";
import { caseToItem } from "./langfuse-items.ts";

const EXPORT_FORMATS = ["jsonl", "json", "csv"] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export function formatOfPath(path: string): ExportFormat | undefined {
  return EXPORT_FORMATS.find((format) => extname(path).toLowerCase() === `.${format}`);
}

export interface ExportOptions {
  readonly format: ExportFormat;
  readonly promptName?: string | undefined;
}

function lastChanged(source: DatasetCase): string | undefined {
  const path = source.kind === "document" && (source.truthPath ?? source.documentPath);
  return path ? statSync(path).mtime.toISOString() : undefined;
}

/** Gives the text piece by piece, so that only one document is in memory at a time. */
export async function* exportDataset(
  dataset: Dataset,
  { format, promptName }: ExportOptions,
): AsyncGenerator<string> {
  if (format === "csv") {
    yield datasetToCsv(dataset);
    return;
  }
  if (format === "json") yield "[\n";
  for (const [index, source] of dataset.cases.entries()) {
    const item = await caseToItem(source, {
      datasetName: dataset.name,
      promptName,
      generatedAt: lastChanged(source),
    });
    const comma = format === "json" && index < dataset.cases.length - 1 ? "," : "";
    yield `${JSON.stringify(item)}${comma}\n`;
  }
  if (format === "json") yield "]\n";
}

/** The file appears whole or not at all. */
export async function writeExport(
  path: string,
  pieces: AsyncIterable<string>,
  { force = false } = {},
): Promise<void> {
  if (!force && existsSync(path))
    throw new InputError(`${path} already exists. Choose another name, or add --force.`);
  const partial = `${path}.${randomBytes(4).toString("hex")}.partial`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    await pipeline(pieces, createWriteStream(partial));
    renameSync(partial, path);
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    throw error instanceof Error && "syscall" in error ? fileError("write", path, error) : error;
  }
}
