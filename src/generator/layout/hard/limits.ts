import type { Language } from "../../../lab/language.ts";
import {
  reviseResults,
  SPLITTABLE_RANGES,
  splitRange,
  withBoundsApart,
} from "../../content/revise.ts";
import { type Rearrange, tableBlocks } from "../body.ts";
import { spans } from "../cell.ts";
import type { Column } from "../columns.ts";
import { bodyInk, type Family } from "../design.ts";

type Headings = Readonly<Record<"low" | "high" | "value", string>>;

const headed = (low: string, high: string, value: string): Headings => ({ low, high, value });

/** The usual words, and a laboratory's own abbreviations. */
const HEADINGS: Readonly<Record<Language, readonly Headings[]>> = {
  en: [headed("Low", "High", "Result"), headed("LRL", "URL", "Obs.")],
  de: [headed("von", "bis", "Wert"), headed("UG", "OG", "Ist")],
  hu: [headed("Alsó", "Felső", "Eredmény"), headed("AH", "FH", "Mért")],
  ru: [headed("Мин.", "Макс.", "Результат"), headed("НГ", "ВГ", "Факт")],
  fr: [headed("Min", "Max", "Résultat"), headed("B. inf.", "B. sup.", "Dosé")],
  es: [headed("Mín.", "Máx.", "Resultado"), headed("LI", "LS", "Hallado")],
};

const splitRangeColumn: Rearrange = (columns, { design, report, random }) => {
  const headings = random("limit headings").pick(HEADINGS[report.language]);
  const bound = (side: "low" | "high"): Column => ({
    kind: "range",
    heading: headings[side],
    alignment: design.valueAlignment,
    cell: ({ results }) => [spans(splitRange(results[0])[side], bodyInk(design), results)],
  });
  return columns.flatMap((column) => {
    if (column.kind === "range") return [bound("low"), bound("high")];
    return column.kind === "value" ? { ...column, heading: headings.value } : column;
  });
};

/** Each bound has a column, mostly before the result, so that a row is three bare numbers. */
export const limits: Family = (random) => ({
  columns: [
    random.pick([
      ["name", "range", "value", "flag", "unit"],
      ["name", "unit", "range", "value", "flag"],
      ["name", "range", "value", "unit"],
      ["name", "value", "flag", "range", "unit"],
    ] as const),
  ],
  headerRow: random.pick(["page", "page", "none"]),
  notation: SPLITTABLE_RANGES,
  body: (part, width, setting) =>
    tableBlocks(reviseResults(part, withBoundsApart), width, setting, splitRangeColumn),
});
