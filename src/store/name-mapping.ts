import { z } from "zod";
import { InputError } from "../core/input-error.ts";
import { validate } from "../core/validation.ts";
import { openingLines, readCsv } from "./csv-text.ts";
import { parseJson, readTextFile } from "./text-file.ts";

type Synonym = readonly [synonym: string, name: string];

const jsonSchema = z.union(
  [z.record(z.string(), z.union([z.string(), z.array(z.string())])), z.array(z.array(z.string()))],
  'expected {"Hb": "Hemoglobin"}, {"Hemoglobin": ["Hb", "HGB"]} or [["Hemoglobin", "Hb"]]',
);

const HEADING =
  /^(from|to|synonyms?|alias(es)?|names?|printed( name)?|canonical( name)?|source|target)([ _]?\d+)?$/i;

function fromGroups(groups: readonly (readonly string[])[]): Synonym[] {
  return groups.flatMap(([name = "", ...synonyms]) =>
    synonyms.map((synonym): Synonym => [synonym, name]),
  );
}

function fromJson(text: string, path: string): Synonym[] {
  const data = validate(jsonSchema, parseJson(text, path), path);
  if (Array.isArray(data)) return fromGroups(data);
  return Object.entries(data).flatMap(([key, value]) =>
    typeof value === "string" ? [[key, value] as const] : fromGroups([[key, ...value]]),
  );
}

function isHeader(cells: readonly string[]): boolean {
  return cells.filter((cell) => HEADING.test(cell)).length > 1;
}

function fromCsv(text: string, path: string): Synonym[] {
  const lines = openingLines(text);
  const linesOf = (mark: string): number =>
    lines.filter(({ delimiter }) => delimiter === mark).length;
  const { delimiter = "," } =
    lines.find(({ cells }) => isHeader(cells)) ??
    lines.toSorted((a, b) => linesOf(b.delimiter) - linesOf(a.delimiter))[0] ??
    {};
  const records: (readonly string[])[] = [];
  readCsv(text, path, delimiter, ({ number, cells, swallowing }) => {
    if (swallowing === undefined) return void records.push(cells);
    throw new InputError(
      `${path}, row ${number}: a cell runs over several rows. Delete its quotation marks.`,
    );
  });
  const headerIndex = records.findIndex(isHeader);
  const header = records[headerIndex] ?? [];
  // A column of remarks would make synonyms of all the tests that share a remark.
  const holdsNames = (column: number): boolean => !header[column] || HEADING.test(header[column]);
  const rows = records
    .slice(headerIndex + 1)
    .filter((cells) => !isHeader(cells))
    .map((cells) => cells.filter((cell, column) => cell !== "" && holdsNames(column)));
  return fromGroups(rows.map((cells) => cells.toReversed()));
}

/** Names that are linked, in either direction or through a third, all stand for one of them. */
function join(synonyms: readonly Synonym[]): Record<string, string> {
  const standsFor = new Map<string, string>();
  const spellings = new Map<string, string>();
  const spell = (name: string): string => {
    const key = name.trim().toLowerCase();
    spellings.set(key, spellings.get(key) ?? name.trim());
    return spellings.get(key) ?? name;
  };
  const rootOf = (name: string): string => {
    let root = spell(name);
    for (let next = standsFor.get(root); next; next = standsFor.get(root)) root = next;
    return root;
  };
  for (const [synonym, name] of synonyms) {
    if (rootOf(synonym) !== rootOf(name)) standsFor.set(rootOf(synonym), rootOf(name));
  }
  return Object.fromEntries(synonyms.flat().map((name) => [name.trim(), rootOf(name)]));
}

/** A user's file of synonyms: JSON, or CSV with the names of one test in each row. */
export function readNameMapping(path: string): Record<string, string> {
  const text = readTextFile(path).normalize("NFC");
  const isJson = /\.json$/i.test(path) || /^\s*[{[]\s*["[]/.test(text);
  const synonyms = isJson ? fromJson(text, path) : fromCsv(text, path);
  if (synonyms.length === 0) {
    throw new InputError(
      `${path} has no synonyms. Give two or more names of one test in each row, as in Hb,Hemoglobin.`,
    );
  }
  return join(synonyms.filter((pair) => pair.every((name) => name.trim() !== "")));
}
