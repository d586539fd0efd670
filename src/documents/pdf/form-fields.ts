import { allocateStructure, heapOf, type Pdfium } from "./pdfium.ts";

const AS_DISPLAYED = 0;
const FLATTENED = 1;
/** An annotation that is printed and never shown on a screen. */
const NO_VIEW = 32;

/**
 * Gives `use` the form environment, without which PDFium draws no field and makes no appearance for
 * one that has only a value. It is 0 for a page without annotations. This build runs no scripts.
 */
export function withFormFields<Result>(
  pdfium: Pdfium,
  document: number,
  page: number,
  use: (form: number) => Result,
): Result {
  if (pdfium.FPDFPage_GetAnnotCount(page) === 0) return use(0);
  const callbacks = pdfium.PDFiumExt_OpenFormFillInfo();
  const form = pdfium.PDFiumExt_InitFormFillEnvironment(document, callbacks);
  try {
    pdfium.FORM_OnAfterLoadPage(page, form);
    return use(form);
  } finally {
    pdfium.FORM_OnBeforeClosePage(page, form);
    pdfium.PDFiumExt_ExitFormFillEnvironment(form);
    pdfium.PDFiumExt_CloseFormFillInfo(callbacks);
  }
}

/** Flattening takes a page that inherits its boxes for US Letter, and would move it. */
function pinBoxes(pdfium: Pdfium, page: number): void {
  const box = allocateStructure(pdfium, [0, 0, 0, 0]);
  pdfium.FPDF_GetPageBoundingBox(page, box);
  const [left = 0, top = 0, right = 0, bottom = 0] = new Float32Array(
    heapOf(pdfium).buffer,
    box,
    4,
  );
  pdfium.pdfium.wasmExports.free(box);
  pdfium.FPDFPage_SetMediaBox(page, left, bottom, right, top);
  pdfium.FPDFPage_SetCropBox(page, left, bottom, right, top);
}

/**
 * Moves what fields, typed notes and stamps show into the page's content, in memory, since only that
 * has a text layer. If it gives true, the page must be loaded again.
 */
export function flattenAnnotations(pdfium: Pdfium, document: number, page: number): boolean {
  // Loading the fields makes the appearances that are missing.
  if (withFormFields(pdfium, document, page, (form) => form) === 0) return false;
  for (let index = pdfium.FPDFPage_GetAnnotCount(page) - 1; index >= 0; index--) {
    const annotation = pdfium.FPDFPage_GetAnnot(page, index);
    const isUnseen = (pdfium.FPDFAnnot_GetFlags(annotation) & NO_VIEW) !== 0;
    if (!pdfium.EPDFAnnot_HasAppearanceStream(annotation, 0)) {
      pdfium.EPDFAnnot_GenerateAppearance(annotation);
    }
    pdfium.FPDFPage_CloseAnnot(annotation);
    if (isUnseen) pdfium.FPDFPage_RemoveAnnot(page, index);
  }
  pinBoxes(pdfium, page);
  return pdfium.FPDFPage_Flatten(page, AS_DISPLAYED) === FLATTENED;
}
