import { z } from "zod";
import { isRecord } from "../core/canonical-json.ts";
import { type CaseMetadata, caseMetadataSchema } from "../core/case-metadata.ts";
import type { GeneratedCase } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import type { Label } from "../core/label.ts";
import { LIMITS } from "../core/limits.ts";
import { validate } from "../core/validation.ts";
import { describeDocument } from "../documents/describe-document.ts";
import {
  type DatasetCase,
  type DocumentCase,
  type InputKind,
  readLabel,
} from "../store/dataset.ts";
import { referToDocument } from "../store/document-reference.ts";
import { hashJson } from "../store/hash.ts";
import { readBytes } from "../store/text-file.ts";
import { fitsTruthFile } from "../store/truth-file.ts";
import { fromDataUri, type ItemFile, identifyFile, toDataUri } from "./item-files.ts";

type Fields = Record<string, unknown>;

export interface DatasetItem {
  readonly id: string;
  /** A document is `{pdf, totalPages, promptName}`, with a list `images` in place of `pdf`. */
  readonly input: unknown;
  readonly expectedOutput?: unknown;
  readonly metadata: Fields;
}

/** What an item said that a case has no place for. It is kept in the case's `metadata.item`. */
const remainderSchema = z.object({
  /** An id that does not follow `{dataset}-{variant}`, and the dataset in which it holds. */
  id: z.object({ dataset: z.string(), value: z.string() }).optional(),
  input: z.record(z.string(), z.unknown()).optional(),
  metadata: z.record(z.string(), z.unknown()).optional(),
  /** An expected output in the team's own schema, and the truth that was made of it. */
  original: z.object({ expectedOutput: z.unknown(), truthHash: z.string() }).optional(),
});

/** In the item's `metadata.recbench`. */
const stampSchema = z.object({
  caseId: z.string(),
  /** The keys that the case did not state. */
  filledIn: z.array(z.string()).default([]),
  /** The expected output is the truth itself, in no other schema. */
  verbatim: z.boolean().default(false),
});

const itemSchema = z.object({
  id: z.union([z.string().min(1), z.number().transform(String)], "expected a name for the item"),
  datasetName: z.string().nullish(),
  input: z.unknown().refine((input): boolean => input !== undefined, "is missing"),
  expectedOutput: z.unknown().optional(),
  metadata: z.unknown().optional(),
});

