import { findAnalyte } from "../../../lab/find-analyte.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { sameRange, sameUnit } from "../../../lab/same-meaning.ts";
import { saysValue } from "../locate/figures.ts";
import { likenessOf } from "../locate/find-names.ts";
import { squeeze } from "../locate/printed-page.ts";

export const PRINTED_FIELDS = ["name", "value", "unit", "range", "flag"] as const;

export type PrintedField = (typeof PRINTED_FIELDS)[number];

/** Each is below the last, so that a plainer match always wins. */
const LIKENESS = { same: 1, byMeaning: 0.95, joined: 0.9, misread: 0.85, otherName: 0.5 };
const LEAST_LIKENESS = { text: 0.85, ocr: 0.6 };
/** The letters or digits of a footnote mark, or of a label such as `N:`. */
const MOST_STRAY_CHARACTERS = 1;

const MEANINGS: Record<PrintedField, (printed: string, wanted: string) => boolean> = {
  name: () => false,
  value: (printed, wanted) =>
    printed.split(" ").length <= wanted.split(" ").length + 1 && saysValue(printed, wanted),
  unit: sameUnit,
  // Two bounds in two columns have nothing between them.
  range: (printed, wanted) =>
    /\d/.test(printed) && sameRange(printed.replace(/^(\S*\d) (-?\d\S*)$/, "$1 - $2"), wanted),
  flag: () => false,
};

/** It ranks last, or the `(Hb)` of a misread `Haemoglobin (Hb)` would be all that is kept. */
function isOtherName(printed: string, name: string): boolean {
  const test = findAnalyte(name);
  return test !== undefined && !/\d[.,]\d| \d/.test(printed) && findAnalyte(printed) === test;
}

/** As in `12-15g/dL`, `5.41)` or `Sodium......`: the field, with nothing but the row's other fields. */
function isJoined(printed: string, field: PrintedField, row: ResultRow): boolean {
  const texts = [field, ...PRINTED_FIELDS.filter((other) => other !== field)].map((name) =>
    squeeze(row[name] ?? ""),
  );
  if (!printed.includes(texts[0] ?? "")) return false;
  const rest = texts.reduce((left, text) => left.replace(text, ""), printed);
  const stray = rest.replace(/[^\p{L}\d]/gu, "").length;
  return stray <= (field === "flag" ? 0 : MOST_STRAY_CHARACTERS);
}

export function isSure(likeness: number): boolean {
  return likeness > LIKENESS.misread;
}

/** How surely these words are the print of a row's field, from 0 for not at all to 1. */
export function matchField(
  text: string,
  field: PrintedField,
  row: ResultRow,
  isOcr: boolean,
): number {
  const wanted = row[field]?.trim() ?? "";
  const [printed, key] = [squeeze(text), squeeze(wanted)];
  if (printed === "" || key === "") return 0;
  if (printed === key) return LIKENESS.same;
  // Of two that fit, the one with less besides the field is the better.
  const excess = printed.length / 1e4;
  if (MEANINGS[field](text, wanted)) return LIKENESS.byMeaning - excess;
  if (isJoined(printed, field, row)) return LIKENESS.joined - excess;
  const likeness = likenessOf(printed, key);
  if (likeness >= LEAST_LIKENESS[isOcr ? "ocr" : "text"]) return likeness * LIKENESS.misread;
  return field === "name" && isOtherName(text, wanted) ? LIKENESS.otherName : 0;
}
