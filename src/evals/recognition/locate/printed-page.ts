import { type Edges, unionOfBoxes } from "../../../core/box.ts";
import { centreOf, heightOf, unionOfEdges } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { foldText } from "../../../lab/fold-text.ts";
import { memoise } from "../../../lab/memoise.ts";
import { withPlainDashes } from "../../../lab/vocabulary.ts";
import { groupIntoLines } from "../../../ocr/group-lines.ts";

/** Words that stand close together on one line. */
export interface Cell extends PageWord {
  readonly words: readonly PageWord[];
  /** Counted from the top of the page. */
  readonly line: number;
}

/** A part of a cell that may be a row's value, unit, range or flag. */
export interface Mark extends PageWord {
  readonly cell: Cell;
  /** Offsets into the cell's text. */
  readonly start: number;
  readonly end: number;
}

export function readCells(words: readonly PageWord[]): Cell[] {
  return groupIntoLines(words).flatMap(({ cells }, line) =>
    cells.map((cell) => ({ ...cell, line })),
  );
}

export function joinWords(words: readonly PageWord[]): PageWord {
  return {
    text: words.map(({ text }) => text).join(" "),
    box: unionOfBoxes(words.map(({ box }) => box)) ?? { x: 0, y: 0, width: 0, height: 0 },
    upright: unionOfEdges(words.map(({ upright }) => upright)),
  };
}

/** It takes the place of the whole words that it touches. */
export function markOf(cell: Cell, start: number, end: number): Mark {
  let next = 0;
  const touched = cell.words.filter(({ text }) => {
    const at = next;
    next += text.length + 1;
    return at < end && at + text.length > start;
  });
  return { ...joinWords(touched), text: cell.text.slice(start, end), cell, start, end };
}

/** Every run of up to `most` of the cell's words. */
export function runsOf(cell: Cell, most: number): Mark[] {
  const words = [...cell.text.matchAll(/[^ ]+/g)];
  return words.flatMap((first, index) =>
    words
      .slice(index, index + most)
      .map((last) => markOf(cell, first.index, last.index + last[0].length)),
  );
}

export function overlaps(first: Mark, second: Mark): boolean {
  return first.cell === second.cell && first.start < second.end && second.start < first.end;
}

export function sharesColumn(first: Edges, second: Edges): boolean {
  return first.left < second.right && second.left < first.right;
}

/** How far the second lies below the first, in the height of their type. */
export function drop(first: Edges, second: Edges): number {
  return (centreOf(second).y - centreOf(first).y) / Math.max(heightOf(first), heightOf(second));
}

/** Text without what pipelines and OCR freely change: case, accents, spaces and kinds of dash. */
export const squeeze = memoise((text: string): string =>
  withPlainDashes(foldText(text.normalize("NFKC")))
    .replaceAll("≤", "<=")
    .replaceAll("≥", ">=")
    .replaceAll("μ", "u")
    .replaceAll(",", ".")
    .replace(/[ ()[\]]/g, ""),
);
