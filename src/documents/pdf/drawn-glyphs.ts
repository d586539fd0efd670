import { groupBy } from "../../core/group-by.ts";
import { textObjectsOf } from "./draw-pdf-page.ts";
import type { PdfPage } from "./open-pdf.ts";
import { type Glyph, readGlyphs } from "./read-glyphs.ts";

const NO_SUCH_PARAMETER = 0;
const UNMAPPED = /[\p{Co}\ufffd]/u;

/** In memory, until the page is closed. Gives whether there were any. */
function removeActualTexts(page: PdfPage): boolean {
  const { pdfium } = page;
  let hadAny = false;
  for (const object of textObjectsOf(page)) {
    for (let index = pdfium.FPDFPageObj_CountMarks(object) - 1; index >= 0; index--) {
      const mark = pdfium.FPDFPageObj_GetMark(object, index);
      const type = pdfium.FPDFPageObjMark_GetParamValueType(mark, "ActualText");
      if (type === NO_SUCH_PARAMETER) continue;
      pdfium.FPDFPageObj_RemoveMark(object, mark);
      hadAny = true;
    }
  }
  return hadAny;
}

/**
 * A file can declare an `ActualText` for a stretch of print. PDFium gives that in place of what is
 * drawn, at made-up positions. It is believed only for a shape that the font has no character for,
 * and for a single shape that two characters share, such as a Latin and a Cyrillic letter.
 */
export function drawnGlyphs(page: PdfPage): Glyph[] {
  const declared = readGlyphs(page);
  if (!removeActualTexts(page)) return declared;
  const byObject = (glyphs: Glyph[]): Map<number, Glyph[]> =>
    groupBy(glyphs, ({ style }) => style.object);
  const [told, drawn] = [byObject(declared), byObject(readGlyphs(page))];
  return [...new Set([...drawn.keys(), ...told.keys()])].flatMap((object) => {
    const own = drawn.get(object) ?? [];
    const said = told.get(object) ?? own;
    const isUnmapped = own.length === 0 || own.some(({ text }) => UNMAPPED.test(text));
    return isUnmapped || (own.length === 1 && said.length === 1) ? said : own;
  });
}
