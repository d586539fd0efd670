import type { Edges } from "../../core/box.ts";
import { sum } from "../../stats/summary.ts";
import type { PageSource } from "../document-file.ts";
import { rotate } from "../geometry.ts";
import type { PageWord } from "../page-word.ts";
import { countStrokes, differWithin, hasInk } from "../proof.ts";
import { findRulingLines, placeRules } from "../ruling-lines.ts";
import { drawProof, embeddedImageSizes, textObjectsOf } from "./draw-pdf-page.ts";
import { drawnGlyphs } from "./drawn-glyphs.ts";
import { glyphsToWords, mainDirection } from "./glyphs-to-words.ts";
import { type PdfPage, withFlatPdfPage } from "./open-pdf.ts";
import { isScrambled } from "./scrambled-text.ts";
import { seenGlyphs } from "./seen-glyphs.ts";

const LEAST_CONTRAST = 16;
const LEAST_TEXT_SHARE = 0.4;
/** Fewer pixels than this are logos, signatures and stamps. */
const PICTURE_PIXELS = 250_000;

export interface PdfText {
  readonly words: PageWord[];
  readonly rules?: Edges[];
  /** The words lie unseen over or under a scan, and are some other program's OCR. */
  readonly isOverlay: boolean;
  /** Most of the print is in pictures, as when a scan is pasted under a letterhead. */
  readonly isMostlyPicture: boolean;
  /** The text is not what is drawn, so there are no words. */
  readonly isScrambled?: boolean;
}

function readText(page: PdfPage): PdfText {
  const { size } = page.source;
  const glyphs = drawnGlyphs(page);
  const pictured = sum(embeddedImageSizes(page).map(({ width, height }) => width * height));
  const hasPicture = pictured >= PICTURE_PIXELS;
  const nothing = { words: [], isOverlay: false, isMostlyPicture: hasPicture };
  if (glyphs.length === 0) return nothing;
  const drawn = glyphs.filter((glyph) => !glyph.style.isInvisible);
  if (isScrambled(page.pdfium, drawn)) return { ...nothing, isScrambled: true };

  // Text can be white on white, clipped or painted over. Only the drawn page shows which is.
  const proof = drawProof(page);
  const textless = drawProof(page, textObjectsOf(page));
  const visible = seenGlyphs(page, { proof, textless }, drawn);
  const seen = glyphsToWords(visible, size).filter(({ box }) =>
    differWithin(proof, textless, box, LEAST_CONTRAST),
  );
  const isOverlay = hasPicture && visible.length < glyphs.length / 2;
  const words = isOverlay
    ? glyphsToWords(glyphs, size).filter(({ box }) => hasInk(proof, box, LEAST_CONTRAST))
    : seen;
  const textShare = (): number =>
    sum(words.map(({ box }) => countStrokes(proof, box))) / countStrokes(proof);
  const isMostlyPicture = hasPicture && !(textShare() >= LEAST_TEXT_SHARE);
  const [scale, direction] = [size.width / textless.width, mainDirection(glyphs)];
  const rules = placeRules(findRulingLines(textless, LEAST_CONTRAST), ({ x, y }) =>
    rotate({ x: x * scale, y: y * scale }, -direction),
  );
  return { words, rules, isOverlay, isMostlyPicture };
}

export function readPdfText(source: PageSource): Promise<PdfText> {
  return withFlatPdfPage(source, readText);
}
