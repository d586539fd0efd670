import { readFile } from "node:fs/promises";
import type { Size } from "../core/box.ts";
import type { DocumentReference } from "../core/document.ts";
import { entryModule } from "../store/package-files.ts";
import { locatePage } from "./describe-document.ts";
import { type PageSource, unreadableFile } from "./document-file.ts";
import { DOCUMENT_FORMATS } from "./document-format.ts";
import type * as encoder from "./encode-page.ts";
import { longEdge, scaleSize } from "./geometry.ts";
import { type WorkOptions, workerTask } from "./workers/worker-pool.ts";

export type PageImage = encoder.PageImage;

const POINTS_PER_INCH = 72;
const DEFAULT_DPI = 150;
/** A PDF may declare a page the size of a house. */
const LONGEST_PDF_EDGE = 8000;
const LONGEST_JPEG_EDGE = 65_000;

const encodePage = workerTask<typeof encoder.encodePage>(
  entryModule("documents/encode-page"),
  "encodePage",
  1,
);

export interface RenderOptions extends WorkOptions {
  /** For PDF pages; 150 unless given. Images are never enlarged. */
  readonly dpi?: number | undefined;
  /** The most pixels on the longer side. */
  readonly maxEdge?: number | undefined;
  readonly maxBytes?: number | undefined;
}

function targetSize({ file, size }: PageSource, options: RenderOptions): Size {
  const isPdf = file.format === "pdf";
  const scale = isPdf ? (options.dpi ?? DEFAULT_DPI) / POINTS_PER_INCH : 1;
  const ceiling = isPdf ? LONGEST_PDF_EDGE : LONGEST_JPEG_EDGE;
  const maxEdge = Math.min(options.maxEdge ?? ceiling, ceiling);
  return scaleSize(size, Math.min(scale, maxEdge / longEdge(size)));
}

async function asItIs({ file, size }: PageSource): Promise<PageImage> {
  const bytes = await readFile(file.path).catch((error: unknown) => {
    throw unreadableFile(file.name, error);
  });
  return {
    bytes,
    mediaType: DOCUMENT_FORMATS[file.format].mediaType as PageImage["mediaType"],
    ...size,
  };
}

/** The page as displayed. An upright image within the limits comes back as the file's own bytes. */
export async function renderPage(
  document: DocumentReference,
  pageNumber: number,
  options: RenderOptions = {},
): Promise<PageImage> {
  const source = await locatePage(document, pageNumber, options);
  const size = targetSize(source, options);
  const { maxBytes = Number.POSITIVE_INFINITY } = options;
  const fits = longEdge(size) === longEdge(source.size) && source.file.byteCount <= maxBytes;
  return fits && source.isPlain ? asItIs(source) : encodePage({ source, size, maxBytes }, options);
}

/** The size that `renderPage` aims at, without drawing anything. */
export async function renderedSize(
  document: DocumentReference,
  pageNumber: number,
  options: RenderOptions = {},
): Promise<Size> {
  return targetSize(await locatePage(document, pageNumber, options), options);
}
