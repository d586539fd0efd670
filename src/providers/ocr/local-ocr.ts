import type { DocumentReference } from "../../core/document.ts";
import type { StageHandle } from "../../core/stage.ts";
import { groupIntoLines } from "../../ocr/group-lines.ts";
import { illegibleWarnings } from "../../ocr/illegible-warning.ts";
import {
  ocrDataVersion,
  type PageReading,
  readPage,
  WORD_READER_VERSION,
  type WordEngine,
} from "../../ocr/read-page-words.ts";
import { WORD_SOURCES } from "../../ocr/word-sources.ts";
import { runTogether } from "../run-together.ts";
import {
  linesToMarkdown,
  type OcrEngine,
  type OcrPage,
  pageNumbersOf,
  TAKES_NO_PROMPT,
} from "./ocr-engine.ts";

/** The only engine that places every word, so ids copied from it give tight boxes. */
export function prepareLocalOcr(engine: WordEngine): OcrEngine {
  const id = `local/${engine}`;

  async function readLines(
    document: DocumentReference,
    page: number,
    { signal, excludeWait }: StageHandle,
  ): Promise<OcrPage & Pick<PageReading, "illegible">> {
    const found = await readPage(document, page, { engine, signal, onWait: excludeWait });
    const lines = groupIntoLines(found.words).map(({ cells }) => ({
      cells: cells.map(({ text, words }) => ({
        text,
        words: words.map((word) => ({ text: word.text, box: word.box })),
      })),
    }));
    return { page, lines, markdown: linesToMarkdown(lines), illegible: found.illegible };
  }

  return {
    identity: id,
    profile: { ocr: WORD_SOURCES[engine] },
    unusedOptions: { ocrPrompt: TAKES_NO_PROMPT, dpi: "local OCR chooses its own resolution" },
    read: async (document, context) => {
      const data = engine === "text" ? undefined : ocrDataVersion();
      const pages = await runTogether(await pageNumbersOf(document, context.signal), (page) => {
        const cache = { version: WORD_READER_VERSION, key: [id, document.hash, page, data] };
        return context.stage({ name: "ocr", cache, free: true }, (stage) =>
          readLines(document, page, stage),
        );
      });
      for (const warning of illegibleWarnings(pages.map(({ illegible }) => illegible)))
        context.warn(warning);
      return pages;
    },
    estimate: async () => [],
  };
}
