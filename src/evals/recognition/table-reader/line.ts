import type { Edges } from "../../../core/box.ts";
import { groupNeighbours } from "../../../core/group-by.ts";
import { centreOf, heightOf, median, widthOf } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { groupIntoLines } from "../../../ocr/group-lines.ts";
import { joinBrokenCells } from "./broken-cells.ts";
import { type Cell, readCells } from "./cells.ts";
import { type Field, middleOf } from "./field.ts";
import { readFields } from "./read-fields.ts";

export interface Line {
  readonly fields: readonly Field[];
  readonly cells: readonly Cell[];
  readonly middle: number;
  /** The font size. */
  readonly size: number;
}

/** Whether a ruling line runs between two things, side by side or one above the other. */
export function areRuledApart(first: Edges, second: Edges, rules: readonly Edges[]): boolean {
  const [one, other] = [centreOf(first), centreOf(second)];
  return rules.some((rule) => {
    const { x, y } = centreOf(rule);
    return heightOf(rule) > widthOf(rule)
      ? one.x < x !== other.x < x && rule.top < other.y && other.y < rule.bottom
      : one.y < y !== other.y < y && rule.left < other.x && other.x < rule.right;
  });
}

/** In font sizes. */
export const leadingOf = (upper: Line, lower: Line): number =>
  Math.abs(lower.middle - upper.middle) / Math.max(upper.size, lower.size);

export function readLines(words: readonly PageWord[], rules: readonly Edges[]): Line[] {
  const lines = groupIntoLines(words).map(({ cells }) =>
    readFields(
      cells.flatMap((cell) =>
        groupNeighbours(
          cell.words,
          (one, next) => !areRuledApart(one.upright, next.upright, rules),
        ),
      ),
    ),
  );
  return joinBrokenCells(lines.filter((fields) => fields.length > 0)).map((fields) => {
    // Only the start of a line is surely on its row: prose beside the table may have joined its end.
    const opening = fields.slice(0, 6);
    const [middle, size] = [median(opening.map(middleOf)), median(opening.map(heightOf))];
    return { fields, cells: readCells(fields), middle, size };
  });
}