function present(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

function unlessEmpty(fields: Fields): Fields | undefined {
  return Object.keys(fields).length > 0 ? fields : undefined;
}

function remainderOf(metadata: CaseMetadata): z.infer<typeof remainderSchema> {
  return remainderSchema.safeParse(metadata.item).data ?? {};
}

export function itemIdOf(datasetName: string, caseId: string, metadata: CaseMetadata = {}): string {
  const { id } = remainderOf(metadata);
  return id?.dataset === datasetName ? id.value : `${datasetName}-${caseId}`;
}

/** The expected output as its item gave it, for as long as nobody has edited the truth. */
export function originalExpectedOutput({ expectedOutput, metadata }: Label): unknown {
  const { original } = remainderOf(metadata);
  return original?.truthHash === hashJson(expectedOutput) ? original.expectedOutput : undefined;
}

export interface ToItemOptions {
  readonly datasetName: string;
  /** For a case that names none. */
  readonly promptName?: string | undefined;
  /** For a case that states none. Keep it stable, or every export differs from the last. */
  readonly generatedAt?: string | undefined;
  /** Gives the text that stands for a file: by default, a base64 data URI. */
  readonly encodeFile?: (file: ItemFile) => string;
  /** Puts the truth into another schema. By default an unedited import gives its original. */
  readonly fromTruth?: (label: Label) => unknown;
}

async function documentInput(
  { id, documentPath }: DocumentCase,
  encode: (file: ItemFile) => string,
): Promise<Fields> {
  if (!documentPath) {
    throw new InputError(`The case "${id}" has no document. Put it beside its truth file.`);
  }
  const document = referToDocument(documentPath);
  const totalPages = (await describeDocument(document)).pages.length;
  const files = document.paths.map((path) =>
    identifyFile(readBytes(path, LIMITS.documentBytes), path),
  );
  const texts = files.map(encode);
  return { ...(files[0]?.extension === "pdf" ? { pdf: texts[0] } : { images: texts }), totalPages };
}

export async function caseToItem(
  source: DatasetCase,
  options: ToItemOptions,
): Promise<DatasetItem> {
  const label = readLabel(source);
  const { item: _, labelledBy, ...stated } = label.metadata;
  const remainder = remainderOf(label.metadata);
  const id = itemIdOf(options.datasetName, source.id, label.metadata);
  const truth = label.expectedOutput;
  const { fromTruth = () => originalExpectedOutput(label) ?? truth, encodeFile = toDataUri } =
    options;
  const expectedOutput = truth === undefined ? undefined : fromTruth(label);
  const own = present({
    ...remainder.metadata,
    ...stated,
    ...present({ annotatedBy: labelledBy }),
  });
  if (source.kind === "json") {
    const metadata = { ...own, recbench: { caseId: source.id } };
    return { id, input: source.line.input, expectedOutput, metadata };
  }
  const defaults = present({
    promptName: options.promptName,
    scenario: source.id,
    generatedAt: options.generatedAt,
    totalParams:
      isRecord(truth) && Array.isArray(truth.parameters) ? truth.parameters.length : undefined,
    annotatedBy: truth === undefined ? undefined : (stated.seededBy ?? "unknown"),
  });
  const filledIn = Object.keys(defaults).filter((key) => !(key in own));
  const { promptName, ...metadata } = { ...defaults, ...own };
  const files = await documentInput(source, encodeFile);
  return {
    id,
    input: present({ ...remainder.input, ...files, promptName }),
    expectedOutput,
    metadata: {
      ...metadata,
      recbench: { caseId: source.id, filledIn, verbatim: expectedOutput === truth },
    },
  };
}

export interface FromItemOptions {
  /** The dataset that the item comes from, unless it says so itself. Empty if unknown. */
  readonly datasetName: string;
  readonly inputKind: InputKind;
  /** Names the item in messages. */
  readonly source?: string | undefined;
  /** Fetches a file that is not inline, such as a media reference. */
  readonly readReference?: (reference: string) => Promise<Uint8Array>;
  /** Reads a team's own schema as the eval's truth. The original is kept with the case. */
  readonly toTruth?: (expectedOutput: unknown, isOwnExport: boolean) => unknown;
}

export function holdsDocument(input: unknown): input is Fields {
  return isRecord(input) && (typeof input.pdf === "string" || Array.isArray(input.images));
}

async function readFiles(
  texts: unknown,
  source: string,
  options: FromItemOptions,
): Promise<ItemFile[]> {
  const schema = z.array(z.string()).min(1).max(LIMITS.documentPages);
  const files: ItemFile[] = [];
  for (const text of validate(schema, texts, source)) {
    const bytes = fromDataUri(text) ?? (await options.readReference?.(text));
    if (!bytes) {
      throw new InputError(
        `${source} refers to a file that it does not hold. Give a base64 data URI, or use "recbench langfuse pull".`,
      );
    }
    files.push(identifyFile(bytes, source));
  }
  return files;
}

/** A team may use `kind` or `status` for something else. Such keys are set aside, not refused. */
function splitMetadata(fields: Fields): { fitting: CaseMetadata; unfit: Fields } {
  const issues = caseMetadataSchema.safeParse(fields).error?.issues ?? [];
  const refused = new Set(["item", ...issues.map(({ path }) => path[0])]);
  const entries = Object.entries(fields);
  return {
    fitting: caseMetadataSchema.parse(
      Object.fromEntries(entries.filter(([key]) => !refused.has(key))),
    ),
    unfit: Object.fromEntries(entries.filter(([key]) => refused.has(key))),
  };
}

/** Gives a case for `writeDataset`. `caseToItem` then gives the item back. */
export async function itemToCase(data: unknown, options: FromItemOptions): Promise<GeneratedCase> {
  const item = validate(itemSchema, data, options.source ?? "A dataset item");
  const source = options.source ?? `The item "${item.id}"`;
  const dataset = item.datasetName ?? options.datasetName;
  const { recbench, ...fields } = isRecord(item.metadata)
    ? item.metadata
    : present({ value: item.metadata ?? undefined });
  const stamp = stampSchema.safeParse(recbench).data;
  const variant =
    dataset && item.id.startsWith(`${dataset}-`) ? item.id.slice(dataset.length + 1) : "";
  const id = stamp?.caseId ?? (variant || item.id);

  const isDocument = options.inputKind === "document";
  if (isDocument && !holdsDocument(item.input)) {
    throw new InputError(`${source} has no "input.pdf". Add its document, or check --eval.`);
  }
  const {
    pdf,
    images,
    totalPages: _,
    promptName,
    ...input
  } = isDocument && isRecord(item.input) ? item.input : ({} as Fields);
  const stated: Fields = { ...fields, ...present({ promptName }) };
  // The count is made anew on each export, so that it follows the labels.
  for (const key of [...(stamp?.filledIn ?? []), ...(isDocument ? ["totalParams"] : [])])
    delete stated[key];
  if (typeof stated.annotatedBy === "string") {
    stated.labelledBy = stated.annotatedBy;
    delete stated.annotatedBy;
  }
  const { fitting, unfit } = splitMetadata(stated);

  const given = item.expectedOutput ?? undefined;
  const read =
    given !== undefined && options.toTruth
      ? options.toTruth(given, stamp?.verbatim === true)
      : given;
  const expectedOutput = isDocument && read !== undefined && !fitsTruthFile(read) ? {} : read;
  const truthHash = hashJson(expectedOutput);
  const remainder = present({
    id: !dataset || variant || item.id.endsWith(`-${id}`) ? undefined : { dataset, value: item.id },
    input: unlessEmpty(input),
    metadata: unlessEmpty(unfit),
    original: truthHash === hashJson(given) ? undefined : { expectedOutput: given, truthHash },
  });
  const label = {
    id,
    expectedOutput,
    metadata: { ...fitting, ...present({ item: unlessEmpty(remainder) }) },
  };
  if (!isDocument) return { ...label, input: item.input };
  const where = `${source}, input.${pdf ? "pdf" : "images"}`;
  return { ...label, files: await readFiles(pdf ? [pdf] : images, where, options) };
}
