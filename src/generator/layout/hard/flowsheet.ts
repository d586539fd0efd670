import { printDate } from "../../content/notation.ts";
import type { Test } from "../../content/report.ts";
import { type Cell, cellHeight, cellWidth, drawCell, spans } from "../cell.ts";
import { valueLine } from "../cells.ts";
import { type Body, bodyInk, type Family, GREY, type Setting } from "../design.ts";
import { Sheet, wrap } from "../sheet.ts";
import { inGroupsOf, titledBlocks } from "../titled-blocks.ts";

const TESTS_ACROSS = 5;

/** The lines of the table: names, units, ranges, and one for each date. */
function linesOf(tests: readonly Test[], room: number, setting: Setting): Cell[][] {
  const { design, phrases, report } = setting;
  const ink = bodyInk(design);
  const bold = { ...ink, bold: true };
  const line = (label: string | undefined, cell: (test: Test) => Cell): Cell[] => [
    [spans(label ?? null, ink)],
    ...tests.map(cell),
  ];
  const dates = [
    ...new Set(tests.flatMap(({ results }) => results).map(({ date }) => date)),
  ].sort();
  const names = line(undefined, ({ results }) =>
    wrap(results[0].name, bold, room).map((text) => spans(text, bold, results)),
  );
  const units = line(phrases.headings.unit[0], ({ results }) => [
    spans(results[0].unit, ink, results),
  ]);
  const ranges = line(phrases.headings.range.at(-1), ({ results }) => [
    spans(results[0].range, ink, results),
  ]);
  const values = (design.oldestFirst ? dates : dates.reverse()).map((date) =>
    line(printDate(date, report.notation), (test) =>
      test.results
        .filter((result) => result.date === date)
        .map((result) => valueLine(result, test, { ...setting, kinds: ["unit"] })),
    ),
  );
  const rangesLast = setting.random("ranges last").chance(0.35);
  return rangesLast ? [names, units, ...values, ranges] : [names, units, ranges, ...values];
}

function drawLines(lines: readonly Cell[][], columnWidth: number, { design }: Setting): Sheet {
  const { fontSize } = design;
  const sheet = new Sheet();
  const padding = fontSize * design.padding;
  for (const cells of lines) {
    const height = Math.max(...cells.map((cell) => cellHeight(cell, fontSize))) + 2 * padding;
    for (const [index, cell] of cells.entries()) {
      const left = index * columnWidth;
      if (design.rules === "grid")
        sheet.rectangle(left, sheet.height, columnWidth, height, { stroke: GREY, weight: 0.4 });
      const x = left + columnWidth / 2;
      drawCell(sheet, cell, { x, y: sheet.height + padding, alignment: "centre", fontSize });
    }
    sheet.height += height;
  }
  sheet.height += fontSize;
  return sheet;
}

const body: Body = (part, width, setting) => {
  const columnWidth = width / (TESTS_ACROSS + 1);
  const room = columnWidth - setting.design.fontSize / 2;
  const tablesOf = (tests: readonly Test[]): Cell[][][] =>
    inGroupsOf(TESTS_ACROSS, tests).map((group) => linesOf(group, room, setting));
  const cells = part.sections.flatMap(({ tests }) => tablesOf(tests).flat(2));
  if (cells.some((cell) => cellWidth(cell) > room)) return undefined;
  return titledBlocks(part, width, setting, (tests) =>
    tablesOf(tests).map((lines) => drawLines(lines, columnWidth, setting)),
  );
};

/** A ward's chart: analytes across, dates down. */
export const flowsheet: Family = (random) => ({
  typeface: random.pick(["grotesque", "condensed"]),
  fontSize: 8.5,
  margin: random.integer(26, 34),
  rules: random.pick(["grid", "grid", "none"]),
  flagBeside: "after",
  footnotes: "none",
  extraResults: "earlier-dates",
  notation: { flags: random.pick(["star", "letters", "arrows", "none"]) },
  body,
});
