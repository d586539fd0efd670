import type { Edges } from "../../../core/box.ts";
import { heightOf, unionOfEdges } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { groupIntoLines } from "../../../ocr/group-lines.ts";
import { drop, sharesColumn } from "../locate/printed-page.ts";

const MOST_WORDS = 10;
const MOST_LINES = 4;
/** In the height of the type. */
const WIDEST_LINE_STEP = 1.8;

/** Words that may be one field of a row. */
export interface Phrase {
  readonly words: readonly PageWord[];
  readonly text: string;
  readonly upright: Edges;
  /** It begins and ends where a cell does. */
  readonly isWhole: boolean;
}

function beginnings(words: readonly PageWord[]): PageWord[][] {
  return words.slice(0, MOST_WORDS).map((_, index) => words.slice(0, index + 1));
}

function endings(words: readonly PageWord[]): PageWord[][] {
  return words.map((_, index) => words.slice(index));
}

/** Every run of words on a line, and every cell's end with the cells that it may wrap into. */
export function phrasesOf(words: readonly PageWord[]): Phrase[] {
  const lines = groupIntoLines(words);
  const cells = lines.flatMap((line) => line.cells);

  const starts = new Set(cells.map((cell) => cell.words[0]));
  const ends = new Set(cells.map((cell) => cell.words.at(-1)));

  function toPhrase(own: readonly PageWord[]): Phrase {
    return {
      words: own,
      text: own.map(({ text }) => text).join(" "),
      upright: unionOfEdges(own.map(({ upright }) => upright)),
      isWhole: starts.has(own[0]) && ends.has(own.at(-1)),
    };
  }

  function wrapped(start: readonly PageWord[], last: PageWord, linesLeft: number): PageWord[][] {
    const next = cells.find(({ upright }) => {
      const step = drop(last.upright, upright);
      const reach = { ...last.upright, left: last.upright.left - heightOf(upright) };
      return step > 0.6 && step < WIDEST_LINE_STEP && sharesColumn(reach, upright);
    });
    if (!next || linesLeft === 0) return [];
    return [
      ...beginnings(next.words).map((rest) => [...start, ...rest]),
      ...wrapped([...start, ...next.words], next, linesLeft - 1),
    ];
  }

  return [
    ...lines.flatMap((line) =>
      endings(line.cells.flatMap((cell) => cell.words)).flatMap(beginnings),
    ),
    ...cells.flatMap((cell) =>
      endings(cell.words)
        .filter((start) => start.length <= MOST_WORDS)
        .flatMap((start) => wrapped(start, cell, MOST_LINES - 1)),
    ),
  ].map(toPhrase);
}
