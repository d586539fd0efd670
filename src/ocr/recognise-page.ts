import type { Edges } from "../core/box.ts";
import type { PageSource } from "../documents/document-file.ts";
import { longEdge, scaleSize } from "../documents/geometry.ts";
import { pagePixels } from "../documents/page-pixels.ts";
import type { PageWord } from "../documents/page-word.ts";
import { findRulingLines } from "../documents/ruling-lines.ts";
import { removeShadows } from "./grey-image.ts";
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

/** Runs in a worker. */
export async function recognisePage({
  source,
  engine,
  models,
  language,
}: OcrRequest): Promise<Omit<PhraseReading, "phrases"> & { words: PageWord[]; rules: Edges[] }> {
  const size = scaleSize(source.size, PAGE_EDGE[engine] / longEdge(source.size));
  const page = await removeShadows(await pagePixels(source, size, 1));
  const { phrases, ...about } = await (engine === "tesseract"
    ? readWithTesseract(page, models, language)
    : readWithHybrid(page, { models, language, withTesseract: engine === "hybrid" }));
  return { ...straighten(phrases, size, findRulingLines(page, RULE_CONTRAST)), ...about };
}
