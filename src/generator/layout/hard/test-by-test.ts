import { analyteById } from "../../../lab/analytes/catalogue.ts";
import type { Test } from "../../content/report.ts";
import { joinBlocks, tableBlocks } from "../body.ts";
import { cellSheet, runOn, spans, words } from "../cell.ts";
import { rangeCell, valueLine } from "../cells.ts";
import { type Body, bodyInk, type Family, GREY, type Setting } from "../design.ts";
import { isCrowded, lastVisit } from "../extra-lines.ts";
import { provenance } from "../remarks.ts";
import type { Sheet } from "../sheet.ts";
import { titledBlocks } from "../titled-blocks.ts";

function drawTest(test: Test, width: number, setting: Setting): Sheet {
  const { design, phrases } = setting;
  const { fontSize } = design;
  const [result] = test.results;
  const ink = bodyInk(design);
  const small = bodyInk(design, 0.8, { colour: GREY });
  const noColumns = { ...setting, kinds: [] };
  const left = fontSize / 2;
  const name = runOn(words(result.name, { ...ink, bold: true }, test.results), width - fontSize);
  const sheet = cellSheet(name, left, fontSize);
  sheet.paragraph(provenance(test, setting).join("  -  "), left, width, small);

  if (result.range) {
    const caption = spans(`${phrases.headings.range[0]}:`, bodyInk(design, 0.9));
    const range = cellSheet([caption, ...rangeCell(test, noColumns)], 0, fontSize);
    sheet.place(range, width * 0.62, sheet.height - fontSize * 1.1);
  }
  const label = spans(`${phrases.headings.value[0]}:`, ink);
  sheet.append(cellSheet([[...label, ...valueLine(result, test, noColumns)]], left, fontSize));

  const [value, date] = lastVisit(test, setting);
  if (value) sheet.paragraph(`${phrases.earlier}: ${date} - ${value}`, left, width, small);
  sheet.line(0, sheet.height + fontSize / 2, width, 0, GREY, 0.3);
  sheet.height += fontSize;
  return sheet;
}

function isTabulated({ results }: Test): boolean {
  const panel = analyteById(results[0].analyte)?.panel;
  return panel === "blood-count" || panel === "differential" || panel === "urine";
}

const body: Body = (part, width, setting) => {
  if (isCrowded(setting)) return tableBlocks(part, width, setting);
  return joinBlocks(
    part.sections.map((section) => {
      const own = { ...part, sections: [section] };
      return section.tests.some(isTabulated)
        ? tableBlocks(own, width, setting)
        : titledBlocks(own, width, setting, (tests) =>
            tests.map((test) => drawTest(test, width, setting)),
          );
    }),
  );
};

/**
 * A Brazilian chain: cell counts and urine are tables, and every other test is a block, with its
 * name, its specimen and method, a labelled result beside the range, and the last visit's value.
 */
export const testByTest: Family = (random) => ({
  columns: [["name", "value", "range"]],
  headerRow: "section",
  rules: "none",
  sectionTitles: "band",
  valueAlignment: "left",
  firstPanel: random.pick(["kidney", "lipids", "thyroid"] as const),
  flagBeside: "after",
  footnotes: "none",
  decoys: 0,
  notation: { brackets: false, flags: random.pick(["none", "none", "arrows"]) },
  body,
});
