import { boxFromEdges, type Edges } from "../../core/box.ts";
import { groupBy } from "../../core/group-by.ts";
import { centreOf, heightOf, widthOf } from "../geometry.ts";
import { differWithin, type Proof } from "../proof.ts";
import { drawProof } from "./draw-pdf-page.ts";
import type { PdfPage } from "./open-pdf.ts";
import type { Glyph } from "./read-glyphs.ts";

/** In font sizes. The narrowest letters follow each other at twice this. */
const MOST_DOUBLE_STRIKE_OFFSET = 0.09;
/** In points. Glyphs are only compared with those that touch the same square of this size. */
const GRID = 12;
/** About one of the proof's, in points. */
const PIXEL = 1;
/** A file that piles up text must not take a time that grows with the square of the pile. */
const MOST_IN_A_SQUARE = 32;
/** Each layer costs one more drawing of the page. Text that lies deeper is taken to be seen. */
const MOST_LAYERS = 8;
/** Low, since a faint decimal point that was dropped would change a value. */
const LEAST_CHANGE = 3;

const SURELY_IN_CORE = /[\p{Lu}\p{Ll}\d.,]/u;

type Pair = readonly [Glyph, Glyph];

function liesOn({ cell }: Glyph, { cell: { left, top, right, bottom } }: Glyph): boolean {
  const { x, y } = centreOf(cell);
  return x > left && x < right && y > top && y < bottom;
}

function touches(first: Edges, second: Edges, reach = 0): boolean {
  return (
    Math.max(first.left, second.left) < Math.min(first.right, second.right) + reach &&
    Math.max(first.top, second.top) < Math.min(first.bottom, second.bottom) + reach
  );
}

/** Glyphs whose cells touch, with the one that the file has first in front. */
function touchingPairs(glyphs: readonly Glyph[]): Pair[] {
  const squares = new Map<number, Glyph[]>();
  const square = (at: number): number => Math.floor(at / GRID);
  return glyphs.flatMap((glyph) => {
    const { cell } = glyph;
    // Watermarks and ornaments lie over everything, and hide nothing.
    if (glyph.text === " " || !(Math.max(widthOf(cell), heightOf(cell)) < 5 * GRID)) return [];
    const near = new Set<Glyph>();
    for (let x = square(cell.left - PIXEL); x <= square(cell.right + PIXEL); x++) {
      for (let y = square(cell.top - PIXEL); y <= square(cell.bottom + PIXEL); y++) {
        const key = x * 2 ** 16 + y;
        const earlier = squares.get(key) ?? [];
        for (const other of earlier) if (touches(cell, other.cell, PIXEL)) near.add(other);
        if (earlier.push(glyph) > MOST_IN_A_SQUARE) earlier.shift();
        squares.set(key, earlier);
      }
    }
    return Array.from(near, (other): Pair => [other, glyph]);
  });
}

/** As for bold or a shadow. The two letters of a ligature share an origin too, in one object. */
function isDoubleStrike([first, second]: Pair): boolean {
  const [x, y] = [first.origin.x - second.origin.x, first.origin.y - second.origin.y];
  const isLigature = first.style === second.style && x === 0 && y === 0;
  const offset = Math.max(Math.abs(x), Math.abs(y)) / first.style.size;
  return first.text === second.text && !isLigature && offset < MOST_DOUBLE_STRIKE_OFFSET;
}

/** Sorts text objects into layers within which none touches another. */
function layersOf(pairs: readonly Pair[]): Map<number, number> {
  const objects = pairs.map(
    ([first, second]) => [first.style.object, second.style.object] as const,
  );
  const neighbours = groupBy(
    objects.flatMap(([first, second]) => [[first, second] as const, [second, first] as const]),
    ([object]) => object,
  );
  const layers = new Map<number, number>();
  for (const [object, others] of neighbours) {
    const taken = new Set(others.map(([, other]) => layers.get(other)));
    let layer = 0;
    while (taken.has(layer)) layer++;
    layers.set(object, layer);
  }
  return layers;
}

/** A glyph is seen if the page changes without it, which is not so of a value painted over. */
function unseenGlyphs(
  page: PdfPage,
  proof: Proof,
  glyphs: readonly Glyph[],
  pairs: readonly Pair[],
): Glyph[] {
  const apart = pairs.filter(([first, second]) => first.style !== second.style);
  const rivals = apart.filter(
    ([first, second]) =>
      (liesOn(first, second) || liesOn(second, first)) && !isDoubleStrike([first, second]),
  );
  const overprinted = new Set(rivals.flat().map(({ style }) => style));
  // What is left of a longer old value lies beside the new one, and would be joined to it.
  const around = apart.filter((pair) => pair.some(({ style }) => overprinted.has(style)));
  const doubted = new Set(around.flat().map(({ style }) => style));
  const layers = layersOf(apart.filter((pair) => pair.every(({ style }) => doubted.has(style))));
  const byLayer = groupBy(
    glyphs.filter(({ text, style }) => text !== " " && doubted.has(style)),
    ({ style }) => layers.get(style.object) ?? 0,
  );
  return [...byLayer].flatMap(([layer, inLayer]) => {
    if (layer >= MOST_LAYERS) return [];
    const without = drawProof(page, new Set(inLayer.map(({ style }) => style.object)));
    return inLayer.filter(
      ({ cell }) =>
        !differWithin(proof, without, boxFromEdges(cell, page.source.size), LEAST_CHANGE),
    );
  });
}

/** The middle of its cell, which the ink of its neighbours does not reach. */
function coreOf({ cell }: Glyph): Edges {
  const [x, y] = [widthOf(cell) / 4, heightOf(cell) / 8];
  return { left: cell.left + x, top: cell.top + y, right: cell.right - x, bottom: cell.bottom - y };
}

/** Keeps the characters that a person sees, and keeps each once. */
export function seenGlyphs(
  page: PdfPage,
  { proof, textless }: { readonly proof: Proof; readonly textless: Proof },
  glyphs: readonly Glyph[],
): Glyph[] {
  const pairs = touchingPairs(glyphs);
  const unseen = new Set(unseenGlyphs(page, proof, glyphs, pairs));
  const replaced = new Set(
    pairs
      .flatMap(([first, second]): Pair[] => [
        [first, second],
        [second, first],
      ])
      .filter(([old, other]) => !unseen.has(other) && touches(coreOf(old), other.cell))
      .map(([old]) => old),
  );
  function isBlank(glyph: Glyph): boolean {
    // At its full height, since a decimal point can lie on the cell's very edge.
    const { left, right } = coreOf(glyph);
    const box = boxFromEdges({ ...glyph.cell, left, right }, page.source.size);
    return !differWithin(proof, textless, box, LEAST_CHANGE);
  }
  // An unseen glyph stays if ink that no other glyph accounts for is in its place: of two like
  // characters there, PDFium lists only the first, which may be the covered one.
  const dropped = new Set([...unseen].filter((glyph) => replaced.has(glyph) || isBlank(glyph)));
  // Part of a word can be painted over or clipped with nothing in its place.
  for (const glyph of glyphs)
    if (SURELY_IN_CORE.test(glyph.text) && isBlank(glyph)) dropped.add(glyph);
  for (const [first, second] of pairs.filter(isDoubleStrike)) {
    if (!dropped.has(second)) dropped.add(first);
  }
  return glyphs.filter((glyph) => !dropped.has(glyph));
}
