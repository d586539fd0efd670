import type { Edges } from "../../../core/box.ts";
import { centreOf, heightOf, unionOfEdges } from "../../../documents/geometry.ts";
import { hasLetters, type Phrase } from "./find-names.ts";
import { type Cell, drop, markOf, sharesColumn } from "./printed-page.ts";

/** All in the height of the name's type. */
const LEVEL = 0.5;
const FURTHEST_LINE = 5;
const PANE_REACH = 8;

export interface AreaCell {
  readonly cell: Cell;
  /** How far above or below the name's lines it lies, in the height of their type. */
  readonly offset: number;
}

/**
 * The cells that open a table's rows: names that stand in a column with another. In a two-up
 * layout, those of the right table end the rows of the left one.
 */
export function findRowOpeners(names: readonly Cell[]): Cell[] {
  return names.filter(({ upright, text }) =>
    names.some(
      (other) =>
        other.text !== text &&
        other.text.length > 3 &&
        Math.abs(other.upright.left - upright.left) < heightOf(upright),
    ),
  );
}

/** A method in brackets or small type belongs to the name above it. */
function opensAnotherRow(cell: Cell, size: number): boolean {
  return (
    /^[^(\d]*\p{L}|^\d+[-, ]*\p{L}{2}[^/]*$/u.test(cell.text) && heightOf(cell.upright) > 0.6 * size
  );
}

/** What is left of the name's last cell, where a leader or a narrow gap joins the value to it. */
function restOf({ words, cells }: Phrase): Cell[] {
  const cell = cells.at(-1) ?? cells[0];
  const rest = cell.words.slice(cell.words.findLastIndex((word) => words.includes(word)) + 1);
  if (rest.length === 0) return [];
  const length = rest.map(({ text }) => text).join(" ").length;
  const { text, box, upright } = markOf(cell, cell.text.length - length, cell.text.length);
  return [{ text, box, upright, words: rest, line: cell.line }];
}

/**
 * The cells that belong to the row of a name, nearest lines first.
 *
 *     Sodium      140   mmol/L  ┆ Urea  5.1    another name above or below ends the row,
 *     Glucose     5.4   mmol/L  ┆ ALT    31    and so does the next table to the right
 *     (enzymatic)  97   mg/dL   ┆ AST    28
 */
export function findArea(
  phrase: Phrase,
  cells: readonly Cell[],
  openers: readonly Cell[],
): AreaCell[] {
  const [first] = phrase.cells;
  const name = unionOfEdges(phrase.words.map(({ upright }) => upright));
  const size = heightOf(first.upright);
  const [top, bottom] = [first, phrase.cells.at(-1) ?? first].map(
    ({ upright }) => centreOf(upright).y,
  ) as [number, number];
  const offsetOf = (edges: Edges): number => {
    const { y } = centreOf(edges);
    return (y < top ? y - top : Math.max(0, y - bottom)) / size;
  };
  const near = cells
    .filter((cell) => !phrase.cells.includes(cell) && cell.upright.right > name.left)
    .map((cell) => ({ cell, offset: cell.line === first.line ? 0 : offsetOf(cell.upright) }))
    .filter(({ offset }) => Math.abs(offset) < FURTHEST_LINE);
  const rest = restOf(phrase).map((cell) => ({ cell, offset: 0 }));
  const level = [...rest, ...near].filter(({ offset }) => Math.abs(offset) < 2 * LEVEL);

  // A name in a second language also stands in a column, but with nothing before it.
  const follows = ({ upright }: Cell): boolean =>
    level.some(
      ({ cell }) =>
        cell.upright.left >= name.right &&
        cell.upright.right < upright.left &&
        !/^\W*\d?\)?$/.test(cell.text.replace(/^\d$/, "digit")),
    );
  const right = Math.min(
    ...openers
      .filter((opener) => Math.abs(drop(first.upright, opener.upright)) < PANE_REACH)
      .filter(follows)
      .map(({ upright }) => upright.left - size),
  );
  const inPane = near.filter(({ cell }) => cell.upright.left < right);

  const rivals = inPane.filter(
    ({ cell, offset }) =>
      Math.abs(offset) > LEVEL && sharesColumn(cell.upright, name) && opensAnotherRow(cell, size),
  );
  const isOwn = ({ cell, offset }: AreaCell): boolean =>
    rivals.every((rival) => {
      const [own, other] = [Math.abs(offset), Math.abs(rival.offset)];
      if (offset * rival.offset <= 0) return true;
      if (cell.line === rival.cell.line) return false;
      // What lies between two names is the upper one's, unless it is nearer the lower.
      return offset < 0 ? own < other / 2 : own < Math.max(other / 2, other - 1.5 * LEVEL);
    });
  // Where nothing stands beside a name, the name or its caption goes on, and the value is there.
  const isAlone = !level.some(
    ({ cell }) => cell.upright.left < right && (/\d/.test(cell.text) || hasLetters(cell)),
  );
  const below = isAlone ? rivals.find(({ offset }) => offset > 0 && offset < 2) : undefined;
  const own = inPane.filter(
    (one) =>
      isOwn(one) ||
      (one.cell.line === below?.cell.line && one !== below && !openers.includes(below.cell)),
  );
  return [...rest, ...own]
    .map(({ cell, offset }) => ({ cell, offset: Math.abs(offset) }))
    .sort((one, other) => Math.round(one.offset) - Math.round(other.offset));
}
