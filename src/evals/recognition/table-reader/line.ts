import type { Edges } from "../../../core/box.ts";
import { groupNeighbours } from "../../../core/group-by.ts";
import { centreOf, heightOf, median, middleOf, widthOf } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { groupIntoLines } from "../../../ocr/group-lines.ts";
import { joinBrokenCells } from "./broken-cells.ts";
import { type Cell, readCells } from "./cells.ts";
import type { Field } from "./field.ts";
import { readFields } from "./read-fields.ts";

export interface Line {
  readonly fields: readonly Field[];
  readonly cells: readonly Cell[];
  readonly middle: number;
  /** The font size. */
  readonly size: number;
}

/** A page's ruling lines. */
export type Rules = readonly Edges[];

export const runsAcross = (rule: Edges): boolean => widthOf(rule) > heightOf(rule);

/** Whether a rule that runs down the page passes between two things, at the second's height. */
export function areRuledApart(first: Edges, second: Edges, rules: Rules): boolean {
  const [one, { x, y }] = [centreOf(first), centreOf(second)];
  const isLevel = (rule: Edges): boolean => rule.top < y && y < rule.bottom && !runsAcross(rule);
  return rules.some((rule) => one.x < rule.left !== x < rule.left && isLevel(rule));
}

/** In font sizes. */
export const leadingOf = (upper: Line, lower: Line): number =>
  Math.abs(lower.middle - upper.middle) / Math.max(upper.size, lower.size);

export function readLines(words: readonly PageWord[], rules: Rules = []): Line[] {
  const follows = (one: PageWord, next: PageWord): boolean =>
    !areRuledApart(one.upright, next.upright, rules);
  const lines = groupIntoLines(words).map(({ cells }) =>
    readFields(cells.flatMap((cell) => groupNeighbours(cell.words, follows))),
  );
  return joinBrokenCells(lines).flatMap((fields) => {
    // Only the start of a line is surely on its row: prose beside the table may have joined its end.
    const opening = fields.slice(0, 6);
    const [middle, size] = [median(opening.map(middleOf)), median(opening.map(heightOf))];
    const cells = readCells(fields);
    return cells.length > 0 ? { fields, cells, middle, size } : [];
  });
}
