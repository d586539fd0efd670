import { type Box, type Edges, unionOfBoxes } from "../core/box.ts";
import { groupNeighbours } from "../core/group-by.ts";
import { centreOf, heightOf, unionOfEdges } from "../documents/geometry.ts";
import type { PageWord } from "../documents/page-word.ts";

/** In font sizes. The space of a typewriter font is 0.6 wide. */
const WIDEST_SPACE = 0.75;
/** OCR measures ink, and a typewriter's point or comma fills little of its place. */
const WIDEST_SPACE_AFTER_POINT = 1.05;
const LINE_TOLERANCE = 0.45;

/** Words that follow each other with no more than a space between them. */
export interface TextCell extends PageWord {
  readonly words: readonly PageWord[];
}

/** Its text is that of its cells, with a tab between them. */
export interface TextLine extends PageWord {
  readonly cells: readonly TextCell[];
}

const NO_BOX: Box = { x: 0, y: 0, width: 0, height: 0 };

export function mergeWords(parts: readonly PageWord[], separator: string): PageWord {
  return {
    text: parts.map((part) => part.text).join(separator),
    box: unionOfBoxes(parts.map((part) => part.box)) ?? NO_BOX,
    upright: unionOfEdges(parts.map((part) => part.upright)),
  };
}

function splitIntoCells(line: readonly PageWord[]): TextCell[] {
  function isOneSpaceApart(first: PageWord, { upright }: PageWord): boolean {
    const isLoose = first.confidence !== undefined && /\p{L}[.,]$/u.test(first.text);
    const size = Math.max(heightOf(first.upright), heightOf(upright));
    const widest = isLoose ? WIDEST_SPACE_AFTER_POINT : WIDEST_SPACE;
    return upright.left - first.upright.right < widest * size;
  }
  return groupNeighbours(line, isOneSpaceApart).map((words) => ({
    ...mergeWords(words, " "),
    words,
  }));
}

interface OpenLine {
  readonly words: PageWord[];
  middle: number;
  last: Edges;
}

function offsetFrom({ middle, last }: OpenLine, word: Edges): number {
  const size = Math.min(heightOf(last), heightOf(word));
  const isOverprint = word.left < last.right - 1.5 * size;
  return isOverprint ? Number.POSITIVE_INFINITY : Math.abs(centreOf(word).y - middle) / size;
}

/** Grows all lines from left to right, so that each follows its own slope and prose beside a table disturbs none. */
function splitIntoLines(words: readonly PageWord[]): PageWord[][] {
  const lines: OpenLine[] = [];
  for (const word of words.toSorted((first, second) => first.upright.left - second.upright.left)) {
    const { upright } = word;
    let nearest: OpenLine | undefined;
    let leastOffset = LINE_TOLERANCE;
    for (const line of lines) {
      const offset = offsetFrom(line, upright);
      if (offset < leastOffset) [nearest, leastOffset] = [line, offset];
    }
    if (nearest) {
      nearest.words.push(word);
      nearest.middle = (nearest.middle + centreOf(upright).y) / 2;
      nearest.last = upright;
    } else {
      lines.push({ words: [word], middle: centreOf(upright).y, last: upright });
    }
  }
  const startOf = ({ words: [first] }: OpenLine): number => (first ? centreOf(first.upright).y : 0);
  return lines.sort((first, second) => startOf(first) - startOf(second)).map((line) => line.words);
}

/** Lines from top to bottom and cells from left to right, however the page is turned or tilted. */
export function groupIntoLines(words: readonly PageWord[]): TextLine[] {
  return splitIntoLines(words).map((line) => {
    const cells = splitIntoCells(line);
    return { ...mergeWords(cells, "\t"), cells };
  });
}
