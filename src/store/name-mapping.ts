import { z } from "zod";
import { isSameJson } from "../core/canonical-json.ts";
import { InputError } from "../core/input-error.ts";
import { validate } from "../core/validation.ts";
import { fieldOfHeading } from "../lab/headings.ts";
import { type CsvRow, openingLines, readCsv } from "./csv-text.ts";
import { checkSynonymRows, keyOfName, type SynonymRow } from "./synonym-rows.ts";
import { parseJson, readTextFile } from "./text-file.ts";

type Synonym = readonly [synonym: string, name: string];

const jsonSchema = z.union(
  [z.record(z.string(), z.union([z.string(), z.array(z.string())])), z.array(z.array(z.string()))],
  'expected {"Hb": "Hemoglobin"}, {"Hemoglobin": ["Hb", "HGB"]} or [["Hemoglobin", "Hb"]]',
);

const HEADING =
  /^(from|to|synonyms?|alias(es)?|names?|printed( name)?|canonical( name)?|source|target)([ _]?\d+)?$/i;

/** Of the column that holds the name which the others stand for. */
const HEAD_HEADING = /^(to|name|canonical( name)?|target)$/i;
const OTHER_HEADING =
  /^(category|group|panel|section|department|class|type|method|remarks?|notes?|comments?|kategorie|gruppe|bemerkung|kommentar)$/i;

function fromJson(text: string, path: string): SynonymRow[] {
  const data = validate(jsonSchema, parseJson(text, path), path);
  if (Array.isArray(data)) {
    return data.map((names, index) => ({ place: `list ${index + 1}`, names: names.toReversed() }));
  }
  return Object.entries(data).map(([key, value]) => {
    const place = `the entry "${key}"`;
    if (typeof value === "string") return { place, names: [key, value] };
    return { place, names: [...value, key], head: key, isListedUnderHead: true };
  });
}

function headsNames(cell: string): boolean {
  return HEADING.test(cell) || fieldOfHeading(cell) === "name" || /^abbrev/i.test(cell);
}

function headsOthers(cell: string): boolean {
  const field = fieldOfHeading(cell);
  const isOfNames = field === undefined || ["name", "analyte", "loinc"].includes(field);
  return OTHER_HEADING.test(cell) || !(isOfNames || HEADING.test(cell));
}

function isFullHeader(cells: readonly string[]): boolean {
  return cells.filter((cell) => HEADING.test(cell)).length > 1;
}

function isHeader(cells: readonly string[]): boolean {
  const headings = cells.filter((cell) => headsNames(cell) || headsOthers(cell));
  return headings.length > 1 && headings.some(headsNames);
}

function fromCsv(text: string, path: string): SynonymRow[] {
  const lines = openingLines(text);
  const linesOf = (mark: string): number =>
    lines.filter(({ delimiter }) => delimiter === mark).length;
  const { delimiter = "," } =
    lines.find(({ cells }) => isHeader(cells)) ??
    lines.toSorted((a, b) => linesOf(b.delimiter) - linesOf(a.delimiter))[0] ??
    {};
  const records: CsvRow[] = [];
  readCsv(text, path, delimiter, (record) => {
    if (record.swallowing === undefined) return void records.push(record);
    throw new InputError(
      `${path}, row ${record.number}: a cell runs over several rows. Delete its quotation marks.`,
    );
  });
  const fullIndex = records.findIndex(({ cells }) => isFullHeader(cells));
  // A test may be called "Marker", so a doubtful header counts only before the first row of names.
  const firstIndex = records.findIndex(({ cells }) => cells.filter(Boolean).length > 1);
  const hasHeader = isHeader(records[firstIndex]?.cells ?? []);
  const headerIndex = fullIndex < 0 && hasHeader ? firstIndex : fullIndex;
  const header = records[headerIndex]?.cells ?? [];
  // A column of remarks would make synonyms of all the tests that share a remark.
  const holdsNames = header.map(
    (heading) => !heading || headsNames(heading) || (fullIndex < 0 && !headsOthers(heading)),
  );
  const headColumn = header.findIndex((heading) => HEAD_HEADING.test(heading));
  return records
    .slice(headerIndex + 1)
    .filter(({ cells }) => !isFullHeader(cells) && !isSameJson(cells, header))
    .map(({ number, cells }) => ({
      place: `line ${number}`,
      names: cells.filter((_, column) => holdsNames[column] ?? true),
      head: cells[headColumn],
    }));
}

/** Names that are linked, in either direction or through a third, all stand for one of them. */
function join(synonyms: readonly Synonym[]): Record<string, string> {
  const standsFor = new Map<string, string>();
  const spellings = new Map<string, string>();
  const spell = (name: string): string => {
    const key = keyOfName(name);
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
  const rows = checkSynonymRows(isJson ? fromJson(text, path) : fromCsv(text, path), path);
  const synonyms = rows.flatMap(({ names }) =>
    names.slice(0, -1).map((synonym): Synonym => [synonym, names.at(-1) ?? synonym]),
  );
  if (synonyms.length === 0) {
    throw new InputError(
      `${path} has no synonyms. Give two or more names of one test in each row, as in Hb,Hemoglobin.`,
    );
  }
  return join(synonyms);
}
