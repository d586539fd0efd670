import { LRUCache } from "lru-cache";
import type { Size } from "../core/box.ts";
import type { DocumentReference } from "../core/document.ts";
import { entryModule } from "../store/package-files.ts";
import {
  checkByteCount,
  checkPageCount,
  checkPixelCount,
  type DocumentFile,
  inspectFile,
  type PageSource,
  refusal,
} from "./document-file.ts";
import { measurePlainImage } from "./images/plain-image.ts";
import type * as pixels from "./page-pixels.ts";
import type * as pdf from "./pdf/open-pdf.ts";
import { type WorkOptions, workerTask } from "./workers/worker-pool.ts";

const REMEMBERED_DOCUMENTS = 64;

const measurePdf = workerTask<typeof pdf.measurePdf>(
  entryModule("documents/pdf/open-pdf"),
  "measurePdf",
  2,
);
const measureImageFile = workerTask<typeof pixels.measureImageFile>(
  entryModule("documents/page-pixels"),
  "measureImageFile",
  2,
);

export interface DocumentDescription {
  /** As displayed: points for a PDF, pixels for an image. */
  readonly pages: readonly Size[];
}

async function pagesOf(file: DocumentFile, options: WorkOptions): Promise<PageSource[]> {
  const isPdf = file.format === "pdf";
  const plain = await measurePlainImage(file);
  const pages = plain
    ? [{ size: plain }]
    : await (isPdf ? measurePdf : measureImageFile)(file, options);
  if (!isPdf) for (const { size } of pages) checkPixelCount(file.name, size);
  return pages.map((page, index) => ({ ...page, file, index, isPlain: plain !== undefined }));
}

async function findPages(document: DocumentReference, options: WorkOptions): Promise<PageSource[]> {
  checkPageCount(document.name, document.paths.length);
  const pages: PageSource[] = [];
  let byteCount = 0;
  for (const path of document.paths) {
    const file = inspectFile(document, path);
    byteCount += file.byteCount;
    checkByteCount(document.name, byteCount);
    pages.push(...(await pagesOf(file, options)));
    checkPageCount(document.name, pages.length);
  }
  return pages;
}

/** Spares each page of a long document from measuring all the others again. */
const recentPages = new LRUCache<string, readonly PageSource[]>({ max: REMEMBERED_DOCUMENTS });

async function listPages(
  document: DocumentReference,
  options: WorkOptions,
): Promise<readonly PageSource[]> {
  const key = [document.hash, document.name, ...document.paths].join("\n");
  const pages = recentPages.get(key) ?? (await findPages(document, options));
  recentPages.set(key, pages);
  return pages;
}

/** Refuses a document that is damaged, locked or over a limit. Plain images start no worker. */
export async function describeDocument(
  document: DocumentReference,
  options: WorkOptions = {},
): Promise<DocumentDescription> {
  return { pages: (await listPages(document, options)).map((page) => page.size) };
}

/**
 * Stands for the document in the key of whatever is made from its pictures. It is the bare hash
 * wherever those are as they always were, so that no answer that was paid for is lost.
 */
export async function pictureKey(
  document: DocumentReference,
  options: WorkOptions = {},
): Promise<string> {
  const isRedrawn = (await listPages(document, options)).some((page) => page.isRedrawn);
  return isRedrawn ? `${document.hash}-redrawn` : document.hash;
}

/** Pages count from 1. */
export async function locatePage(
  document: DocumentReference,
  pageNumber: number,
  options: WorkOptions,
): Promise<PageSource> {
  const pages = await listPages(document, options);
  const page = pages[pageNumber - 1];
  if (!page)
    throw refusal(document.name, `has no page ${pageNumber}: its last is ${pages.length}.`);
  return page;
}
