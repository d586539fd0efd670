import type { Test } from "../content/report.ts";
import { type Cell, cellHeight, cellWidth, drawCell, spans } from "./cell.ts";
import type { Column } from "./columns.ts";
import { bodyInk, type Design } from "./design.ts";
import { drawRangeBar } from "./range-bar.ts";
import { Sheet, wrap } from "./sheet.ts";

interface SizedColumn extends Column {
  readonly left: number;
  readonly width: number;
}

export interface Table {
  header(): Sheet;
  row(test: Test, index: number): Sheet;
}

const RULE = "#8c8c8c";
/** In multiples of the font size. */
const INSET = 0.5;
const BAR_WIDTH = 10;
const LEAST_NAME_WIDTH = 10;

function headingCell(column: Column, width: number, design: Design): Cell {
  if (design.headerRow === "none") return [];
  const ink = bodyInk(design, 0.95, {
    bold: true,
    ...(design.headerFill === "accent" ? { colour: "#ffffff" } : {}),
  });
  const lines = column.kind === "dates" ? [column.heading] : wrap(column.heading, ink, width);
  return lines.map((text) => spans(text, ink));
}

/** The width of the column's widest cell when its text wraps at `room`. */
function widthNeeded(column: Column, tests: readonly Test[], room: number, design: Design): number {
  const cells = [headingCell(column, 0, design), ...tests.map((test) => column.cell(test, room))];
  const content =
    column.kind === "bar" ? BAR_WIDTH * design.fontSize : Math.max(...cells.map(cellWidth));
  return content + 2 * INSET * design.fontSize;
}

function sizeColumns(
  columns: readonly Column[],
  tests: readonly Test[],
  width: number,
  design: Design,
): SizedColumn[] | undefined {
  const needs = columns.map((column) => {
    const least = widthNeeded(column, tests, 0, design);
    return column.kind === "name" ? Math.max(least, LEAST_NAME_WIDTH * design.fontSize) : least;
  });
  const spare = width - needs.reduce((sum, need) => sum + need, 0);
  if (spare < 0) return undefined;

  const nameNeed = needs[columns.findIndex(({ kind }) => kind === "name")] ?? 0;
  const forName = Math.min(spare * 0.8, Math.max(0, width * design.nameShare - nameNeed));
  const forEachOther = (spare - forName) / (columns.length - 1);
  let right = 0;
  return columns.map((column, index) => {
    const left = right;
    right += (needs[index] ?? 0) + (column.kind === "name" ? forName : forEachOther);
    return { ...column, left, width: right - left };
  });
}

function drawRules(
  sheet: Sheet,
  columns: readonly SizedColumn[],
  width: number,
  { rules }: Design,
): void {
  if (rules === "rows") sheet.line(0, sheet.height, width, 0, "#c4c4c4", 0.4);
  if (rules === "grid") sheet.rectangle(0, 0, width, sheet.height, { stroke: RULE });
  if (rules === "grid" || rules === "columns") {
    for (const x of [...columns.map(({ left }) => left), width])
      sheet.line(x, 0, 0, sheet.height, RULE);
  }
}

/** Undefined when the columns do not fit into `width` at this size of type. */
export function createTable(
  unsized: readonly Column[],
  tests: readonly Test[],
  width: number,
  design: Design,
): Table | undefined {
  const { fontSize } = design;
  const inset = INSET * fontSize;
  const sized = sizeColumns(unsized, tests, width, design);
  if (!sized) return undefined;
  const columns = sized;

  function band(
    cellOf: (column: SizedColumn, room: number) => Cell,
    padding: number,
    fill?: string,
  ): Sheet {
    const sheet = new Sheet();
    const cells = columns.map((column) => ({
      column,
      cell: cellOf(column, column.width - 2 * inset),
    }));
    const textHeight = Math.max(...cells.map(({ cell }) => cellHeight(cell, fontSize)));
    sheet.height = textHeight + 2 * padding;
    if (fill) sheet.rectangle(0, 0, width, sheet.height, { fill });
    for (const { column, cell } of cells) {
      const { alignment, left } = column;
      const offset = { left: inset, centre: column.width / 2, right: column.width - inset }[
        alignment
      ];
      const drop =
        design.valueLevel === "middle" ? (textHeight - cellHeight(cell, fontSize)) / 2 : 0;
      drawCell(sheet, cell, { x: left + offset, y: padding + drop, alignment, fontSize });
    }
    drawRules(sheet, columns, width, design);
    return sheet;
  }

  return {
    header() {
      if (design.headerRow === "none") return new Sheet();
      const fill = design.headerFill === "none" ? undefined : design[design.headerFill];
      const sheet = band((column, room) => headingCell(column, room, design), fontSize * 0.3, fill);
      if (!fill) sheet.line(0, sheet.height - 0.5, width, 0, "#222222", 0.9);
      return sheet;
    },
    row(test, index) {
      const fill = design.rules === "zebra" && index % 2 === 1 ? design.tint : undefined;
      const sheet = band(
        (column, room) => column.cell(test, room),
        fontSize * design.padding,
        fill,
      );
      const bar = columns.find(({ kind }) => kind === "bar");
      if (bar) drawRangeBar(sheet, test.results[0], bar.left + inset, bar.width - 2 * inset);
      return sheet;
    },
  };
}
