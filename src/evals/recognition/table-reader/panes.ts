import type { Cell } from "./cells.ts";
import { isQuantity } from "./field.ts";
import { readHeader } from "./header.ts";
import type { Line } from "./line.ts";

/** In font sizes. */
const INDENT = 1.5;
const FEWEST_ROWS = 2;

const isName = ({ kind, head }: Cell): boolean => kind === "text" && /\p{L}/u.test(head.text);
const isValue = (cell: Cell): boolean => isQuantity(cell) || cell.kind === "finding";

/** Where a second table may begin on a line: at a name that has a result before it and one after. */
function secondStarts(line: Line): number[] {
  const titles = readHeader(line);
  if (titles) {
    const first = titles.find(({ role }) => role === "value");
    return titles
      .filter(({ role, left }) => role === "name" && first && left > first.left)
      .map(({ left }) => left);
  }
  const { cells } = line;
  return cells.flatMap((cell, index) => {
    const [before, after] = [cells.slice(0, index), cells.slice(index + 1, index + 4)];
    const opensPhrase = before.at(-1)?.head.phrase !== cell.head.phrase;
    const follows = before.some(isName) && before.some(isValue);
    return isName(cell) &&
      opensPhrase &&
      follows &&
      after.some(({ kind }) => kind === "number" || kind === "finding")
      ? cell.left
      : [];
  });
}

/** A stretch of lines that may be two tables side by side, and where the second begins. */
export interface Gutter {
  readonly left: number;
  readonly from: number;
  readonly to: number;
}

/** The likeliest gutter. Only reading the page both ways shows whether it is one. */
export function findGutter(lines: readonly Line[]): Gutter | undefined {
  const starts = lines.flatMap((line, index) =>
    secondStarts(line).map((left) => ({ left, index, line })),
  );
  const [agreeing = []] = starts
    .map(({ left, line }) =>
      starts.filter((other) => Math.abs(other.left - left) < INDENT * line.size),
    )
    .sort((first, second) => second.length - first.length);
  const [first, last] = [agreeing[0], agreeing.at(-1)];
  if (!first || !last || (agreeing.length < FEWEST_ROWS && !readHeader(first.line)))
    return undefined;
  const edge = Math.min(...agreeing.map(({ left }) => left)) - first.line.size / 2;
  // A code or a flag may stand before the name, so the gutter is the widest gap just left of it.
  const ends = agreeing.map(
    ({ line }) =>
      line.cells
        .filter((cell) => cell.left < edge)
        .map(({ kind, left, right }) => (kind === "flag" ? left : right))
        .at(-1) ?? edge,
  );
  const left = Math.max(edge - INDENT * first.line.size, Math.min(edge, Math.max(...ends)));
  const isAcross = ({ cells, size }: Line): boolean => {
    const opening = cells.find(({ right }) => right > left + size);
    if (!opening) return false;
    return (
      opening.left < left - size ||
      (opening !== cells[0] && !isName(opening) && opening.kind !== "flag")
    );
  };
  const from = lines.findLastIndex((line, index) => index < first.index && isAcross(line)) + 1;
  const to = lines.findIndex((line, index) => index > last.index && isAcross(line));
  return { left, from, to: to < 0 ? lines.length : to };
}
