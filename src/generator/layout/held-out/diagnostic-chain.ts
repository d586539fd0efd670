import { type Rearrange, tableBlocks } from "../body.ts";
import { spans } from "../cell.ts";
import { type Body, bodyInk, type Family } from "../design.ts";
import { isCrowded, withNotes } from "../extra-lines.ts";
import { provenance } from "../remarks.ts";
import { amendCells, prose } from "./parts.ts";

const rearrange: Rearrange = (columns, setting) => {
  const { design } = setting;
  const small = bodyInk(design, 0.75);
  return amendCells(columns, {
    name: (cell, test, width) =>
      isCrowded(setting)
        ? cell
        : [...cell, ...provenance(test, setting).flatMap((text) => prose(text, small, width))],
    value: (cell) => cell.map((line) => [...spans(":", bodyInk(design)), ...line]),
  });
};

const body: Body = (part, width, setting) => {
  const { phrases, random } = setting;
  const closing = part.sections.map(({ tests }) => tests.at(-1));
  return withNotes(tableBlocks(part, width, setting, rearrange), part, width, setting, (test) => {
    if (!closing.includes(test)) return [];
    const notes = random("notes", test.code).shuffle(phrases.notes).slice(0, 2);
    return [`${phrases.interpretation}:`, ...notes.map((note, index) => `${index + 1}. ${note}`)];
  });
};

/**
 * An Indian chain: a colon before each result, the specimen and method under the name, ranges in
 * tiers, and numbered notes after each panel.
 */
export const diagnosticChain: Family = (random) => ({
  columns: [
    random.pick([
      ["name", "value", "unit", "range"],
      ["name", "value", "range", "unit"],
    ] as const),
  ],
  letterhead: "banner",
  patientBlock: "boxed",
  repeatsPatient: true,
  headerRow: "section",
  rules: "none",
  valueAlignment: "left",
  valueLevel: "first",
  nameShare: 0.38,
  emphasis: "bold",
  flagBeside: "after",
  tiers: true,
  decoys: 0,
  notation: { brackets: false, flags: random.pick(["none", "letters", "arrows"]) },
  body,
});
