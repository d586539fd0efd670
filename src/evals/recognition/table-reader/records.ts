import { gapAcross, middleOf, unionOfEdges } from "../../../documents/geometry.ts";
import { isRange, isText } from "./field.ts";
import { type Line, leadingOf, type Rules, runsAcross } from "./line.ts";

/** In font sizes: how far a line may stand below its row's line before, and above the next. */
const REACH = { below: 1.8, above: 1.4 };
/** By how much a gap must be wider than another to show where a row ends. */
const CLEARLY_WIDER = 0.12;

/** The lines of one row of a table, in order. Its values stand on `line`. */
export interface LineRecord {
  readonly line: Line;
  readonly lines: readonly Line[];
  /** Lines that are closer than this stand clearly closer than the row does to its neighbours. */
  readonly tightLeading: number;
  /** All the lines between the values of the rows before and after it. */
  readonly between: readonly Line[];
}

/** Bare ranges that stand as far apart as rows do, in a table whose rows have theirs beside the value. */
export function lostRows(lines: readonly Line[], valued: readonly Line[]): Line[] {
  const hasRange = ({ cells }: Line): boolean => cells.some(isRange);
  if (valued.filter(hasRange).length <= Math.max(1, valued.length / 2)) return [];
  const pitch = Math.min(...valued.slice(1).map((line, at) => leadingOf(valued[at] ?? line, line)));
  const isBare = ({ cells }: Line): boolean => !cells.some((cell) => isText(cell) || cell.label);
  const isApart = (line: Line): boolean =>
    valued.every((row) => leadingOf(row, line) > pitch - CLEARLY_WIDER);
  return lines.filter((line) => hasRange(line) && isBare(line) && isApart(line));
}

/** Gives each line that has a value the lines around it that are part of its row. */
export function groupIntoRecords(
  lines: readonly Line[],
  valued: readonly Line[],
  rules: Rules,
): LineRecord[] {
  const across = rules.filter(runsAcross);
  // The gap above each line, which a rule makes endless.
  const gaps = lines.map((line, index) => {
    const [above, place] = [lines[index - 1], unionOfEdges(line.cells)];
    const heights = across.filter((rule) => gapAcross(rule, place) < 0).map(middleOf);
    const isRuled = !above || heights.some((y) => above.middle < y && y < line.middle);
    return isRuled ? Infinity : leadingOf(above, line);
  });
  const gapAt = (index: number): number => gaps[index] ?? Infinity;
  const places = valued.map((line) => lines.indexOf(line));
  // Two rows part at the widest gap between them, and of like gaps at the last.
  const starts = places.map((place, index) => {
    const from = (places[index - 1] ?? -1) + 1;
    const between = gaps.slice(from, place + 1);
    return from + between.findLastIndex((gap) => gap >= Math.max(...between) - CLEARLY_WIDER);
  });
  return valued.map((line, index) => {
    let [first, end] = [lines.indexOf(line), lines.indexOf(line) + 1];
    while (first > (starts[index] ?? 0) && gapAt(first) < REACH.above) first--;
    while (end < (starts[index + 1] ?? lines.length) && gapAt(end) < REACH.below) end++;
    const tightLeading = Math.min(gapAt(first), gapAt(end), REACH.below) - CLEARLY_WIDER;
    const between = lines.slice((places[index - 1] ?? -1) + 1, places[index + 1]);
    return { line, lines: lines.slice(first, end), tightLeading, between };
  });
}
