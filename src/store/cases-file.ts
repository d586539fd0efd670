import { z } from "zod";
import { caseMetadataSchema } from "../core/case-metadata.ts";
import { InputError } from "../core/input-error.ts";
import type { Label } from "../core/label.ts";
import { LIMITS } from "../core/limits.ts";
import { misnamedIn } from "../core/misnamed-keys.ts";
import { shapeOf } from "../core/shape.ts";
import { validate } from "../core/validation.ts";
import { refuseNewerFormat } from "./format-version.ts";
import { hashJson } from "./hash.ts";
import { parseJson, readTextFile } from "./text-file.ts";
import { writeFile } from "./write-file.ts";

export const CASES_FILE = "cases.jsonl";

const LINE_END = /\r\n?|\n/g;

const caseLineSchema = z.looseObject({
  id: z.union([z.string().min(1), z.number().transform(String)], "expected a name for the case"),
  input: z.unknown().refine((input): boolean => input !== undefined, "is missing"),
  expectedOutput: z.unknown().optional(),
  metadata: caseMetadataSchema.nullish(),
});

export type CaseLine = z.infer<typeof caseLineSchema>;

export interface NumberedCaseLine {
  readonly lineNumber: number;
  readonly line: CaseLine;
}

function readText(path: string): string {
  // The file is a whole dataset, so it gets a document's limit rather than one JSON file's.
  return readTextFile(path, LIMITS.documentBytes);
}

export function parseCaseLine(text: string, source: string): CaseLine {
  const data = parseJson(text.trim(), source);
  refuseNewerFormat(data, source);
  return validate(caseLineSchema, data, source);
}

export function labelOfLine({ expectedOutput, metadata }: CaseLine): Label {
  return { expectedOutput: expectedOutput ?? undefined, metadata: metadata ?? {} };
}

const LABEL_KEY = /^(expected|expect|output|(ground_?)?truth|labels?|target|gold|answer|ideal)$/i;
const LINE_NAMES = {
  fieldsMeantBy: (key: string) => (LABEL_KEY.test(key) ? ["expectedOutput"] : []),
};

/** The key that seems to hold the label of a line that has none. */
export function misnamedLabelKey(line: CaseLine): string | undefined {
  const misnamed = misnamedIn(shapeOf(caseLineSchema), line, LINE_NAMES);
  return misnamed.find(({ meant }) => meant === "expectedOutput")?.key;
}

function parseLines(texts: readonly string[], path: string): NumberedCaseLine[] {
  const seen = new Map<string, number>();
  return texts.flatMap((text, index) => {
    if (text.trim() === "") return [];
    const lineNumber = index + 1;
    const source = `${path}, line ${lineNumber}`;
    const line = parseCaseLine(text, source);
    if (seen.has(line.id)) {
      throw new InputError(
        `${source}: the id "${line.id}" is also on line ${seen.get(line.id)}. Give each case its own.`,
      );
    }
    seen.set(line.id, lineNumber);
    return [{ lineNumber, line }];
  });
}

export function readCasesFile(path: string): NumberedCaseLine[] {
  return parseLines(readText(path).split(LINE_END), path);
}

export function formatCasesFile(lines: readonly CaseLine[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

/** Covers one line, so that two people can edit different cases of one file. */
export function caseLineRevision(line: CaseLine): string {
  return hashJson(line);
}

export interface CasesFileEdit {
  textOf(id: string): string | undefined;
  replace(id: string, text: string): void;
  remove(id: string): void;
  save(): void;
}

/** Changes single lines, and leaves every other as it is written. */
export function editCasesFile(path: string): CasesFileEdit {
  const whole = readText(path);
  const texts = whole.split(LINE_END);
  const ends: string[] = whole.match(LINE_END) ?? [];
  const places = new Map(
    parseLines(texts, path).map(({ line, lineNumber }) => [line.id, lineNumber - 1]),
  );
  let isChanged = false;
  function put(id: string, text: string, end?: string): void {
    const place = places.get(id);
    if (place === undefined) return;
    texts[place] = text;
    if (end !== undefined) ends[place] = end;
    isChanged = true;
  }
  return {
    textOf: (id) => texts[places.get(id) ?? -1],
    replace: put,
    remove: (id) => put(id, "", ""),
    save() {
      if (isChanged) writeFile(path, texts.map((text, at) => text + (ends[at] ?? "")).join(""));
    },
  };
}
