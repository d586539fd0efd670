import { closeSync, openSync, readSync } from "node:fs";
import {
  checkPageCount,
  type DocumentFile,
  damagedFile,
  type MeasuredPage,
  type PageSource,
  refusal,
} from "../document-file.ts";
import { flattenAnnotations } from "./form-fields.ts";
import { allocateStructure, heapOf, loadPdfium, type Pdfium } from "./pdfium.ts";

const PASSWORD_NEEDED = 4;
const UNKNOWN_SECURITY = 5;
const NO_FORM = 0;

export interface PdfPage {
  readonly pdfium: Pdfium;
  readonly document: number;
  readonly handle: number;
  readonly source: PageSource;
}

let readBlockCallback: number | undefined;

/** PDFium reads the parts it needs from disk, so memory does not follow the file's size. */
function fileAccess(pdfium: Pdfium, file: DocumentFile, descriptor: number): number {
  readBlockCallback ??= pdfium.pdfium.addFunction(
    (from: number, position: number, buffer: number, length: number): number =>
      Number(readSync(from, heapOf(pdfium), buffer, length, position) === length),
    "iiiii",
  );
  return allocateStructure(pdfium, [file.byteCount, readBlockCallback ?? 0, descriptor]);
}

async function withPdf<Result>(
  file: DocumentFile,
  use: (pdfium: Pdfium, document: number) => Result,
): Promise<Result> {
  const pdfium = await loadPdfium();
  const descriptor = openSync(file.path, "r");
  const access = fileAccess(pdfium, file, descriptor);
  const document = pdfium.FPDF_LoadCustomDocument(access, "");
  try {
    if (document) return use(pdfium, document);
    if (![PASSWORD_NEEDED, UNKNOWN_SECURITY].includes(pdfium.FPDF_GetLastError())) {
      throw damagedFile(file);
    }
    throw refusal(file.name, "is protected by a password. Save a copy without one.");
  } finally {
    if (document) pdfium.FPDF_CloseDocument(document);
    pdfium.pdfium.wasmExports.free(access);
    closeSync(descriptor);
  }
}

function withLoadedPage<Result>(
  opened: Omit<PdfPage, "handle">,
  use: (page: PdfPage) => Result,
): Result {
  const { pdfium, document, source } = opened;
  const handle = pdfium.FPDF_LoadPage(document, source.index);
  if (!handle) throw damagedFile(source.file);
  try {
    return use({ ...opened, handle });
  } finally {
    pdfium.FPDF_ClosePage(handle);
  }
}

export function withPdfPage<Result>(
  source: PageSource,
  use: (page: PdfPage) => Result,
): Promise<Result> {
  return withPdf(source.file, (pdfium, document) =>
    withLoadedPage({ pdfium, document, source }, use),
  );
}

/** The page with all that it shows as its own content, filled fields and typed notes too. */
export function withFlatPdfPage<Result>(
  source: PageSource,
  use: (page: PdfPage) => Result,
): Promise<Result> {
  return withPdfPage(source, (page) =>
    flattenAnnotations(page.pdfium, page.document, page.handle)
      ? withLoadedPage(page, use)
      : use(page),
  );
}

/** In points, after rotation and crop box. */
export function measurePdf(file: DocumentFile): Promise<MeasuredPage[]> {
  return withPdf(file, (pdfium, document) => {
    const pageCount = pdfium.FPDF_GetPageCount(document);
    if (pageCount === 0) throw refusal(file.name, "has no pages. Export it again.");
    checkPageCount(file.name, pageCount);
    const isRedrawn = pdfium.FPDF_GetFormType(document) !== NO_FORM;
    const size = allocateStructure(pdfium, [0, 0]);
    try {
      return Array.from({ length: pageCount }, (_, index) => {
        if (!pdfium.FPDF_GetPageSizeByIndexF(document, index, size)) throw damagedFile(file);
        const [width = 0, height = 0] = new Float32Array(heapOf(pdfium).buffer, size, 2);
        return { size: { width, height }, isRedrawn };
      });
    } finally {
      pdfium.pdfium.wasmExports.free(size);
    }
  });
}
