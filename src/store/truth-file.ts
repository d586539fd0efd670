import { isRecord } from "../core/canonical-json.ts";
import { caseMetadataSchema } from "../core/case-metadata.ts";
import { InputError } from "../core/input-error.ts";
import type { Label } from "../core/label.ts";
import { validate } from "../core/validation.ts";
import { compiled } from "./compiled-schema.ts";
import { acquireLock } from "./file-lock.ts";
import { FORMAT_VERSION, refuseNewerFormat } from "./format-version.ts";
import { decodeText, parseJson } from "./text-file.ts";

export const TRUTH_SUFFIX = ".truth.json";

export type { Label };

/** These describe the case. Every other top-level key belongs to the expected output. */
const METADATA_KEYS = new Set(Object.keys(caseMetadataSchema.shape));

/** Whether an expected output would be read back from a truth file as it was written. */
export function fitsTruthFile(expectedOutput: unknown): boolean {
  const reserved = [...METADATA_KEYS, "formatVersion", "metadata", "unlabelled"];
  return isRecord(expectedOutput) && !reserved.some((key) => key in expectedOutput);
}

export function parseTruthFile(bytes: Uint8Array, path: string): Label {
  const content = parseJson(decodeText(bytes), path);
  if (!isRecord(content)) {
    throw new InputError(`${path} must hold a JSON object, such as {"parameters": […]}.`);
  }
  refuseNewerFormat(content, path);
  const { formatVersion: _, metadata: more, unlabelled, ...rest } = content;
  const entries = Object.entries(rest);
  const metadata = {
    ...(isRecord(more) ? more : {}),
    ...Object.fromEntries(entries.filter(([key]) => METADATA_KEYS.has(key))),
  };
  const expected = entries.filter(([key]) => !METADATA_KEYS.has(key));
  // A file may only describe its document. It says so, since for some evals `{}` is a label.
  const isUnlabelled = unlabelled === true && expected.length === 0;
  return {
    expectedOutput: isUnlabelled ? undefined : Object.fromEntries(expected),
    metadata: validate(compiled(caseMetadataSchema), metadata, path),
  };
}

/** One row a line, which keeps a label fix to one line of a diff. */
function formatMember([key, value]: [string, unknown]): string {
  const isTable = Array.isArray(value) && value.some(isRecord);
  const text = isTable
    ? `[\n${value.map((row) => `    ${JSON.stringify(row)}`).join(",\n")}\n  ]`
    : JSON.stringify(value);
  return `  ${JSON.stringify(key)}: ${text}`;
}

/** A file that spreads each row over several lines keeps its indentation and order of keys. */
function formatLike(earlier: string, content: Record<string, unknown>): string | undefined {
  const indent = /^\s*\{\r?\n([ \t]+)"[\s\S]*\{\r?\n/.exec(earlier)?.[1];
  if (indent === undefined) return undefined;
  const place = (key: string): number => earlier.indexOf(`\n${indent}${JSON.stringify(key)}`);
  const entries = Object.entries(content).filter(
    ([key]) => key !== "formatVersion" || place(key) >= 0,
  );
  const known = entries.filter(([key]) => place(key) >= 0).sort(([a], [b]) => place(a) - place(b));
  const added = entries.filter(([key]) => place(key) < 0);
  return `${JSON.stringify(Object.fromEntries([...added, ...known]), null, indent)}\n`;
}

/** `earlier` is the text that it replaces, whose layout and line ends are kept. */
export function formatTruthFile({ expectedOutput, metadata }: Label, earlier = ""): string {
  if (expectedOutput !== undefined && !isRecord(expectedOutput)) {
    throw new InputError("The truth of a document must be a JSON object.");
  }
  const entries = Object.entries(metadata);
  const more = entries.filter(([key]) => !METADATA_KEYS.has(key));
  const members = Object.entries({
    formatVersion: FORMAT_VERSION,
    ...Object.fromEntries(entries.filter(([key]) => METADATA_KEYS.has(key))),
    metadata: more.length > 0 ? Object.fromEntries(more) : undefined,
    ...(expectedOutput ?? { unlabelled: true }),
  }).filter(([, value]) => value !== undefined);
  const text =
    formatLike(earlier, Object.fromEntries(members)) ??
    `{\n${members.map(formatMember).join(",\n")}\n}\n`;
  return earlier.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}

const LOCK_PATIENCE_MS = 10_000;

/** Runs a read, compare and write of labels with every other recbench kept out of their dataset. */
export async function withLabelLock<Result>(
  directory: string,
  work: () => Result,
): Promise<Result> {
  const lock = await acquireLock(directory, "labels", LOCK_PATIENCE_MS);
  if (!lock) throw new InputError(`${directory} is being saved by another process. Try again.`);
  try {
    return work();
  } finally {
    lock.release();
  }
}
