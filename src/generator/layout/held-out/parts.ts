import type { Test } from "../../content/report.ts";
import { type Cell, spans } from "../cell.ts";
import type { Column } from "../columns.ts";
import type { ColumnKind } from "../design.ts";
import { type Ink, wrap } from "../sheet.ts";

type Amendment = (cell: Cell, test: Test, width: number) => Cell;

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
