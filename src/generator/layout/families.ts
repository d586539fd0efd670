import type { Random } from "../../core/random.ts";
import type { ColumnKind, Family } from "./design.ts";

function oneOf(random: Random, ...orders: ColumnKind[][]): ColumnKind[][] {
  return [random.pick(orders)];
}

/** The default mix. One more here would change every document that a seed gives. */
export const USUAL_FAMILIES = {
  classic: () => ({}),

  grid: (random) => ({
    columns: oneOf(
      random,
      ["code", "name", "value", "flag", "unit", "range"],
      ["code", "name", "value", "range", "unit"],
      ["name", "value", "unit", "range", "method"],
    ),
    rules: "grid",
    headerRow: "page",
    sectionTitles: "band",
  }),

  branded: (random) => ({
    columns: oneOf(
      random,
      ["name", "value", "flag", "range", "unit"],
      ["name", "value", "unit", "range"],
    ),
    letterhead: "banner",
    rules: random.pick(["none", "columns"]),
    emphasis: "colour",
    flagBeside: "after",
    methodLines: true,
    watermark: true,
    printOnly: random.chance(0.5),
    notation: { flags: "words" },
  }),

  typewriter: (random) => ({
    columns: oneOf(
      random,
      ["name", "value", "unit", "range"],
      ["name", "value", "unit", "range", "earlier"],
    ),
    typeface: "mono",
    fontSize: random.pick([8, 8.5, 9]),
    accent: "#111111",
    letterhead: "centred",
    patientBlock: "open",
    headerRow: "none",
    rules: "none",
    sectionTitles: "centred",
    valueAlignment: "right",
    valueLevel: "first",
    nameShare: 0.45,
    emphasis: "none",
    dotLeaders: true,
    rangePrefix: random.pick(["N:", ""]),
    extraResults: "second-unit",
    notation: { flags: random.pick(["star", "none"]) },
  }),

  "colour-bars": (random) => ({
    columns: oneOf(
      random,
      ["name", "flag", "value", "unit", "range", "bar"],
      ["name", "value", "unit", "bar", "range"],
    ),
    headerRow: random.pick(["none", "page"]),
    rules: random.pick(["none", "rows"]),
    padding: random.between(0.3, 0.5),
    valueAlignment: "right",
    emphasis: "colour",
    flagBeside: "before",
    notation: { flags: "signs" },
  }),

  cumulative: (random) => ({
    columns: oneOf(
      random,
      ["name", "dates", "unit", "range"],
      ["name", "unit", "range", "dates"],
      ["name", "range", "unit", "dates"],
    ),
    fontSize: random.pick([8, 8.5]),
    headerRow: "page",
    rules: random.pick(["zebra", "grid", "columns"]),
    valueAlignment: "right",
    flagBeside: "after",
    extraResults: "earlier-dates",
    notation: { flags: random.pick(["star", "letters", "arrows", "none"]) },
  }),

  "two-up": (random) => ({
    columns: oneOf(random, ["name", "value", "unit", "range"], ["name", "value", "range", "unit"]),
    arrangement: "two-up",
    typeface: random.pick(["grotesque", "condensed"]),
    fontSize: random.pick([7.5, 8]),
    margin: random.integer(26, 34),
    headerRow: "page",
    nameShare: 0.45,
    decoys: 0,
    notation: { flags: random.pick(["arrows", "letters", "star"]) },
  }),

  "split-results": (random) => ({
    columns: oneOf(
      random,
      ["name", "normal", "abnormal", "flag", "unit", "range"],
      ["name", "normal", "abnormal", "range"],
    ),
    headerRow: "page",
    rules: random.pick(["none", "columns", "zebra"]),
    unitBeside: "range",
    flagBeside: "after",
    notation: { flags: random.pick(["letters", "starred"]) },
  }),

  annotated: (random) => ({
    arrangement: "beside-prose",
    fontSize: random.pick([8, 8.5]),
    margin: random.integer(30, 38),
    footnotes: random.pick(["name", "value"]),
  }),

  bilingual: (random) => ({
    columns: oneOf(
      random,
      ["name", "secondLanguage", "flag", "value", "unit", "range"],
      ["name", "secondLanguage", "value", "unit", "range"],
    ),
    fontSize: random.pick([8, 8.5]),
    nameShare: 0.3,
    decoys: 0.6,
    notation: { brackets: true },
  }),

  summary: () => ({ extraResults: "summary", repeatsPatient: true }),

  tiered: (random) => ({
    columns: oneOf(
      random,
      ["name", "value", "flag", "unit", "range"],
      ["name", "value", "unit", "range", "method"],
    ),
    rules: random.pick(["rows", "grid", "zebra"]),
    tiers: true,
    decoys: 0.4,
    notesPage: random.chance(0.4),
  }),

  departments: (random) => ({
    columns: random.shuffle<ColumnKind[]>([
      ["name", "value", "unit", "range", "flag"],
      ["name", "flag", "value", "range"],
      ["name", "method", "value", "range", "unit"],
      ["name", "value", "unit", "range", "earlier"],
    ]),
    headerRow: "section",
    unitBeside: "range",
    pagesBefore: random.integer(0, 3),
  }),

  portal: (random) => ({
    columns: oneOf(random, ["name", "value", "range"], ["name", "value", "range", "flag"]),
    letterhead: "browser",
    typeface: random.pick(["grotesque", "humanist"]),
    headerRow: "section",
    rules: "rows",
    unitBeside: random.pick(["name", "value", "range"]),
    repeatsPatient: false,
    strandsTitles: true,
    hiddenText: true,
  }),
} satisfies Record<string, Family>;
