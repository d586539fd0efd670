import { type Rearrange, tableBlocks } from "../body.ts";
import type { Cell, Line } from "../cell.ts";
import type { ColumnKind, Family } from "../design.ts";

/** Text longer than the column's characters breaks where a browser would: after a dash or slash. */
const BREAKS: Partial<Record<ColumnKind, { characters: number; place: RegExp }>> = {
  range: { characters: 8, place: /^(.*?\d ?[-–]|.*\d \p{L}+) ?(\d.*)$/u },
  unit: { characters: 6, place: /^(.+?\/)(.+)$/ },
};

function broken(line: Line, kind: ColumnKind): Cell {
  const [span] = line;
  const rule = BREAKS[kind];
  if (!span || !rule || span.text.length <= rule.characters) return [line];
  const pieces = rule.place.exec(span.text)?.slice(1) ?? [span.text];
  return pieces.map((text) => [{ ...span, text }]);
}

const wrapCells: Rearrange = (columns) =>
  columns.map((column) => ({
    ...column,
    cell: (test, width) => column.cell(test, width).flatMap((line) => broken(line, column.kind)),
  }));

/** A table in a narrow frame, whose ranges and units wrap. */
export const narrow: Family = (random) => ({
  nameShare: 0.3,
  rules: random.pick(["none", "rows", "grid"]),
  body: (part, width, setting) => tableBlocks(part, width * 0.72, setting, wrapCells),
});
