import { isRecord } from "../../core/canonical-json.ts";
import { InputError } from "../../core/input-error.ts";
import { validate } from "../../core/validation.ts";
import type { Field } from "../../lab/headings.ts";
import { type DateOrder, looksLikeDate } from "../../lab/read-date.ts";
import type { DecimalMark } from "../../lab/read-number.ts";
import { type ResultRow, resultRowSchema } from "../../lab/result-row.ts";
import { escapeControls } from "../../report/formats/csv.ts";
import { parseJson } from "../../store/text-file.ts";
import { cellText, DateCell, isNested, toPlainJson } from "../sources/cell.ts";
import { unguardCell } from "../sources/sheet.ts";
import type { SourceTable } from "../sources/source-table.ts";
import { type PlacedCell, rangeFromBounds, readBound } from "./bounds.ts";
import { readDateCell } from "./dates.ts";

export interface Conventions {
  readonly decimalMark?: DecimalMark | undefined;
  readonly dateOrder?: DateOrder | undefined;
  /** The number that the source gives its first page. */
  readonly firstPage?: number | undefined;
}

export type RowCells = (field: Field) => PlacedCell;

/** The fields of a row that a sheet shows as text. */
export const TEXT_FIELDS = [
  "name",
  "value",
  "unit",
  "range",
  "flag",
  "page",
  "date",
  "specimen",
] as const;
const OTHER_FIELDS = ["analyte", "loinc", "ucum", "targetUnit"] as const;
const SPREADSHEET_ERROR =
  /^#(NAME\?|VALUE!|REF!|DIV\/0!|NUM!|N\/A|WERT!|BEZUG!|NOM\?|ИМЯ\?|ERROR!|#+)$/;

/** Whether a cell of text shows that a spreadsheet has changed what was typed. */
export function isMangled(text: string): boolean {
  return SPREADSHEET_ERROR.test(text) || looksLikeDate(text);
}

function refuseMangled({ content, text, place }: PlacedCell, field: string): void {
  if (!(content instanceof DateCell) && !isMangled(text)) return;
  const became = text.startsWith("#") ? `the error ${text}` : `the date or time ${text}`;
  throw new InputError(
    `${place()}: the spreadsheet has turned this ${field} into ${became}, and what was typed is lost. Format the column as text and type it again.`,
  );
}

function readPage({ text, place }: PlacedCell, firstPage = 1): number {
  const page = /^\d{1,6}([.,]0+)?$/.test(text) ? Number.parseInt(text, 10) + 1 - firstPage : 0;
  if (page >= 1) return page;
  const remedy =
    text === "0" ? "If pages count from 0, add --field-mapping firstPage=0" : "Correct it";
  throw new InputError(`${place()}: "${text.slice(0, 40)}" is no page number. ${remedy}.`);
}

export function readJsonCell({ text, place }: PlacedCell): Record<string, unknown> {
  const data = text === "" ? {} : parseJson(text, place());
  if (isRecord(data)) return data;
  throw new InputError(`${place()} must hold a JSON object. Correct it, or empty it.`);
}

function readField(
  field: Field,
  cell: PlacedCell,
  origin: SourceTable["origin"],
  conventions: Conventions,
): unknown {
  if (isNested(cell.content)) {
    throw new InputError(
      `${cell.place()} holds a list or an object, not text. Name the ${field}'s key with --field-mapping.`,
    );
  }
  if (cell.text === "") return field === "value" || cell.content === null ? null : undefined;
  if (field === "page") return readPage(cell, conventions.firstPage);
  if (field === "date") return readDateCell(cell, conventions.dateOrder);
  if (origin === "sheet") refuseMangled(cell, field);
  return cell.text;
}

/**
 * `kept` is what JSON says of the row besides its fields. An export keeps that in the column
 * `rowJson`, with the exact form of any field that a cell cannot hold; an edited cell overrules it.
 */
export function readRow(
  cells: RowCells,
  kept: Record<string, unknown>,
  origin: SourceTable["origin"],
  conventions: Conventions,
): ResultRow {
  const exact = readJsonCell(cells("rowJson"));
  const fields = [...TEXT_FIELDS, ...OTHER_FIELDS].map((field) => {
    const cell = cells(field);
    const isUnedited =
      field in exact &&
      (cell.content === undefined ||
        [cellText(exact[field]), escapeControls(cellText(exact[field]))].some(
          (text) => unguardCell(text) === unguardCell(cell.text),
        ));
    return [field, isUnedited ? exact[field] : readField(field, cell, origin, conventions)];
  });
  const read = Object.fromEntries(fields);
  // In JSON, `analyte` beside `name` is one of the keys that are kept.
  read.analyte ??= kept.analyte;
  const row: Record<string, unknown> = { ...read, ...kept, ...exact, ...read };
  row.name ??= "";

  const [low, high] = [cells("low"), cells("high")];
  if (origin === "sheet") for (const bound of [low, high]) refuseMangled(bound, "bound");
  if (!row.range) {
    Object.assign(row, rangeFromBounds(low, high, conventions.decimalMark));
  } else if (low.text || high.text) {
    // Beside a printed range they say what it means, which the later evals score.
    row.low = readBound(low, conventions.decimalMark)?.value ?? null;
    row.high = readBound(high, conventions.decimalMark)?.value ?? null;
  }
  return validate(resultRowSchema, toPlainJson(row), cells("name").place());
}
