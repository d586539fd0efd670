import { type Rearrange, tableBlocks } from "../body.ts";
import { type Cell, spans } from "../cell.ts";
import { bodyInk, type Family, GREY } from "../design.ts";
import { isCrowded, lastVisit } from "../extra-lines.ts";
import { specimenOf } from "../remarks.ts";
import { amendCells, prose } from "./parts.ts";
import { wordingOf } from "./wording.ts";

const rearrange: Rearrange = (columns, setting) => {
  const { design } = setting;
  const small = bodyInk(design, 0.8, { colour: GREY });
  const thatIs = spans(wordingOf(setting).thatIs, bodyInk(design));
  const inBold = (cell: Cell): Cell =>
    cell.map((line) => line.map((span) => ({ ...span, ink: { ...span.ink, bold: true } })));
  return amendCells(columns, {
    name(cell, test, width) {
      const note = [specimenOf(test, setting), test.method].filter(Boolean).join(", ");
      return isCrowded(setting) ? cell : [...cell, ...prose(`(${note})`, small, width)];
    },
    value: (cell) => inBold(cell).map((line, index) => (index > 0 ? [...thatIs, ...line] : line)),
    earlier: (_, test) =>
      lastVisit(test, setting)
        .slice(0, isCrowded(setting) ? 1 : 2)
        .map((text) => spans(text, small)),
  }).map((column) =>
    column.kind === "range" || column.kind === "earlier" ? column : { ...column, heading: "" },
  );
};

/**
 * A French town laboratory: dot leaders, the specimen and technique under the name, a second unit
 * beneath the first, and headings only over the ranges and the antecedents.
 */
export const townLaboratory: Family = (random) => ({
  columns: [["name", "value", "unit", "range", "earlier"]],
  headerRow: "page",
  headerFill: "none",
  rules: "none",
  sectionTitles: random.pick(["band", "underlined"]),
  valueAlignment: "right",
  valueLevel: "first",
  nameShare: 0.42,
  flagBeside: "before",
  dotLeaders: random.chance(0.7),
  firstPanel: random.pick(["kidney", "lipids", "blood-count"] as const),
  extraResults: "second-unit",
  notation: { brackets: random.chance(0.6), flags: random.pick(["none", "star", "arrows"]) },
  body: (part, width, setting) => tableBlocks(part, width, setting, rearrange),
});
