import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "../core/canonical-json.ts";
import type { BenchmarkEvalDefinition, GeneratedCase } from "../core/eval.ts";
import { InputError, unlessBroken } from "../core/input-error.ts";
import { LIMITS } from "../core/limits.ts";
import { noEffect } from "../core/no-effect.ts";
import { validate } from "../core/validation.ts";
import { resultListSchema } from "../lab/result-row.ts";
import type { FieldMapping } from "../providers/custom/field-mapping.ts";
import { count, listSome } from "../report/wording.ts";
import { isDirectory, isHidden, sortNaturally } from "../store/document-files.ts";
import { hashJson } from "../store/hash.ts";
import { decodeText, detectEncoding } from "../store/text-encoding.ts";
import { readBytes } from "../store/text-file.ts";
import { parseTruthFile, TRUTH_SUFFIX } from "../store/truth-file.ts";
import type { Conventions } from "./labels/read-row.ts";
import {
  type LabelledReport,
  type RecognisedColumn,
  readTables,
  refuseTooManyRows,
} from "./labels/read-tables.ts";
import { itemToCase, originalExpectedOutput } from "./langfuse-items.ts";
import { jsonToTables } from "./sources/json-tables.ts";
import { readJsonSource, readSource, stemOf } from "./sources/read-source.ts";
import { hasForeignKeys, RESULTS_FILE } from "./sources/record-keys.ts";

const LABEL_FILE = /\.(csv|tsv|xlsx|xlsm|json|jsonl|ndjson)$/i;
/** A file of items holds its documents, so it must have room for the largest one in base64. */
export const LARGEST_IMPORT_BYTES = 1.5 * LIMITS.documentBytes;

export interface ReadOptions extends Omit<Conventions, "firstPage"> {
  /** The dataset that is imported into. */
  readonly name: string;
  readonly mapping?: FieldMapping | undefined;
  /** Of text files. By default it is detected. */
  readonly encoding?: string | undefined;
  /** Keys to keep with a case although they may identify a person. */
  readonly keepMetadata?: readonly string[] | undefined;
}

export interface Imports {
  readonly reports: LabelledReport[];
  readonly items: GeneratedCase[];
  readonly columns: RecognisedColumn[];
  /** How each text file was read. */
  readonly encodings: { readonly file: string; readonly encoding: string }[];
  readonly warnings: string[];
}

function filesIn(path: string): string[] {
  if (!isDirectory(path)) return [path];
  const names = readdirSync(path).filter((name) => !isHidden(name) && LABEL_FILE.test(name));
  // The other files of a stored run hold no labels.
  const results = names.find((name) => RESULTS_FILE.test(name));
  if (results) return [join(path, results)];
  if (names.length > 0) return sortNaturally(names, String).map((name) => join(path, name));
  throw new InputError(
    `${path} has no CSV, TSV, xlsx or JSON file. Give the labels' file or folder.`,
  );
}

/**
 * Reads an expected output in a team's own schema as result rows. One that the eval already
 * understands is left as it is.
 */
function expectedOutputToTruth(
  definition: BenchmarkEvalDefinition,
  expectedOutput: unknown,
  source: string,
  { mapping, ...conventions }: ReadOptions,
): unknown {
  if (definition.inputKind !== "document") return expectedOutput;
  const fits = definition.truthSchema.safeParse(expectedOutput).success;
  // A second list beside the rows is no fault in a label that is taken as it is.
  const tables = unlessBroken(() => jsonToTables(expectedOutput, source, "", {})) ?? [];
  if (fits && !mapping && !tables.some(({ headings }) => hasForeignKeys(headings)))
    return expectedOutput;
  const text = typeof expectedOutput === "string" ? expectedOutput : JSON.stringify(expectedOutput);
  const options = { ...conventions, firstPage: mapping?.firstPage, needs: ["name", "value"] };
  const { reports } = readTables(readJsonSource(text, source, mapping), source, options);
  return { parameters: reports.flatMap(({ rows }) => rows) };
}

