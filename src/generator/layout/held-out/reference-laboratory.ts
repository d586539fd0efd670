import { type Rearrange, tableBlocks } from "../body.ts";
import { spans } from "../cell.ts";
import type { Column } from "../columns.ts";
import { type Body, bodyInk, type Family, GREY } from "../design.ts";
import { lastVisit, withNotes } from "../extra-lines.ts";
import { Sheet } from "../sheet.ts";
import { amendCells } from "./parts.ts";
import { wordingOf } from "./wording.ts";

const SITES = [
  ["01", "02"],
  ["TP", "AMD"],
  ["KS", "EN"],
] as const;

const rearrange: Rearrange = (columns, setting) => {
  const { design, random } = setting;
  const [main, other] = random("sites").pick(SITES);
  const site: Column = {
    kind: "code",
    heading: wordingOf(setting).site,
    alignment: "centre",
    cell: ({ code }) => [spans(random("site", code).chance(0.85) ? main : other, bodyInk(design))],
  };
  const small = bodyInk(design, 0.8, { colour: GREY });
  const amended = amendCells(columns, {
    earlier(_, test) {
      const [value, date] = lastVisit(test, setting);
      return value ? [spans(`${value} (${date})`, small)] : [];
    },
  });
  return [...amended, site];
};

const body: Body = (part, width, setting) => {
  const { design, phrases, random, report } = setting;
  const table = tableBlocks(part, width, setting, rearrange);
  const blocks = withNotes(table, part, width, setting, ({ code, tiers, results }) => {
    if (tiers.length > 2)
      return tiers.map(({ label, range }) => `${label}: ${range} ${results[0].unit ?? ""}`.trim());
    const choice = random("note", code);
    return choice.chance(0.1) ? [choice.pick(phrases.notes)] : [];
  });
  const [main, other] = random("sites").pick(SITES);
  const { name, address } = report.laboratory;
  const legend = new Sheet();
  legend.height = design.fontSize;
  for (const line of [`${main}: ${name}, ${address}`, `${other}: ${phrases.footnote}`])
    legend.paragraph(line, 0, width, bodyInk(design, 0.85));
  return blocks && [...blocks, { sheet: legend }];
};

/**
 * An American reference laboratory: results in or out of range, the previous one with its date,
 * the unit after the range, a code for the performing site, and guidance under the rows.
 */
export const referenceLaboratory: Family = (random) => ({
  columns: [
    random.pick([
      ["name", "normal", "abnormal", "earlier", "range"],
      ["name", "normal", "abnormal", "range", "earlier"],
      ["name", "value", "flag", "earlier", "unit", "range"],
    ] as const),
  ],
  typeface: random.pick(["grotesque", "condensed", "mono"]),
  fontSize: random.pick([8, 8.5]),
  margin: random.integer(26, 34),
  headerRow: random.pick(["page", "section"]),
  rules: "none",
  valueAlignment: "left",
  unitBeside: "range",
  unitTouchesRange: false,
  flagBeside: "after",
  emphasis: "bold",
  footnotes: "none",
  decoys: 0,
  notation: { brackets: false, flags: random.pick(["letters", "words"]) },
  body,
});
