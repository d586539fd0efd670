import { closeSync, openSync, readSync } from "node:fs";
import Papa from "papaparse";
import { InputError } from "../../../core/input-error.ts";
import { fileError } from "../../../store/file-error.ts";
import { decodeText, readTextFile } from "../../../store/text-file.ts";

/** The official table is about 80 MB. */
const LARGEST_TABLE_BYTES = 400_000_000;
const OPENING_BYTES = 10_000;
const REMEDY = "Use the file as LOINC publishes it.";

/** Gives a cell by its column's name, or "" where this release has no such column. */
export type LoincRow = (column: string) => string;

interface Header {
  /** Where its line starts, since a title may stand above it. */
  readonly start: number;
  readonly delimiter: string;
  readonly columns: ReadonlyMap<string, number>;
}

/** Columns go by name, since they change between releases. */
function readHeader(text: string, path: string, required: readonly string[]): Header {
  const opening = text.slice(0, OPENING_BYTES);
  const line = opening.split(/[\r\n]/).find((candidate) => /LOINC_NUM/i.test(candidate)) ?? "";
  const delimiter = /[,;\t|]/.exec(line)?.[0] ?? ",";
  const columns = new Map(
    line
      .split(delimiter)
      .map((name, index) => [name.replaceAll('"', "").trim().toUpperCase(), index]),
  );
  const missing = required.find((name) => !columns.has(name));
  if (missing) throw new InputError(`${path} has no column ${missing}. ${REMEDY}`);
  return { start: opening.indexOf(line), delimiter, columns };
}

/** Refuses a wrong file at once, without reading the whole of it. */
export function checkLoincTable(path: string, required: readonly string[]): void {
  const opening = Buffer.alloc(OPENING_BYTES);
  let length: number;
  try {
    const file = openSync(path, "r");
    try {
      length = readSync(file, opening);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw fileError("read", path, error);
  }
  readHeader(decodeText(opening.subarray(0, length)), path, required);
}

/** Rows are not kept, as they are many. */
export function readLoincTable(
  path: string,
  required: readonly string[],
  visit: (row: LoincRow) => void,
): void {
  const text = readTextFile(path, LARGEST_TABLE_BYTES);
  const { start, delimiter, columns } = readHeader(text, path, required);
  let row = 0;
  Papa.parse<string[]>(text.slice(start), {
    delimiter,
    skipEmptyLines: true,
    step({ data: cells, errors }) {
      row++;
      if (errors.length > 0)
        throw new InputError(`${path}, row ${row}: a quotation mark is out of place. ${REMEDY}`);
      if (row > 1) visit((column) => cells[columns.get(column) ?? -1]?.trim() ?? "");
    },
  });
}
