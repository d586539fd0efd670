export interface Column {
  readonly header: string;
  readonly isNumeric?: boolean;
  /** Where a terminal is too narrow, `detail` columns go beneath the rest, with the `name` again. */
  readonly part?: "name" | "detail" | undefined;
}

/** Cells are plain text. Each format escapes them in its own way. */
export interface Table {
  readonly title: string;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly string[])[];
  readonly notes?: readonly string[];
  /** Stands in a terminal for a table without rows, which is otherwise left out. */
  readonly whenEmpty?: string | undefined;
}

export interface ColumnOf<Row> extends Column {
  cell(row: Row): string | number | null | undefined;
}

export function textColumn<Row>(header: string, cell: ColumnOf<Row>["cell"]): ColumnOf<Row> {
  return { header, cell };
}

/** It says what a row is about, and is repeated in each part of a table that is split. */
export function nameColumn<Row>(header: string, cell: ColumnOf<Row>["cell"]): ColumnOf<Row> {
  return { header, cell, part: "name" };
}

export function numberColumn<Row>(header: string, cell: ColumnOf<Row>["cell"]): ColumnOf<Row> {
  return { header, cell, isNumeric: true };
}

/** A column that is empty in every row is left out. */
export function tableOf<Row>(
  title: string,
  rows: readonly Row[],
  columns: readonly ColumnOf<Row>[],
  notes: readonly (string | false | null | undefined)[] = [],
): Table {
  const filled = columns
    .map((column) => ({ column, cells: rows.map((row) => String(column.cell(row) ?? "")) }))
    .filter(({ cells }) => cells.some((cell) => cell !== ""));
  return {
    title,
    columns: filled.map(({ column: { header, isNumeric, part } }) => ({ header, isNumeric, part })),
    rows: rows.map((_, index) => filled.map(({ cells }) => cells[index] ?? "")),
    notes: notes.filter((note) => typeof note === "string"),
  };
}
