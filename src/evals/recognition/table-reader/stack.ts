import type { Edges } from "../../../core/box.ts";
import { takeWhile } from "../../../core/group-by.ts";
import { gapAcross, unionOfEdges } from "../../../documents/geometry.ts";
import { type Field, isText, joinLines } from "./field.ts";
import { type Line, leadingOf } from "./line.ts";
import { signsOf } from "./name-signs.ts";

const MOST_LINES = 10;
/** In font sizes. */
const [NAME_LEADING, GAP_BELOW, GAP_ABOVE] = [1.45, 2.5, 6];

/** What stands straight above or below a place in a line, nearest first. Each line has only those phrases. */
export function stackOf(place: Edges, from: Line, lines: readonly Line[], step: 1 | -1): Line[] {
  const stack: Line[] = [];
  const start = lines.indexOf(from);
  let span = place;
  for (let at = start + step; Math.abs(at - start) <= MOST_LINES; at += step) {
    const line = lines[at];
    if (!line || leadingOf(line, stack.at(-1) ?? from) > (step > 0 ? GAP_BELOW : GAP_ABOVE)) break;
    const met = line.cells.filter((cell) => gapAcross(cell, span) < 0);
    const first = met.find((cell) => gapAcross(cell, place) < 0) ?? met[0];
    if (!first) continue;
    // A label may stand well left of its name or range.
    const isBare = line.cells[line.cells.indexOf(first) + 1]?.head.phrase !== first.head.phrase;
    const reach = Number(isBare && first.kind === "text" && signsOf(first.head.text).isLabel);
    const phrases = [first.head.phrase, first.head.phrase + reach];
    const cells = line.cells.filter(({ head }) => phrases.includes(head.phrase));
    stack.push({ ...line, cells, size: first.bottom - first.top });
    span = unionOfEdges([span, ...cells]);
  }
  return stack;
}

/** The name that a stack of lines above something opens with, joined if it is wrapped. */
export function nameAtop(stack: readonly Line[]): Field | undefined {
  const names = takeWhile(stack, (line, at) => {
    const below = stack[at - 1] ?? line;
    // Above a name that is whole, print that is at all larger is a heading.
    const { text = "" } = below.cells.at(-1)?.head ?? {};
    const largest = /^\p{Lu}/u.test(text) && signsOf(text).isKnown ? 1.01 : 1.2;
    const isAlike = line.size < largest * below.size && line.size > 0.8 * below.size;
    return isAlike && leadingOf(line, below) < NAME_LEADING && line.cells.every(isText);
  }).flatMap(({ cells }) => cells.at(-1)?.head ?? []);
  return names.length > 0 ? joinLines(names.reverse()) : undefined;
}
