import { addDays, printDate } from "../../content/notation.ts";
import { type Part, type Test, testsOf } from "../../content/report.ts";
import { type Cell, spans } from "../cell.ts";
import type { Column } from "../columns.ts";
import { type Block, bodyInk, type ColumnKind, type Setting } from "../design.ts";
import { type Ink, wrap } from "../sheet.ts";

type Amendment = (cell: Cell, test: Test, width: number) => Cell;

/** Small type means that the page has no room for extra lines. */
export function isCrowded({ design }: Setting): boolean {
  return design.fontSize < 7;
}

export function amendCells(
  columns: readonly Column[],
  amendments: Partial<Record<ColumnKind, Amendment>>,
): Column[] {
  return columns.map((column) => ({
    ...column,
    cell(test, width) {
      const cell = column.cell(test, width);
      return amendments[column.kind]?.(cell, test, width) ?? cell;
    },
  }));
}

export function prose(text: string, ink: Ink, width: number): Cell {
  return wrap(text, ink, width).map((line) => spans(line, ink));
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
