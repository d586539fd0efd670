import type { Edges } from "../../../core/box.ts";
import { gapAcross, unionOfEdges } from "../../../documents/geometry.ts";
import { type Field, joinLines } from "./field.ts";
import { type Line, leadingOf } from "./line.ts";
import { signsOf } from "./name-signs.ts";

const MOST_LINES = 10;
/** In font sizes. */
const WIDEST_GAP = 4;
const NAME_LEADING = 1.45;

/** What stands straight above or below a place in a line, nearest first. Each line has only those phrases. */
export function stackOf(place: Edges, from: Line, lines: readonly Line[], step: 1 | -1): Line[] {
  const stack: Line[] = [];
  const start = lines.indexOf(from);
  let span = place;
  for (let at = start + step; Math.abs(at - start) <= MOST_LINES; at += step) {
    const line = lines[at];
    if (!line || leadingOf(line, stack.at(-1) ?? from) > WIDEST_GAP) break;
    const met = line.cells.filter((cell) => gapAcross(cell, span) < 0);
    const first = met.find((cell) => gapAcross(cell, place) < 0) ?? met[0];
    if (!first) continue;
    // A caption may stand well left of its range.
    const isBare = line.cells[line.cells.indexOf(first) + 1]?.head.phrase !== first.head.phrase;
    const reach = Number(isBare && first.kind === "text" && signsOf(first.head.text).isCaption);
    const cells = line.cells.filter(
      ({ head }) => head.phrase >= first.head.phrase && head.phrase <= first.head.phrase + reach,
    );
    stack.push({ ...line, cells, size: first.bottom - first.top });
    span = unionOfEdges([span, ...cells]);
  }
  return stack;
}

/** The name that a stack of lines above something opens with, joined if it is wrapped. */
export function nameAtop(stack: readonly Line[]): Field | undefined {
  const end = stack.findIndex((line, at) => {
    const below = stack[at - 1] ?? line;
    const isWrapped =
      Math.abs(line.size / below.size - 1) < 0.2 && leadingOf(line, below) < NAME_LEADING;
    return !isWrapped || line.cells.length > 1 || line.cells[0]?.kind !== "text";
  });
  const names = stack
    .slice(0, end < 0 ? undefined : end)
    .flatMap(({ cells }) => cells[0]?.head ?? [])
    .reverse();
  return names.length > 0 ? joinLines(names) : undefined;
}