async function readItems(
  items: readonly unknown[],
  path: string,
  definition: BenchmarkEvalDefinition,
  options: ReadOptions,
): Promise<GeneratedCase[]> {
  const cases: GeneratedCase[] = [];
  for (const [index, given] of items.entries()) {
    if (isRecord(given) && given.status === "ARCHIVED") continue;
    const source = `${path}, item ${index + 1}`;
    const item = isRecord(given)
      ? { ...given, id: given.id ?? hashJson(given.input).slice(0, 12) }
      : { id: "" };
    cases.push(
      await itemToCase(item, {
        datasetName: String(item.id).startsWith(`${options.name}-`) ? options.name : "",
        inputKind: definition.inputKind,
        source,
        toTruth: (expected, isOwnExport) =>
          isOwnExport
            ? expected
            : expectedOutputToTruth(definition, expected, `${source}, expectedOutput`, options),
      }),
    );
  }
  return cases;
}

/** One of our own truth files is taken as it is, with every key that it has. */
function readOwnTruth(bytes: Uint8Array, path: string): LabelledReport[] {
  const { expectedOutput, metadata } = parseTruthFile(bytes, path);
  if (expectedOutput === undefined) return [];
  const { parameters: rows, ...rest } = validate(resultListSchema, expectedOutput, path);
  return [{ names: [stemOf(path)], source: path, rows, metadata, rest }];
}

function needsOf(
  { inputKind, rowImport, evalId }: BenchmarkEvalDefinition,
  path: string,
): readonly string[] {
  if (inputKind === "document") return ["name", "value"];
  if (rowImport) return rowImport.needs;
  throw new InputError(
    `The eval "${evalId}" cannot make cases of result rows. Give each record of ${path} an "input", or give the eval a rowImport.`,
  );
}

/** Reads files, and the files of folders, and writes nothing. */
export async function readImports(
  paths: readonly string[],
  definition: BenchmarkEvalDefinition,
  options: ReadOptions,
): Promise<Imports> {
  const parts: Partial<Imports>[] = [];
  const personalKeys: string[] = [];
  let hasReadRows = false;
  for (const path of paths.flatMap(filesIn)) {
    const bytes = readBytes(path, LARGEST_IMPORT_BYTES);
    if (path.endsWith(TRUTH_SUFFIX) && !options.mapping) {
      const encoding = options.encoding ?? detectEncoding(bytes);
      const inUtf8 = Buffer.from(decodeText(bytes, encoding));
      parts.push({ reports: readOwnTruth(inUtf8, path), encodings: [{ file: path, encoding }] });
      continue;
    }
    const source = readSource(bytes, path, {
      ...options,
      isLimited: definition.inputKind === "document",
    });
    if (source.encoding) parts.push({ encodings: [{ file: path, encoding: source.encoding }] });
    if (source.items.length > 0) {
      const items = await readItems(source.items, path, definition, options);
      hasReadRows ||= items.some(({ expectedOutput, metadata }) =>
        originalExpectedOutput({ expectedOutput, metadata }),
      );
      const archived = source.items.length - items.length;
      parts.push({
        items,
        warnings: archived > 0 ? [`${path}: left out ${count(archived, "archived item")}.`] : [],
      });
      continue;
    }
    hasReadRows = true;
    const { firstPage } = options.mapping ?? {};
    const reading = readTables(source, path, {
      ...options,
      firstPage,
      needs: needsOf(definition, path),
    });
    if (definition.inputKind === "document") reading.reports.forEach(refuseTooManyRows);
    personalKeys.push(...reading.personalKeys);
    parts.push(reading, {
      warnings: source.hiddenSheets?.map((sheet) => `${sheet} is hidden, and was left out.`),
    });
  }
  if (personalKeys.length > 0) {
    const warning = `Left out the metadata ${listSome(personalKeys)}, which may identify a person. To keep a key, add --keep-metadata KEY.`;
    parts.push({ warnings: [warning] });
  }
  const reading = {
    "--field-mapping": options.mapping,
    "--decimal-mark": options.decimalMark,
    "--date-order": options.dateOrder,
  };
  const reason = "these labels are in the eval's own schema, and are taken as they are";
  parts.push({ warnings: noEffect(hasReadRows ? {} : reading, reason) });
  const encodings = parts.flatMap((part) => part.encodings ?? []);
  const encoding = encodings.length > 0 ? {} : { "--encoding": options.encoding };
  parts.push({ warnings: noEffect(encoding, "a workbook says how its text is written") });
  const columns = parts.flatMap((part) => part.columns ?? []);
  return {
    reports: parts.flatMap((part) => part.reports ?? []),
    items: parts.flatMap((part) => part.items ?? []),
    columns: [...new Map(columns.map((column) => [JSON.stringify(column), column])).values()],
    encodings,
    warnings: parts.flatMap((part) => part.warnings ?? []),
  };
}
