import { type CellObject, read, SSF, type WorkSheet } from "@e965/xlsx";
import { unzipSync, zipSync } from "fflate";
import { InputError } from "../../core/input-error.ts";
import { formatMegabytes, LIMITS } from "../../core/limits.ts";
import { DateCell, Numeral, plainDecimal, UncomputedCell } from "./cell.ts";
import type { Sheet, SheetRow } from "./sheet.ts";

const MOST_COLUMNS = 1000;
/** Quoted and escaped text, padding, and colours or locales in brackets. */
const LITERALS = /"[^"]*"|[\\_*].|\[[^\]]*\]/g;
const DIGITS = new RegExp(`${LITERALS.source}|([#0?.%][#0?,.%]*|general)`, "gi");
const MARK = "\ue000";
/** What belongs to a result before its number: a comparator, a titre's `1:` or a plus sign. */
const PREFIX = /[<>≤≥]=?\s*|\d+:|\+/;

/** Spreadsheets keep 15 digits, and what lies beyond is binary noise. */
function withoutNoise(number: number): number {
  return Number(number.toPrecision(15));
}

/** What a format shows for a number, cut at its placeholders: `<`, `0.0` and ` mg`. */
function shownParts(number: number, format: string): string[] {
  const marked = format.replace(DIGITS, (part, digits?: string) =>
    // The library fails on a quoted asterisk.
    digits ? `"${MARK}${digits}${MARK}"` : part.replace(/(?<=^".*)[*_\\]/g, ""),
  );
  try {
    return SSF.format(marked, number).split(MARK);
  } catch {
    return [""];
  }
}

/**
 * As it is shown, except that no digit or minus sign is hidden, none are grouped and no unit is added,
 * since the label is what was typed. Without a format the number stays plain: its zeros are unknown.
 */
function readNumber(number: number, format: string, date1904: boolean): unknown {
  if (SSF.is_date(format)) {
    const { y = 0, m = 1, d = 1 } = SSF.parse_date_code(number, { date1904 }) ?? {};
    return new DateCell(new Date(Date.UTC(y, m - 1, d)).toISOString().slice(0, 10));
  }
  const code = format.replace(LITERALS, "");
  if (/^(general|@|)$/i.test(format) || /e[+-]|\//i.test(code)) return withoutNoise(number);
  const [before = "", ...rest] = shownParts(number, format);
  // Some numbers may be shown as text alone, such as "<0.5" or "negative".
  if (rest.length === 0 && /[\p{L}\d]/u.test(before)) return before.trim();
  const isPercent = code.includes("%");
  const typed = plainDecimal(withoutNoise(isPercent ? number * 100 : number));
  const [whole, fraction = ""] = typed.split(".");
  const after = rest.pop()?.trim();
  const zeros = /\.(0*)/.exec(rest.join(""))?.[1]?.length ?? 0;
  const text = [
    PREFIX.exec(before)?.[0],
    [whole, fraction.padEnd(zeros, "0")].filter(Boolean).join("."),
    isPercent ? "%" : after === "+" ? after : "",
  ].join("");
  if (text === typed && !/[0#]/.test(code)) return withoutNoise(number);
  return /^-?\d+(\.\d+)?$/.test(text) ? new Numeral(text) : text;
}

function readCell(
  { t: type, v: value, w: shown, z: format, f: formula }: CellObject,
  date1904: boolean,
): unknown {
  if (formula && (type === "z" || value === undefined)) return new UncomputedCell("=");
  if (type === "n") return readNumber(Number(value), String(format ?? ""), date1904);
  return type === "z" ? "" : type === "s" ? value : shown;
}

function readRows(sheet: WorkSheet, date1904: boolean): SheetRow[] {
  // Both levels have holes where the sheet has no cells, and `map` passes over them.
  const rows = (sheet["!data"] ?? []).map((cells: CellObject[], index: number) => ({
    number: index + 1,
    cells: cells.slice(0, MOST_COLUMNS).map((cell) => readCell(cell, date1904)),
    merged: new Map<number, unknown>(),
  }));
  // Only downwards: what is merged across is a title.
  for (const { s: start, e: end } of sheet["!merges"] ?? []) {
    const content = rows[start.r]?.cells[start.c];
    for (const row of rows.slice(start.r + 1, end.r + 1)) row?.merged.set(start.c, content);
  }
  return rows.flat();
}

/** SheetJS has no limit on what it unpacks, and never returns from some damaged archives. */
function uncompressed(bytes: Uint8Array, path: string): Uint8Array {
  let total = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += originalSize;
      if (total <= LIMITS.documentBytes) return true;
      throw new InputError(
        `${path} unpacks to more than the limit of ${formatMegabytes(LIMITS.documentBytes)}. Split it.`,
      );
    },
  });
  return zipSync(parts, { level: 0 });
}

export function readXlsx(bytes: Uint8Array, path: string): Sheet[] {
  try {
    const options = { dense: true, cellNF: true, sheetStubs: true, cellHTML: false };
    const {
      SheetNames: names,
      Sheets: sheets,
      Workbook: workbook,
    } = read(uncompressed(bytes, path), options);
    // A sheet that cannot be read is left out in silence.
    if (names.length === 0 || names.some((name) => !sheets[name]))
      throw new Error("A sheet is missing.");
    return names.map((name, index) => ({
      source: `${path}, sheet "${name}"`,
      name,
      isHidden: Boolean(workbook?.Sheets?.[index]?.Hidden),
      rows: readRows(sheets[name] ?? {}, Boolean(workbook?.WBProps?.date1904)),
    }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${path} is damaged, or is no xlsx workbook. Save it as xlsx or CSV.`, {
      cause: error,
    });
  }
}
