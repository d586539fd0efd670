import type { Edges, Size } from "../core/box.ts";
import type { PageSource } from "../documents/document-file.ts";
import { longEdge, scaleSize } from "../documents/geometry.ts";
import { type Pixels, pagePixels } from "../documents/page-pixels.ts";
import type { PageWord } from "../documents/page-word.ts";
import { findRulingLines } from "../documents/ruling-lines.ts";
import { removeShadows, resize } from "./grey-image.ts";
import type { ModelFiles } from "./model-files.ts";
import { readWithHybrid } from "./read-with-hybrid.ts";
import { straighten } from "./straighten.ts";
import { readWithTesseract } from "./tesseract/read-with-tesseract.ts";
import type { PhraseReading } from "./unread-print.ts";

/** The longer side in pixels. Tesseract wants about 300 dpi; PP-OCR scales each line itself. */
const PAGE_EDGE = { tesseract: 3200, paddle: 2400, hybrid: 2400 } as const;
const RULE_CONTRAST = 30;

export type OcrEngine = keyof typeof PAGE_EDGE;

interface OcrRequest {
  readonly source: PageSource;
  readonly engine: OcrEngine;
  readonly models: ModelFiles;
  /** A Tesseract code, or undefined to detect it. */
  readonly language: string | undefined;
}

/** A small picture is decoded as it is, since `resize` enlarges more quickly than the decoder. */
async function greyPage(source: PageSource, size: Size): Promise<Pixels> {
  if (source.file.format === "pdf" || source.size.width >= size.width)
    return pagePixels(source, size, 1);
  return resize(await pagePixels(source, source.size, 1), size);
}

/** Runs in a worker. */
export async function recognisePage({
  source,
  engine,
  models,
  language,
}: OcrRequest): Promise<Omit<PhraseReading, "phrases"> & { words: PageWord[]; rules: Edges[] }> {
  const size = scaleSize(source.size, PAGE_EDGE[engine] / longEdge(source.size));
  const page = await removeShadows(await greyPage(source, size));
  const { phrases, ...about } = await (engine === "tesseract"
    ? readWithTesseract(page, models, language)
    : readWithHybrid(page, { models, language, withTesseract: engine === "hybrid" }));
  return { ...straighten(phrases, size, findRulingLines(page, RULE_CONTRAST)), ...about };
}
