import { statSync } from "node:fs";
import type { Label } from "../../core/label.ts";
import type { Prompt } from "../../core/prompt.ts";
import { type ItemFile, toDataUri } from "../../datasets/item-files.ts";
import { caseToItem, originalExpectedOutput } from "../../datasets/langfuse-items.ts";
import { type DatasetCase, readLabel } from "../../store/dataset.ts";
import { hashJson } from "../../store/hash.ts";
import { mediaReference } from "../media.ts";
import { fitsFormat, type OutputFormat, toFormat } from "./output-format.ts";
import { fieldsOf, type RemoteItem, stampOf } from "./remote-items.ts";

/** Langfuse takes 4.5 MB an item. */
const LARGEST_ITEM_BYTES = 4_400_000;

export interface ItemRequest {
  readonly datasetName: string;
  readonly evalId: string;
  readonly format: OutputFormat | undefined;
  readonly prompt: Prompt | undefined;
  readonly withDocuments: boolean;
  /** The item as Langfuse has it, from which it keeps what is not known here. */
  readonly earlier: Pick<RemoteItem, "input" | "metadata"> | undefined;
}

export interface BuiltItem extends Omit<RemoteItem, "id" | "datasetName"> {
  /** The files that are too large to be inline. */
  readonly uploads: readonly ItemFile[];
}

export function withoutDocument(input: unknown): Record<string, unknown> {
  const { pdf: _, images: __, ...rest } = fieldsOf(input);
  return rest;
}

export function expectedOutputOf(label: Label, format: OutputFormat | undefined): unknown {
  if (label.expectedOutput === undefined) return undefined;
  const original = originalExpectedOutput(label);
  if (!format) return original ?? label.expectedOutput;
  const isUsable = original !== undefined && fitsFormat(original, format);
  return isUsable ? original : toFormat(label.expectedOutput, format);
}

function writtenAt(source: DatasetCase): string | undefined {
  const path = source.kind === "document" ? source.documentPath : undefined;
  return path && statSync(path).mtime.toISOString();
}

export async function buildItem(source: DatasetCase, request: ItemRequest): Promise<BuiltItem> {
  const { datasetName, format, prompt, earlier = {} } = request;
  const label = readLabel(source);
  const expectedOutput = expectedOutputOf(label, format);
  const expectedHash = hashJson(expectedOutput);
  // A prompt's schema has no place for boxes and the like, and a pull must give them back.
  const isNative = expectedHash === hashJson(label.expectedOutput);
  const truth = isNative ? undefined : { data: label.expectedOutput, expectedHash };

  const uploads: ItemFile[] = [];
  let room = LARGEST_ITEM_BYTES - Buffer.byteLength(JSON.stringify([label, truth, expectedOutput]));
  function encodeFile(file: ItemFile): string {
    if (!request.withDocuments) return "";
    room -= (file.bytes.length * 4) / 3 + 100;
    if (room > 0) return toDataUri(file);
    uploads.push(file);
    return mediaReference(file.mediaType, file.bytes);
  }

  const { generatedAt = writtenAt(source) } = fieldsOf(earlier.metadata);
  const { promptName = request.evalId } = fieldsOf(earlier.input);
  const item = await caseToItem(source, {
    datasetName,
    promptName: prompt?.name ?? String(promptName),
    generatedAt: String(generatedAt),
    encodeFile,
    fromTruth: () => expectedOutput,
  });

  // A `promptName` is followed on a later run only if it names a prompt in Langfuse.
  const isFollowed = prompt
    ? prompt.source === "langfuse"
    : stampOf(earlier)?.filledIn.includes("promptName") === false;
  const filledIn = stampOf(item)?.filledIn.filter((key) => !(isFollowed && key === "promptName"));
  const recbench = { ...fieldsOf(item.metadata.recbench), filledIn, format, truth };
  const isWhole = request.withDocuments || source.kind === "json";
  return {
    input: isWhole ? item.input : withoutDocument(item.input),
    expectedOutput,
    metadata: { ...item.metadata, recbench },
    uploads,
  };
}
