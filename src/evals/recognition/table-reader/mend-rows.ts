import { distance } from "fastest-levenshtein";
import type { Analyte } from "../../../lab/analytes/analyte.ts";
import { ANALYTES } from "../../../lab/analytes/catalogue.ts";
import { analytesNamed } from "../../../lab/find-analyte.ts";
import { LANGUAGES, type Language } from "../../../lab/language.ts";
import { printedUnits } from "../../../lab/print-unit.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { isUnit } from "./shapes.ts";

function spellingsOf(analytes: readonly Analyte[]): string[] {
  const units = new Set(analytes.flatMap(({ systems }) => systems.map(({ unit }) => unit)));
  const spelt = LANGUAGES.flatMap((code) => [...units].flatMap((unit) => printedUnits(unit, code)));
  return [...new Set(spelt)].filter(Boolean);
}

let allSpellings: readonly string[] | undefined;

/** Snaps an unknown unit to one a letter away, unless two different units are as near. */
function snapUnit(unit: string, name: string, onPage: readonly string[]): string {
  if (unit === "S") return "s";
  if (/^% ?%$/.test(unit)) return "%";
  const usual = spellingsOf(analytesNamed(name));
  // Thin strokes come out as almost anything, or as nothing.
  const whole = /^[VIl1/|]{1,3}$/.test(unit) ? "l/l" : `${unit}/l`;
  if (!usual.includes(unit) && usual.includes(whole)) return whole;
  // A bare "/l" has lost its first letter.
  if (isUnit(unit) && !/\/[dmµu]$|^\/[lL]$/.test(unit)) return unit;
  allSpellings ??= spellingsOf(ANALYTES);
  const plain = (text: string): string => text.replace(/µ/g, "u").replace(/[LI1]/g, "l");
  for (const spellings of [usual, onPage, allSpellings]) {
    const near = spellings.filter(
      (spelling) => spelling.length > 1 && distance(plain(spelling), plain(unit)) <= 1,
    );
    if (near[0] && new Set(near.map(plain)).size === 1)
      return near.find((spelling) => onPage.includes(spelling)) ?? near[0];
  }
  return unit;
}

const SHORT_DECIMAL_POINT = /(?<=\d)\.(?=\d\d?(?!\d))/g;

/** OCR loses the tail of a comma far more often than it adds one to a point. */
function writesCommas(texts: readonly string[]): boolean {
  const marks = texts.flatMap((text) => text.match(/(?<=\d)[.,](?=\d\d?(?!\d))/g) ?? []);
  return marks.filter((mark) => mark === ",").length >= Math.max(1, marks.length / 2);
}

/** The accents of results and ranges in words, which are few. */
const ACCENTS: Partial<Record<Language, [RegExp, string][]>> = {
  fr: [
    [/(?<=^\(?[Nn])e(?=gati)|(?<=[Rr])e(?=actif)/, "é"],
    [/(?<=\d|[Ii]nf\.?|[Ss]up\.?) ?a ?(?=[-\d])/, " à "],
  ],
  hu: [[/(?<=^\(?([Nn]egat|[Pp]ozit))i(?=v)/, "í"]],
};

/** Mends a row of OCR by the habits of its page. A value's digits are never touched. */
export function mendRows(rows: readonly ResultRow[], language: Language) {
  const onPage = rows.flatMap(({ unit }) => (unit && isUnit(unit) ? [unit] : []));
  const mendFigure = (field: "value" | "range", text?: string | null): string | null => {
    if (!text) return null;
    const hasCommas = writesCommas([text]) || writesCommas(rows.map((row) => row[field] ?? ""));
    const marked = hasCommas ? text.replace(SHORT_DECIMAL_POINT, ",") : text;
    return (ACCENTS[language] ?? []).reduce((mended, slip) => mended.replace(...slip), marked);
  };
  return (row: ResultRow): ResultRow => {
    // OCR does not see that a site's number is raised, and takes a ruled line for a bracket.
    const name = row.name.replace(/^[[\]] (?!.*\])|(?<=[\p{Ll})]) ?0\d$/gu, "");
    const unit = row.unit && snapUnit(row.unit, name, onPage);
    const [value, range] = [mendFigure("value", row.value), mendFigure("range", row.range)];
    return { ...row, name, unit, value, range };
  };
}
