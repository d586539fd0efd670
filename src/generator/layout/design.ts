import type { Size } from "../../core/box.ts";
import type { Random } from "../../core/random.ts";
import type { Panel } from "../../lab/analytes/analyte.ts";
import type { Language } from "../../lab/language.ts";
import type { ExtraResults } from "../content/create-report.ts";
import type { Notation } from "../content/notation.ts";
import type { Part, Report } from "../content/report.ts";
import type { Typeface } from "../pdf/fonts.ts";
import type { Phrasebook } from "../phrasebook/phrasebook.ts";
import type { Alignment, Ink, Sheet } from "./sheet.ts";

export type ColumnKind =
  | "code"
  | "name"
  | "secondLanguage"
  | "value"
  | "normal"
  | "abnormal"
  | "dates"
  | "flag"
  | "unit"
  | "range"
  | "method"
  | "bar"
  | "earlier";

/** A piece that is never split between pages. */
export interface Block {
  readonly sheet: Sheet;
  /** The header row to put above it if it opens a page. */
  readonly header?: Sheet | undefined;
}

/**
 * Draws a part's results, or gives undefined when they are too wide at this size of type. The truth
 * is read off the marks, so a body may reword a result, and its truth follows.
 */
export type Body = (part: Part, width: number, setting: Setting) => Block[] | undefined;

/** Everything that makes one laboratory's report look unlike another's. */
export interface Design {
  readonly paper: Size;
  readonly margin: number;
  readonly typeface: Typeface;
  readonly fontSize: number;
  /** Above and below a row's text, in multiples of the font size. */
  readonly padding: number;
  readonly accent: string;
  readonly tint: string;

  /** In place of the usual tables. */
  readonly body?: Body;
  /** Tables take these in turn. */
  readonly columns: readonly (readonly ColumnKind[])[];
  readonly arrangement: "single" | "two-up" | "beside-prose";
  readonly headerRow: "page" | "section" | "none";
  readonly headerFill: "accent" | "tint" | "none";
  readonly rules: "none" | "rows" | "zebra" | "grid" | "columns";
  readonly sectionTitles: "plain" | "band" | "underlined" | "centred";
  readonly valueAlignment: Alignment;
  /** Where the other cells stand beside a name of several lines. */
  readonly valueLevel: "first" | "middle";
  /** The most of a table's width that names may take before they wrap. */
  readonly nameShare: number;
  readonly emphasis: "none" | "bold" | "colour";
  /** These two apply to a table with no column for them. */
  readonly unitBeside: "name" | "value" | "range";
  readonly flagBeside: "before" | "after";
  readonly unitTouchesRange: boolean;
  readonly oldestFirst: boolean;
  readonly dotLeaders: boolean;
  readonly rangePrefix: string;
  readonly methodLines: boolean;
  readonly tiers: boolean;
  readonly footnotes: "none" | "name" | "value";

  readonly letterhead: "banner" | "logo" | "centred" | "browser";
  readonly patientBlock: "boxed" | "tinted" | "open";
  readonly repeatsPatient: boolean;
  /** The share of sections followed by a comment or an interpretation table. */
  readonly decoys: number;
  readonly strandsTitles: boolean;
  readonly watermark: boolean;
  readonly hiddenText: boolean;
  readonly notesPage: boolean;
  /** Pages of the same dispatch that came before this file. */
  readonly pagesBefore: number;
  readonly printOnly: boolean;

  readonly notation: Partial<Notation>;
  readonly extraResults: ExtraResults;
  readonly firstPanel?: Panel;
}

/** What sets a family of layouts apart. All else is left to `drawDesign`. */
export type Family = (random: Random) => Partial<Design>;

/** What every piece of a layout is drawn from. */
export interface Setting {
  readonly design: Design;
  readonly report: Report;
  readonly phrases: Phrasebook;
  /** A stream that starts afresh, so that a choice is the same on every page that asks for it. */
  random(...purpose: readonly (string | number)[]): Random;
}

const A4: Size = { width: 595, height: 842 };
const LETTER: Size = { width: 612, height: 792 };

const PALETTES = [
  { accent: "#17467f", tint: "#e4edf8" },
  { accent: "#0b6b68", tint: "#e1f1ef" },
  { accent: "#8a1c30", tint: "#f8e8ea" },
  { accent: "#2f6b2a", tint: "#e9f2e4" },
  { accent: "#4b3585", tint: "#ece8f6" },
  { accent: "#222222", tint: "#e9e9e9" },
] as const;

export const GREY = "#5a5a5a";

export function bodyInk(
  { typeface, fontSize }: Design,
  scale = 1,
  changes: Partial<Ink> = {},
): Ink {
  return { typeface, size: fontSize * scale, colour: "#111111", ...changes };
}

/** The choices that any family may make, before it imposes its own. */
export function drawDesign(random: Random, language: Language): Design {
  const typeface = random.pick<Typeface>([
    "grotesque",
    "grotesque",
    "grotesque",
    "humanist",
    "condensed",
    "serif",
  ]);
  return {
    paper: language === "en" && random.chance(0.5) ? LETTER : A4,
    margin: random.integer(34, 56),
    typeface,
    fontSize: random.pick([8.5, 9, 9.5, 10]) - (typeface === "humanist" ? 0.7 : 0),
    padding: random.between(0.14, 0.4),
    ...random.pick(PALETTES),
    columns: [
      random.pick<ColumnKind[]>([
        ["name", "value", "unit", "range", "flag"],
        ["name", "value", "flag", "unit", "range"],
        ["name", "flag", "value", "unit", "range"],
        ["name", "value", "flag", "range", "unit"],
        ["name", "value", "unit", "range"],
        ["name", "range", "unit", "value", "flag"],
      ]),
    ],
    arrangement: "single",
    headerRow: random.pick(["page", "page", "section"]),
    headerFill: random.pick(["accent", "tint", "none"]),
    rules: random.pick(["none", "rows", "zebra"]),
    sectionTitles: random.pick(["plain", "plain", "band", "underlined"]),
    valueAlignment: random.pick(["left", "right", "right", "centre"]),
    valueLevel: random.pick(["first", "middle"]),
    nameShare: random.between(0.26, 0.44),
    emphasis: random.pick(["none", "bold", "colour"]),
    unitBeside: "value",
    flagBeside: random.pick(["before", "after", "after"]),
    unitTouchesRange: random.chance(0.3),
    oldestFirst: random.chance(0.5),
    dotLeaders: false,
    rangePrefix: "",
    methodLines: false,
    tiers: false,
    footnotes: random.pick(["none", "none", "none", "name"]),
    letterhead: random.pick(["banner", "logo", "logo", "centred"]),
    patientBlock: random.pick(["boxed", "tinted", "open"]),
    repeatsPatient: random.chance(0.6),
    decoys: 0.15,
    strandsTitles: random.chance(0.3),
    watermark: random.chance(0.1),
    hiddenText: false,
    notesPage: false,
    pagesBefore: 0,
    printOnly: false,
    notation: {},
    extraResults: "none",
  };
}
