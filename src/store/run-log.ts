import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { storedOutage } from "../core/time-out.ts";
import { compiled } from "./compiled-schema.ts";
import { fileError } from "./file-error.ts";
import { type CaseResult, caseResultSchema } from "./run-format.ts";
import { resultsDirectory, type WorkspaceFolder } from "./workspace.ts";

const CHUNK_BYTES = 1 << 18;
const NEWLINE = 0x0a;

export interface LinePosition {
  readonly offset: number;
  readonly length: number;
}

export interface ResultLine extends LinePosition {
  readonly lineNumber: number;
  /** Undefined when the line is damaged or half written. */
  readonly result: CaseResult | undefined;
  /** False for a last line with no line break, which a killed writer leaves. */
  readonly isTerminated: boolean;
}

export function resultsPath(workspace: WorkspaceFolder, runId: string): string {
  return resultsDirectory(workspace, runId, "raw-results.jsonl");
}

/** Every reader, a resume included, sees a hang as the outage that it was. */
function upgrade(result: CaseResult): CaseResult {
  const { error, stages } = result.metadata;
  const outage = error?.kind === "timeout" && storedOutage(error.message, stages);
  if (!outage) return result;
  const { kind, message } = outage;
  return { ...result, metadata: { ...result.metadata, error: { kind, message } } };
}

function parseResult(text: string): CaseResult | undefined {
  try {
    return upgrade(compiled(caseResultSchema).parse(JSON.parse(text)));
  } catch {
    return undefined;
  }
}

function openForReading(path: string): number {
  try {
    return openSync(path, "r");
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** One line at a time, so that memory does not follow the run's size. */
export function* readResultLines(path: string, start = 0): Generator<ResultLine> {
  if (!existsSync(path)) return;
  const descriptor = openForReading(path);
  let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let offset = start;
  let lineNumber = 0;
  try {
    for (;;) {
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
      if (chunk.length === 0) return;
      const isLast = chunk.length < buffer.length;
      const usable = isLast ? chunk.length : chunk.lastIndexOf(NEWLINE) + 1;
      if (usable === 0) buffer = Buffer.allocUnsafe(buffer.length * 2);
      for (let from = 0; from < usable; ) {
        const lineBreak = chunk.indexOf(NEWLINE, from);
        const end = lineBreak === -1 ? usable : lineBreak;
        const text = chunk.toString("utf8", from, end).trim();
        lineNumber++;
        if (text !== "") {
          yield {
            offset: offset + from,
            length: end - from,
            lineNumber,
            result: parseResult(text),
            isTerminated: lineBreak !== -1,
          };
        }
        from = end + 1;
      }
      if (isLast) return;
      offset += usable;
    }
  } finally {
    closeSync(descriptor);
  }
}

export function readResultAt(
  path: string,
  { offset, length }: LinePosition,
): CaseResult | undefined {
  const descriptor = openForReading(path);
  try {
    const buffer = Buffer.allocUnsafe(length);
    const size = readSync(descriptor, buffer, 0, length, offset);
    return parseResult(buffer.toString("utf8", 0, size).trim());
  } finally {
    closeSync(descriptor);
  }
}
