import type { Size } from "../../core/box.ts";
import { checkPixelCount } from "../document-file.ts";
import { type Proof, proofSize } from "../proof.ts";
import { withFormFields } from "./form-fields.ts";
import type { PdfPage } from "./open-pdf.ts";
import { allocateStructure, heapOf, type Pdfium } from "./pdfium.ts";
import { INVISIBLE_RENDER_MODE } from "./read-glyphs.ts";

const WITH_ANNOTATIONS = 0x01;
const RGBA_ORDER = 0x10;
const WHITE = 0xffffffff;
const TEXT_OBJECT = 1;
const IMAGE_OBJECT = 3;
const FORM_OBJECT = 5;

function* objectsIn(pdfium: Pdfium, object: number, wanted: number): Generator<number> {
  const type = pdfium.FPDFPageObj_GetType(object);
  if (type === wanted) yield object;
  if (type !== FORM_OBJECT) return;
  for (let index = 0; index < pdfium.FPDFFormObj_CountObjects(object); index++) {
    yield* objectsIn(pdfium, pdfium.FPDFFormObj_GetObject(object, index), wanted);
  }
}

function* objectsOf({ pdfium, handle }: PdfPage, type: number): Generator<number> {
  for (let index = 0; index < pdfium.FPDFPage_CountObjects(handle); index++) {
    yield* objectsIn(pdfium, pdfium.FPDFPage_GetObject(handle, index), type);
  }
}

export function textObjectsOf(page: PdfPage): Iterable<number> {
  return objectsOf(page, TEXT_OBJECT);
}

/** The pixel sizes of the images on the page, read without decoding them. */
export function embeddedImageSizes(page: PdfPage): Size[] {
  const { pdfium } = page;
  const sizes: Size[] = [];
  const size = allocateStructure(pdfium, [0, 0]);
  for (const image of objectsOf(page, IMAGE_OBJECT)) {
    if (!pdfium.FPDFImageObj_GetImagePixelSize(image, size, size + 4)) continue;
    const [width = 0, height = 0] = new Uint32Array(heapOf(pdfium).buffer, size, 2);
    sizes.push({ width, height });
  }
  pdfium.pdfium.wasmExports.free(size);
  return sizes;
}

/** The page as displayed, as RGBA pixels. */
export function drawPdfPage(page: PdfPage, { width, height }: Size): Uint8Array {
  const { pdfium, document, handle, source } = page;
  for (const size of embeddedImageSizes(page)) checkPixelCount(source.file.name, size);
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 1);
  if (!bitmap) throw new Error(`No memory to draw a page of ${width} × ${height} pixels.`);
  try {
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    const drawing = [
      bitmap,
      handle,
      0,
      0,
      width,
      height,
      0,
      WITH_ANNOTATIONS | RGBA_ORDER,
    ] as const;
    withFormFields(pdfium, document, handle, (form) => {
      pdfium.FPDF_RenderPageBitmap(...drawing);
      if (form) pdfium.FPDF_FFLDraw(form, ...drawing);
    });
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
    return heapOf(pdfium).slice(start, start + width * height * 4);
  } finally {
    pdfium.FPDFBitmap_Destroy(bitmap);
  }
}

/** The page as it would look without these text objects. */
export function drawProof(page: PdfPage, without: Iterable<number> = []): Proof {
  const { pdfium } = page;
  const modes = Array.from(without, (object) => ({
    object,
    mode: pdfium.FPDFTextObj_GetTextRenderMode(object),
  }));
  for (const { object } of modes) {
    pdfium.FPDFTextObj_SetTextRenderMode(object, INVISIBLE_RENDER_MODE);
  }
  const size = proofSize(page.source.size);
  const data = drawPdfPage(page, size);
  for (const { object, mode } of modes) pdfium.FPDFTextObj_SetTextRenderMode(object, mode);
  return { ...size, data, channels: 4 };
}
