import type { Edges } from "../../../core/box.ts";
import { centreOf, heightOf, unionOfEdges } from "../../../documents/geometry.ts";
import type { Phrase } from "./find-names.ts";
import { type Cell, drop, markOf, sharesColumn } from "./printed-page.ts";

/** All in the height of the name's type. */
const LEVEL = 0.5;
const FURTHEST_LINE = 5;
const PANE_REACH = 8;

/** A leader, a colon or a footnote's mark. A lone sign may be a finding. */
const ORNAMENT = /^[.:_ ]*(?:\d\)|[¹²³]⁾)?$/;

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

/** The cells near a name and not to its left, with a negative offset for those above. */
function cellsAround(phrase: Phrase, name: Edges, cells: readonly Cell[]): AreaCell[] {
  const [first] = phrase.cells;
  const top = centreOf(first.upright).y;
  const bottom = centreOf((phrase.cells.at(-1) ?? first).upright).y;
  const offsetOf = ({ upright, line }: Cell): number => {
    const { y } = centreOf(upright);
    if (phrase.cells.some((cell) => cell.line === line)) return 0;
    return (y < top ? y - top : Math.max(0, y - bottom)) / heightOf(first.upright);
  };
  return [...restOf(phrase), ...cells]
    .filter((cell) => !phrase.cells.includes(cell) && cell.upright.right > name.left)
    .map((cell) => ({ cell, offset: offsetOf(cell) }))
    .filter(({ offset }) => Math.abs(offset) < FURTHEST_LINE);
}

/** Where the next table begins. A second language also has a column of names, but nothing before it. */
function paneEnd(
  first: Cell,
  name: Edges,
  level: readonly Cell[],
  openers: readonly Cell[],
): number {
  const content = level.filter(
    ({ upright, text }) => upright.left >= name.right && !ORNAMENT.test(text),
  );
  const ends = openers
    .filter(({ upright }) => Math.abs(drop(first.upright, upright)) < PANE_REACH)
    .filter(({ upright }) => content.some((cell) => cell.upright.right < upright.left))
    .map(({ upright }) => upright.left - heightOf(first.upright));
  return Math.min(...ends);
}

/** What lies between two names is the upper one's, unless it is all but level with the lower. */
function isTakenBy(rival: AreaCell, { cell, offset }: AreaCell): boolean {
  if (offset * rival.offset <= 0) return false;
  const [own, other] = [Math.abs(offset), Math.abs(rival.offset)];
  const reach = offset < 0 ? other / 2 : Math.max(other / 2, other - 1.5 * LEVEL);
  return cell.line === rival.cell.line || own >= reach;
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
  const near = cellsAround(phrase, name, cells);
  const level = near.flatMap(({ cell, offset }) => (Math.abs(offset) < 2 * LEVEL ? cell : []));
  const right = paneEnd(first, name, level, openers);
  const inPane = near.filter(({ cell }) => cell.upright.left < right);
  const rivals = inPane.filter(
    ({ cell, offset }) =>
      Math.abs(offset) > LEVEL &&
      sharesColumn(cell.upright, name) &&
      opensAnotherRow(cell, heightOf(first.upright)),
  );
  // Where nothing stands beside a name, the name or its caption goes on, and the value is there.
  const isAlone = level.every(({ upright, text }) => upright.left >= right || ORNAMENT.test(text));
  const below = rivals.find(({ offset }) => offset > 0 && offset < 2)?.cell;
  const sequel = isAlone && below && !openers.includes(below) ? below : undefined;
  return inPane
    .filter(
      (one) =>
        (one.cell.line === sequel?.line && one.cell !== sequel) ||
        !rivals.some((rival) => isTakenBy(rival, one)),
    )
    .map(({ cell, offset }) => ({ cell, offset: Math.abs(offset) }))
    .sort((one, other) => Math.round(one.offset) - Math.round(other.offset));
}
