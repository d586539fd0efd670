import type { Edges } from "../core/box.ts";
import type { PageSource } from "../documents/document-file.ts";
import { longEdge, scaleSize } from "../documents/geometry.ts";
import { type Pixels, pagePixels } from "../documents/page-pixels.ts";
import type { PageWord } from "../documents/page-word.ts";
import { findRulingLines } from "../documents/ruling-lines.ts";
import { removeShadows } from "./grey-image.ts";
import { detectLanguage } from "./languages.ts";
import type { ModelFiles } from "./model-files.ts";
import { readWithPaddle } from "./paddle/read-with-paddle.ts";
import { rereadNames } from "./reread-names.ts";
import { straighten } from "./straighten.ts";
import { type Phrase, textOf } from "./strip.ts";
import { readWithTesseract } from "./tesseract/read-with-tesseract.ts";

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

async function readPhrases(
  page: Pixels,
  request: OcrRequest,
): Promise<{ phrases: Phrase[]; language: string }> {
  const { engine, models } = request;
  if (engine === "tesseract") return readWithTesseract(page, models, request.language);
  const phrases = await readWithPaddle(page, models);
  const language = request.language ?? detectLanguage(phrases.map(textOf));
  if (engine === "paddle" || !(language in models)) return { phrases, language };
  return { phrases: await rereadNames(page, phrases, { models, language }), language };
}

/** Runs in a worker. */
export async function recognisePage(
  request: OcrRequest,
): Promise<{ words: PageWord[]; rules: Edges[]; language: string }> {
  const { source, engine } = request;
  const size = scaleSize(source.size, PAGE_EDGE[engine] / longEdge(source.size));
  const page = await removeShadows(await pagePixels(source, size, 1));
  const { phrases, language } = await readPhrases(page, request);
  return { ...straighten(phrases, size, findRulingLines(page, RULE_CONTRAST)), language };
}
