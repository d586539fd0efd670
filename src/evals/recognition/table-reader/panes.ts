import type { Edges } from "../../../core/box.ts";
import type { Cell } from "./cells.ts";
import { isNumber, isPlain, isText, ofKind } from "./field.ts";
import { readHeader } from "./header.ts";
import type { Line } from "./line.ts";

/** In font sizes. */
const INDENT = 1.5;

/** Where a second table may begin on a line: in the gap before a name that has a result on either side. */
function secondStarts(line: Line): Record<"from" | "left", number>[] {
  const gapBefore = ({ left }: Edges) => ({
    from: line.cells.findLast((cell) => cell.left < left - line.size)?.right ?? left,
    left,
  });
  const names = readHeader(line)?.filter(({ role }) => role === "name");
  // A header counts double, since one is proof enough.
  if (names) return names.slice(1).flatMap((name) => [name, name].map(gapBefore));
  const isStart = (cell: Cell, at: number, cells: readonly Cell[]): boolean => {
    const [before, after] = [cells.slice(0, at), cells.slice(at + 1, at + 4)];
    const follows = before.some(isText) && before.some(isPlain) && !cell.isInline;
    const isUnit = isNumber(before.at(-1)) && !before.at(-1)?.unit && after[0]?.kind === "interval";
    const hasResult = after.some(ofKind("number", "finding")) || after[1]?.kind === "unit";
    return isText(cell) && follows && !isUnit && hasResult;
  };
  return line.cells.filter(isStart).map(gapBefore);
}

/** The likeliest place for a second table, and the lines that it spans. Only reading them both ways shows if it is one. */
export function findGutter(
  lines: readonly Line[],
): Record<"left" | "from" | "to", number> | undefined {
  const starts = lines.flatMap((line, at) =>
    secondStarts(line).map((gap) => ({ ...line, ...gap, at })),
  );
  const [agreeing = []] = starts
    .map(({ left, size }) =>
      starts.filter((other) => other.from < left && other.left > left - INDENT * size),
    )
    .sort((first, second) => second.length - first.length);
  const [first, last] = [agreeing[0], agreeing.at(-1)];
  if (!first || !last || first === last) return undefined;
  // A flag may stand before the name.
  const left = Math.min(...agreeing.map((start) => start.left - start.size));
  const isAcross = ({ cells, size }: Line): boolean => {
    const opening = cells.find(({ right }) => right > left + size);
    const isStart =
      opening === cells[0] || ofKind("text", "flag")(opening) || isText(opening?.unit);
    return opening !== undefined && (opening.left < left - size || !isStart);
  };
  const from = lines.findLastIndex((line, at) => at < first.at && isAcross(line)) + 1;
  const to = lines.findIndex((line, at) => at > last.at && isAcross(line));
  return { left, from, to: to < 0 ? lines.length : to };
}
