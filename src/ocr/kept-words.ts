import { existsSync } from "node:fs";
import { join } from "node:path";
import PQueue from "p-queue";
import type { DocumentReference } from "../core/document.ts";
import { describeDocument } from "../documents/describe-document.ts";
import { workAhead } from "../documents/workers/work-ahead.ts";
import { poolSize } from "../documents/workers/worker-pool.ts";
import { readCacheFile, writeCacheFile } from "../store/cache-file.ts";
import { wordsDirectory } from "../store/workspace.ts";
import {
  ocrDataVersion,
  type PageReading,
  readPage,
  readTrustedText,
  WORD_READER_VERSION,
} from "./read-page-words.ts";

export interface WordRequest {
  readonly document: DocumentReference;
  /** Without it, nothing is cached. */
  readonly workspaceDirectory?: string | undefined;
  /** Leaves a page unread rather than spend seconds on it. */
  readonly withoutOcr?: boolean | undefined;
  /** Waits its turn for each page of OCR, so that the other workers stay free. */
  readonly inBackground?: boolean | undefined;
  readonly signal: AbortSignal;
}

const background = new PQueue({ concurrency: 1 });

function pathOf(directory: string, { hash }: DocumentReference, page: number): string {
  return join(wordsDirectory({ directory }, hash), `${page}.v${WORD_READER_VERSION}`);
}

/** Only for what the `auto` engine read with its defaults, so that a page has one set of words. */
export function keepWords(
  workspaceDirectory: string,
  document: DocumentReference,
  page: number,
  reading: PageReading,
): void {
  // A document that was removed while it was being read must leave no words behind.
  if (!document.paths.every(existsSync)) return;
  writeCacheFile(pathOf(workspaceDirectory, document, page), [reading, ocrDataVersion()]);
}

function keptWords(
  page: number,
  { document, workspaceDirectory }: WordRequest,
): PageReading | undefined {
  if (!workspaceDirectory) return undefined;
  const path = pathOf(workspaceDirectory, document, page);
  const [reading, dataVersion] = readCacheFile<[PageReading, string]>(path) ?? [];
  return reading?.engine === "text" || dataVersion === ocrDataVersion() ? reading : undefined;
}

async function wordsOf(page: number, request: WordRequest): Promise<PageReading | undefined> {
  const { document, workspaceDirectory, withoutOcr, inBackground, signal } = request;
  const kept = keptWords(page, request);
  if (kept) return kept;
  const reading = await (withoutOcr || inBackground
    ? readTrustedText(document, page, { signal })
    : readPage(document, page, { engine: "auto", signal }));
  if (reading && workspaceDirectory) keepWords(workspaceDirectory, document, page, reading);
  if (reading || withoutOcr) return reading;
  // When its turn comes, an earlier request may have read the page.
  return background.add(() => wordsOf(page, { ...request, inBackground: false }), { signal });
}

/** Each page's words: from the cache, else the text layer, else OCR. Undefined for one left unread. */
export async function readKeptWords(request: WordRequest): Promise<(PageReading | undefined)[]> {
  const { pages } = await describeDocument(request.document, { signal: request.signal });
  const readings: (PageReading | undefined)[] = [];
  const read = (index: number, ended: AbortSignal): Promise<PageReading | undefined> =>
    wordsOf(index + 1, { ...request, signal: AbortSignal.any([request.signal, ended]) });
  for await (const reading of workAhead(pages.keys(), poolSize(), read)) readings.push(reading);
  return readings;
}
