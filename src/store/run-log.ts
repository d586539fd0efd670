import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { storedOutage } from "../core/time-out.ts";
import { compiled } from "./compiled-schema.ts";
import { onFile } from "./file-error.ts";
import { type CaseResult, caseResultSchema, jobKey } from "./run-format.ts";
import { resultsDirectory, type WorkspaceFolder } from "./workspace.ts";

const CHUNK_BYTES = 1 << 18;
const NEWLINE = 0x0a;

export interface LinePosition {
  readonly offset: number;
  readonly length: number;
}

interface Line extends LinePosition {
  readonly text: string;
  /** False for a last line with no line break, which a killed writer leaves. */
  readonly isTerminated: boolean;
}

/** The line that stands for a case and repeat. */
export interface LatestLine {
  readonly result: CaseResult;
  readonly position: LinePosition;
  /** Reads the attempts before it. */
  replaced(): CaseResult[];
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

/** Undefined when the line is damaged or half written. */
function parseResult(text: string): CaseResult | undefined {
  try {
    return upgrade(compiled(caseResultSchema).parse(JSON.parse(text)));
  } catch {
    return undefined;
  }
}

function openForReading(path: string): number {
  return onFile("read", path, () => openSync(path, "r"));
}

/** One line at a time, so that memory does not follow the run's size. */
function* readLines(path: string, start = 0): Generator<Line> {
  if (!existsSync(path)) return;
  const descriptor = openForReading(path);
  let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let offset = start;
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
        yield { offset: offset + from, length: end - from, text, isTerminated: lineBreak !== -1 };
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

/** Every result of a run, the replaced ones included. */
export function* everyResult(workspace: WorkspaceFolder, runId: string): Generator<CaseResult> {
  for (const { text } of readLines(resultsPath(workspace, runId))) {
    const result = parseResult(text);
    if (result) yield result;
  }
}

/** Follows a run's results. The last line of a case and repeat wins, and only its summary is kept. */
export class RunLog<Summary> {
  /** A last line with no line break: a whole result, or one that is torn or still being written. */
  openEnd: { readonly offset: number; readonly isWhole: boolean } | undefined;
  readonly #path: string;
  readonly #summarise: (line: LatestLine) => Summary;
  readonly #jobs = new Map<string, { summary: Summary; positions: LinePosition[] }>();
  readonly #damagedLines: number[] = [];
  #offset = 0;
  #lineNumber = 1;

  /** `summarise` sees each line once, in the file's order. */
  constructor(workspace: WorkspaceFolder, runId: string, summarise: (line: LatestLine) => Summary) {
    this.#path = resultsPath(workspace, runId);
    this.#summarise = summarise;
  }

  /** Reads what has been appended, and tells whether there was anything. */
  refresh(): boolean {
    const before = this.#offset;
    for (const { text, offset, length, isTerminated } of readLines(this.#path, before)) {
      const result = parseResult(text);
      this.openEnd = isTerminated ? undefined : { offset, isWhole: result !== undefined };
      if (!result && !isTerminated) break;
      if (result) this.#add(result, { offset, length });
      else if (text !== "") this.#damagedLines.push(this.#lineNumber);
      this.#offset = offset + length + Number(isTerminated);
      this.#lineNumber += Number(isTerminated);
    }
    return this.#offset > before;
  }

  /** By their numbers. While the run is being written, half a last line is no damage. */
  damagedLines(isRunning: boolean): number[] {
    const isTorn = !isRunning && this.openEnd?.isWhole === false;
    return isTorn ? [...this.#damagedLines, this.#lineNumber] : this.#damagedLines;
  }

  latest(caseId: string, repeat: number): Summary | undefined {
    return this.#jobs.get(jobKey(caseId, repeat))?.summary;
  }

  summaries(): Summary[] {
    return Array.from(this.#jobs.values(), ({ summary }) => summary);
  }

  read(caseId: string, repeat: number): LatestLine | undefined {
    const [position, ...earlier] = this.#jobs.get(jobKey(caseId, repeat))?.positions ?? [];
    const result = position && readResultAt(this.#path, position);
    return result && this.#toLine(result, position, earlier);
  }

  #toLine(result: CaseResult, position: LinePosition, earlier: LinePosition[]): LatestLine {
    const replaced = (): CaseResult[] =>
      earlier.toReversed().flatMap((older) => readResultAt(this.#path, older) ?? []);
    return { result, position, replaced };
  }

  #add(result: CaseResult, position: LinePosition): void {
    const key = jobKey(result.caseId, result.repeat);
    const earlier = this.#jobs.get(key)?.positions ?? [];
    const summary = this.#summarise(this.#toLine(result, position, earlier));
    this.#jobs.set(key, { summary, positions: [position, ...earlier] });
  }
}
