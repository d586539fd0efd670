import { addDays, printDate } from "../content/notation.ts";
import { type Part, type Test, testsOf } from "../content/report.ts";
import { type Block, bodyInk, type Setting } from "./design.ts";

/** Small type means that the page has no room for extra lines. */
export function isCrowded({ design }: Setting): boolean {
  return design.fontSize < 7;
}

/** The value and date of the last visit, at which not every test was run. */
export function lastVisit(test: Test, { random, report }: Setting): string[] {
  if (random("run before", test.code).chance(0.3)) return [];
  const date = addDays(test.results[0].date, -random("last visit").integer(30, 400));
  return [test.earlierValue, printDate(date, report.notation)];
}

/** Writes paragraphs across the table, under the row of each test. */
export function withNotes(
  blocks: Block[] | undefined,
  part: Part,
  width: number,
  setting: Setting,
  notesOf: (test: Test) => readonly string[],
): Block[] | undefined {
  if (isCrowded(setting)) return blocks;
  const indent = setting.design.fontSize * 2;
  for (const test of testsOf([part])) {
    const row = blocks?.find(({ sheet }) => sheet.resultEdges().has(test.results[0]));
    for (const note of notesOf(test))
      row?.sheet.paragraph(note, indent, width * 0.8, bodyInk(setting.design, 0.85));
  }
  return blocks;
}
