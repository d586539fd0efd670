import { groupBy } from "../../core/group-by.ts";
import type { Point } from "../geometry.ts";
import { allocateStructure, heapOf, type Pdfium } from "./pdfium.ts";
import type { Glyph } from "./read-glyphs.ts";

/*
 * A font says which character each of its shapes is, and some say wrongly, by fault or to stop
 * copying. So the shapes are held against what is true of those characters in any typeface. That
 * needs no dictionary and no OCR, and also finds a font whose digits alone are mixed up.
 */
const TALL = /[A-Zbdfghijklpqty]/;
const SHORT = /[acemnorsuvwxz]/;
const HOLED_DIGITS = /[0689]/;
const OPEN_DIGITS = /[12357]/;

/** Round letters overshoot by a few hundredths. */
const CLEARLY_TALLER = 1.15;
/** Of each kind. One can be an ornament. */
const FEWEST_ODD_LETTERS = 2;
const MOVE_TO = 2;

/** Capitals and small capitals make all letters equally high, but never a short one the taller. */
function hasInvertedHeights(letters: readonly Glyph[]): boolean {
  const [tall = [], short = []] = [TALL, SHORT].map((kind) =>
    letters.flatMap(({ text, inkHeight }) => (kind.test(text) && inkHeight ? inkHeight : [])),
  );
  const lowOfTall = tall.sort((a, b) => a - b)[FEWEST_ODD_LETTERS - 1] ?? Number.POSITIVE_INFINITY;
  const highOfShort = short.sort((a, b) => b - a)[FEWEST_ODD_LETTERS - 1] ?? 0;
  return highOfShort > lowOfTall * CLEARLY_TALLER;
}

function contoursOf(pdfium: Pdfium, { text, style }: Glyph): Point[][] {
  const path = pdfium.FPDFFont_GetGlyphPath(style.font, text.codePointAt(0) ?? 0, 1);
  const point = allocateStructure(pdfium, [0, 0]);
  const contours: Point[][] = [];
  for (let index = 0; index < pdfium.FPDFGlyphPath_CountGlyphSegments(path); index++) {
    const segment = pdfium.FPDFGlyphPath_GetGlyphPathSegment(path, index);
    if (pdfium.FPDFPathSegment_GetType(segment) === MOVE_TO) contours.push([]);
    pdfium.FPDFPathSegment_GetPoint(segment, point, point + 4);
    const [x = 0, y = 0] = new Float32Array(heapOf(pdfium).buffer, point, 2);
    contours.at(-1)?.push({ x, y });
  }
  pdfium.pdfium.wasmExports.free(point);
  return contours;
}

/** A hole is a contour that runs the other way round. Undefined if the font has no outlines. */
function hasHole(pdfium: Pdfium, glyph: Glyph): boolean | undefined {
  const turns = contoursOf(pdfium, glyph).map((points) =>
    points.reduce((area, { x, y }, index) => {
      const previous = points.at(index - 1) ?? { x, y };
      return area + previous.x * y - x * previous.y;
    }, 0),
  );
  if (turns.length === 0) return undefined;
  return turns.some((area) => area > 0) && turns.some((area) => area < 0);
}

/** Both ways round, since a stencil font has no holes at all, and an outlined one has only holes. */
function hasSwappedDigits(pdfium: Pdfium, characters: readonly Glyph[]): boolean {
  const some = (kind: RegExp, isHoled: boolean): boolean =>
    characters.some((glyph) => kind.test(glyph.text) && hasHole(pdfium, glyph) === isHoled);
  return some(OPEN_DIGITS, true) && some(HOLED_DIGITS, false);
}

/** Whether some font of the page draws other characters than it claims to. */
export function isScrambled(pdfium: Pdfium, glyphs: readonly Glyph[]): boolean {
  const judged = glyphs.filter(
    ({ inkHeight, style }) => inkHeight !== undefined && !style.isBarcode,
  );
  return [...groupBy(judged, ({ style }) => style.font).values()].some(
    (characters) => hasInvertedHeights(characters) || hasSwappedDigits(pdfium, characters),
  );
}
