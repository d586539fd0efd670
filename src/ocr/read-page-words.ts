import type { Edges } from "../core/box.ts";
import type { DocumentReference } from "../core/document.ts";
import { locatePage } from "../documents/describe-document.ts";
import type { PageWord } from "../documents/page-word.ts";
import { inspectTextLayer, type TextLayer } from "../documents/text-layer.ts";
import { type WorkOptions, workerTask } from "../documents/workers/worker-pool.ts";
import { entryModule } from "../store/package-files.ts";
import { chosenLanguage, findModels, versionsOf } from "./model-files.ts";
import type * as ocr from "./recognise-page.ts";
import type { Illegibility } from "./unread-print.ts";

/** Raise it when any engine's words change. A stage that caches them has it in its key, and `ocrDataVersion`. */
export const WORD_READER_VERSION = "8";

/** Changes when the user installs a language, so that a page that could not be read is read again. */
export function ocrDataVersion(): string {
  return versionsOf(findModels()).join();
}

export const WORD_ENGINES = ["text", "tesseract", "paddle", "hybrid", "auto"] as const;

export type WordEngine = (typeof WORD_ENGINES)[number];

const MOST_GARBLED_SHARE = 0.2;

const recognisePage = workerTask<typeof ocr.recognisePage>(
  entryModule("ocr/recognise-page"),
  "recognisePage",
);

export interface WordOptions extends WorkOptions {
  /** `auto` takes the text layer where it can be trusted, and else `hybrid`. */
  readonly engine: WordEngine;
  /** A language that has data, or `auto`, which is the default. */
  readonly language?: string | undefined;
  readonly modelDirectory?: string | undefined;
}

export interface PageReading {
  readonly words: PageWord[];
  /** The ruling lines, as thin rectangles in the words' upright frame. */
  readonly rules?: Edges[];
  /** The engine that gave the words. */
  readonly engine: Exclude<WordEngine, "auto">;
  /** For OCR, as a Tesseract code. */
  readonly language?: string;
  /** Set if OCR made no sense of much of the print. The words are then not to be trusted. */
  readonly illegible?: Illegibility | undefined;
}

function isTrustworthy({ words, isOverlay, isMostlyPicture }: TextLayer): boolean {
  if (isOverlay || isMostlyPicture || words.length === 0) return false;
  // A font without a character map yields private or meaningless code points.
  const garbled = words.filter(({ text }) => /[\p{Co}\p{Cc}\ufffd]/u.test(text));
  const readable = words.filter(({ text }) => /[\p{L}\d]{2}/u.test(text));
  return (
    garbled.length < MOST_GARBLED_SHARE * words.length &&
    readable.length > MOST_GARBLED_SHARE * words.length
  );
}

function toReading({ words, rules = [] }: TextLayer): PageReading {
  return { words, rules, engine: "text" };
}

/** Undefined for a page that needs OCR. */
export async function readTrustedText(
  document: DocumentReference,
  pageNumber: number,
  options: WorkOptions,
): Promise<PageReading | undefined> {
  const layer = await inspectTextLayer(document, pageNumber, options);
  return isTrustworthy(layer) ? toReading(layer) : undefined;
}

/** The words of one page, with boxes in fractions of the page as displayed. */
export async function readPage(
  document: DocumentReference,
  pageNumber: number,
  options: WordOptions,
): Promise<PageReading> {
  if (options.engine === "text") {
    return toReading(await inspectTextLayer(document, pageNumber, options));
  }
  const text = options.engine === "auto" && (await readTrustedText(document, pageNumber, options));
  if (text) return text;
  const engine = options.engine === "auto" ? "hybrid" : options.engine;
  const models = findModels(options.modelDirectory);
  const language = chosenLanguage(models, options.language);
  const source = await locatePage(document, pageNumber, options);
  return { engine, ...(await recognisePage({ source, engine, models, language }, options)) };
}
