import type { DocumentReference } from "../../../../core/document.ts";
import type { StageHandle } from "../../../../core/stage.ts";
import { describeDocument } from "../../../../documents/describe-document.ts";
import { workAhead } from "../../../../documents/workers/work-ahead.ts";
import { poolSize } from "../../../../documents/workers/worker-pool.ts";
import type { ResultRow } from "../../../../lab/result-row.ts";
import { illegibleWarnings } from "../../../../ocr/illegible-warning.ts";
import { keepWords } from "../../../../ocr/kept-words.ts";
import { type PageReading, readPage, type WordOptions } from "../../../../ocr/read-page-words.ts";
import { ResultReader } from "../../table-reader/read-results.ts";
import { unreadWarnings } from "../unread-warning.ts";

type Choice = Pick<WordOptions, "engine" | "language" | "modelDirectory"> & {
  /** The workspace whose cache takes what OCR reads, so that locating rows need not read it again. */
  readonly keepIn?: string | undefined;
};

/** Yields pages in order while each worker has one more. */
async function* readPages(
  document: DocumentReference,
  choice: Choice,
  stage: StageHandle,
): AsyncIterable<PageReading> {
  const { pages } = await describeDocument(document, {
    signal: stage.signal,
    onWait: stage.excludeWait,
  });
  const lanes = Math.min(poolSize(), pages.length);
  // The lanes wait side by side, so the document loses their mean wait and not the sum.
  const onWait = (milliseconds: number): void => stage.excludeWait(milliseconds / lanes);
  yield* workAhead(pages.keys(), lanes, (index, ended) => {
    const signal = AbortSignal.any([stage.signal, ended]);
    return readPage(document, index + 1, { ...choice, signal, onWait });
  });
}

export async function readDocument(
  document: DocumentReference,
  choice: Choice,
  stage: StageHandle,
): Promise<{ parameters: ResultRow[]; warnings: string[] }> {
  const reader = new ResultReader();
  const parameters: ResultRow[] = [];
  const engines: string[] = [];
  const blankPages: number[] = [];
  const illegible: PageReading["illegible"][] = [];
  let language: string | undefined;
  for await (const page of readPages(document, choice, stage)) {
    const pageNumber = engines.push(page.engine);
    if (page.engine === "text" && page.words.length === 0) blankPages.push(pageNumber);
    if (choice.keepIn && stage.mayCache && page.engine !== "text") {
      keepWords(choice.keepIn, document, pageNumber, page);
    }
    illegible.push(page.illegible);
    language ??= page.language;
    parameters.push(...reader.readPage(page));
  }
  stage.record({ notes: { engines, language } });
  const options = { signal: stage.signal, onWait: stage.excludeWait };
  const warnings = [
    ...illegibleWarnings(illegible),
    ...(await unreadWarnings(document, parameters, options)),
  ];
  const textless = `No text layer on page ${blankPages.join(", ")}, or a scrambled one. The strategy "local" reads such pages by OCR.`;
  return { parameters, warnings: [...(blankPages.length > 0 ? [textless] : []), ...warnings] };
}
