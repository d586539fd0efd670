import type { Edges } from "../../core/box.ts";
import { edgesAround, type Point, rotate } from "../geometry.ts";
import type { PdfPage } from "./open-pdf.ts";
import { allocateStructure, heapOf } from "./pdfium.ts";

export const INVISIBLE_RENDER_MODE = 3;
const FONT_NAME_BYTES = 128;
const BARCODE_FONT = /barcode|code.?(39|128)|3.?of.?9|2.?of.?5|ean.?13|idautomation|c(39|128)/i;
/** PDFium maps to whole device pixels, so it is given a very fine device. */
const DEVICE_PIXELS_PER_POINT = 64;

/** In font sizes. PDFium gives even a space a box, a hair high. */
const THINNEST_INK = 0.03;

/** The facts that all glyphs of one text object share. */
export interface GlyphStyle {
  /** PDFium's handles, which last as long as the page is open. */
  readonly object: number;
  readonly font: number;
  /** The direction of writing on the displayed page, clockwise, in radians. */
  readonly angle: number;
  /** The font size as displayed, in points. */
  readonly size: number;
  readonly isInvisible: boolean;
  readonly isBarcode: boolean;
}

/** Positions are points on the displayed page. */
export interface Glyph {
  readonly text: string;
  readonly origin: Point;
  /** Two opposite corners of the glyph's cell. */
  readonly corners: readonly [Point, Point];
  readonly cell: Edges;
  /** In font sizes. Only the first use of a Latin letter or a digit in each font has it. */
  readonly inkHeight: number | undefined;
  readonly style: GlyphStyle;
}

type ToDisplay = (x: number, y: number) => Point;

function displayMapping({ pdfium, handle, source }: PdfPage, scratch: number): ToDisplay {
  const width = Math.round(source.size.width * DEVICE_PIXELS_PER_POINT);
  const height = Math.round(source.size.height * DEVICE_PIXELS_PER_POINT);
  const probe = (x: number, y: number): Point => {
    pdfium.FPDF_PageToDevice(handle, 0, 0, width, height, 0, x, y, scratch, scratch + 4);
    const [across = 0, down = 0] = new Int32Array(heapOf(pdfium).buffer, scratch, 2);
    return { x: across / DEVICE_PIXELS_PER_POINT, y: down / DEVICE_PIXELS_PER_POINT };
  };
  const step = 1000;
  const [origin, alongX, alongY] = [probe(0, 0), probe(step, 0), probe(0, step)];
  return (x, y) => ({
    x: origin.x + ((alongX.x - origin.x) * x + (alongY.x - origin.x) * y) / step,
    y: origin.y + ((alongX.y - origin.y) * x + (alongY.y - origin.y) * y) / step,
  });
}

function characterOf(code: number, hasInk: () => boolean): string {
  // PDFium marks a hyphen at the end of a line with a control character.
  if (code === 2 || code === 0xfffe || code === 0xad) return "-";
  if (code >= 0x20 && code <= 0x10ffff) return String.fromCodePoint(code);
  // A shape that its font has no character for. As a space, it would cut 141 down to 1.
  return hasInk() ? "\ufffd" : " ";
}

/** Every character that the file itself draws, in the file's order. */
export function readGlyphs(page: PdfPage): Glyph[] {
  const { pdfium } = page;
  const text = pdfium.FPDFText_LoadPage(page.handle);
  const scratch = allocateStructure(pdfium, Array(FONT_NAME_BYTES / 4).fill(0));
  const floats = (count: number): Float32Array =>
    new Float32Array(heapOf(pdfium).buffer, scratch, count);
  const toDisplay = displayMapping(page, scratch);

  const readStyle = (index: number, object: number): GlyphStyle => {
    pdfium.FPDFText_GetMatrix(text, index, scratch);
    const [a = 1, b = 0, c = 0, d = 1] = floats(4);
    const fontSize = pdfium.FPDFText_GetFontSize(text, index);
    const [from, to] = [toDisplay(0, 0), toDisplay(a * fontSize, b * fontSize)];
    const nameBytes = pdfium.FPDFText_GetFontInfo(text, index, scratch, FONT_NAME_BYTES, 0);
    const fontName =
      nameBytes > 0 && nameBytes <= FONT_NAME_BYTES ? pdfium.pdfium.UTF8ToString(scratch) : "";
    return {
      object,
      font: pdfium.FPDFTextObj_GetFont(object),
      angle: Math.atan2(to.y - from.y, to.x - from.x),
      size: Math.abs((fontSize * (a * d - b * c)) / (Math.hypot(a, b) || 1)),
      isInvisible: pdfium.FPDFTextObj_GetTextRenderMode(object) === INVISIBLE_RENDER_MODE,
      isBarcode: BARCODE_FONT.test(fontName),
    };
  };

  const inkOf = (index: number): readonly [Point, Point] => {
    pdfium.FPDFText_GetCharBox(text, index, scratch, scratch + 8, scratch + 16, scratch + 24);
    const [left = 0, right = 0, bottom = 0, top = 0] = new Float64Array(
      heapOf(pdfium).buffer,
      scratch,
      4,
    );
    return [toDisplay(left, top), toDisplay(right, bottom)];
  };
  const hasInk = (index: number, { size }: GlyphStyle): boolean => {
    const [from, to] = inkOf(index);
    return Math.min(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) > THINNEST_INK * size;
  };

  const measured = new Set<string>();
  const measureOnce = (index: number, character: string, style: GlyphStyle): number | undefined => {
    const key = `${style.font} ${character}`;
    if (style.isInvisible || measured.has(key) || !/[a-z\d]/i.test(character)) return undefined;
    // The box of a slanted letter says nothing of its height.
    if (Math.abs(Math.sin(2 * style.angle)) > 0.05) return undefined;
    measured.add(key);
    const [from, to] = inkOf(index);
    return Math.abs(rotate({ x: to.x - from.x, y: to.y - from.y }, -style.angle).y) / style.size;
  };

  try {
    const styles = new Map<number, GlyphStyle>();
    const glyphs: Glyph[] = [];
    for (let index = 0, count = pdfium.FPDFText_CountChars(text); index < count; index++) {
      if (pdfium.FPDFText_IsGenerated(text, index) === 1) continue;
      const object = pdfium.FPDFText_GetTextObject(text, index);
      const style = styles.get(object) ?? readStyle(index, object);
      styles.set(object, style);
      pdfium.FPDFText_GetCharOrigin(text, index, scratch, scratch + 8);
      const [x = 0, y = 0] = new Float64Array(heapOf(pdfium).buffer, scratch, 2);
      pdfium.FPDFText_GetLooseCharBox(text, index, scratch);
      const [left = 0, top = 0, right = 0, bottom = 0] = floats(4);
      const corners = [toDisplay(left, top), toDisplay(right, bottom)] as const;
      const character = characterOf(pdfium.FPDFText_GetUnicode(text, index), () =>
        hasInk(index, style),
      );
      glyphs.push({
        text: character,
        inkHeight: measureOnce(index, character, style),
        origin: toDisplay(x, y),
        corners,
        cell: edgesAround(corners),
        style,
      });
    }
    return glyphs;
  } finally {
    pdfium.pdfium.wasmExports.free(scratch);
    pdfium.FPDFText_ClosePage(text);
  }
}
