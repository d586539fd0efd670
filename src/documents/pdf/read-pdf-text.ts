import { type Box, boxToEdges, type Size } from "../../core/box.ts";
import { sum } from "../../stats/summary.ts";
import type { PageSource } from "../document-file.ts";
import { longEdge, scaleSize } from "../geometry.ts";
import type { PageWord } from "../page-word.ts";
import { drawPdfPage, embeddedImageSizes } from "./draw-pdf-page.ts";
import { glyphsToWords } from "./glyphs-to-words.ts";
import { type PdfPage, withPdfPage } from "./open-pdf.ts";
import { readGlyphs } from "./read-glyphs.ts";

const PROOF_EDGE = 1000;
const LEAST_CONTRAST = 16;
const STROKE_CONTRAST = 50;
const LEAST_TEXT_SHARE = 0.4;
const WHOLE_PAGE: Box = { x: 0, y: 0, width: 1, height: 1 };
/** Fewer pixels than this are logos, signatures and stamps. */
const PICTURE_PIXELS = 250_000;

export interface PdfText {
  readonly words: PageWord[];
  /** The words lie unseen over a scan, and are some other program's OCR. */
  readonly isOverlay: boolean;
  /** Most of the print is in pictures, as when a scan is pasted under a letterhead. */
  readonly isMostlyPicture: boolean;
}

function hasInk(pixels: Uint8Array, size: Size, word: PageWord): boolean {
  const { left, top, right, bottom } = boxToEdges(word.box, size);
  let [darkest, lightest] = [255, 0];
  for (let y = Math.floor(top); y < Math.min(bottom, size.height); y++) {
    for (let x = Math.floor(left); x < Math.min(right, size.width); x++) {
      const green = pixels[(y * size.width + x) * 4 + 1] ?? 0;
      darkest = Math.min(darkest, green);
      lightest = Math.max(lightest, green);
    }
    if (lightest - darkest >= LEAST_CONTRAST) return true;
  }
  return false;
}

/** Counts the places where light meets dark along each line of pixels, of which print has many. */
function countStrokes(pixels: Uint8Array, size: Size, box: Box): number {
  const { left, top, right, bottom } = boxToEdges(box, size);
  let strokes = 0;
  for (let y = Math.ceil(top); y < bottom; y++) {
    for (let at = y * size.width + Math.ceil(left); at < y * size.width + right - 1; at++) {
      if ((pixels[at * 4 + 1] ?? 0) - (pixels[at * 4 + 5] ?? 0) > STROKE_CONTRAST) strokes++;
    }
  }
  return strokes;
}

function readText(page: PdfPage): PdfText {
  const glyphs = readGlyphs(page);
  const drawn = glyphs.filter((glyph) => !glyph.style.isInvisible);
  const pictured = sum(embeddedImageSizes(page).map(({ width, height }) => width * height));
  const hasPicture = pictured >= PICTURE_PIXELS;
  const isOverlay = hasPicture && drawn.length < glyphs.length / 2;
  const all = glyphsToWords(isOverlay ? glyphs : drawn, page.source.size);
  if (all.length === 0) return { words: [], isOverlay, isMostlyPicture: hasPicture };
  // Text can be white on white, clipped or painted over. Only the drawn page shows which is.
  const size = scaleSize(page.source.size, PROOF_EDGE / longEdge(page.source.size));
  const pixels = drawPdfPage(page, size);
  const words = all.filter((word) => hasInk(pixels, size, word));
  const textShare = (): number =>
    sum(words.map(({ box }) => countStrokes(pixels, size, box))) /
    countStrokes(pixels, size, WHOLE_PAGE);
  return { words, isOverlay, isMostlyPicture: hasPicture && textShare() < LEAST_TEXT_SHARE };
}

export function readPdfText(source: PageSource): Promise<PdfText> {
  return withPdfPage(source, readText);
}
