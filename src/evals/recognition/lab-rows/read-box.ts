import { LRUCache } from "lru-cache";
import type { BoxRequest } from "../../../core/eval.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { ocrDataVersion, type PageReading, readPage } from "../../../ocr/read-page-words.ts";
import { readRowInBox } from "../table-reader/read-row-in-box.ts";

/** Enough for a table that runs on, and few enough that the first box on a scan is read soon. */
const PAGES_OF_CONTEXT = 2;

/** OCR takes seconds, and someone who draws one box on a page will draw more. */
const readings = new LRUCache<string, Promise<PageReading>>({
  max: 32,
  // A document may be removed by any process, and its words must not outlast it for long.
  ttl: 10 * 60_000,
  ttlAutopurge: true,
});

function wordsOf({ document, signal }: BoxRequest, page: number): Promise<PageReading> {
  const key = `${document.hash}:${page}:${ocrDataVersion()}`;
  const known = readings.get(key);
  if (known) return known;
  const reading = readPage(document, page, { engine: "auto", signal });
  readings.set(key, reading);
  reading.catch(() => readings.delete(key));
  return reading;
}

export async function readBox(request: BoxRequest): Promise<ResultRow | undefined> {
  const { page, box, date } = request;
  const reading = await wordsOf(request, page);
  // They may hold the table's dates and the specimen. One that cannot be read tells nothing.
  const count = Math.min(PAGES_OF_CONTEXT, page - 1);
  const earlier = Array.from({ length: count }, (_, index) =>
    wordsOf(request, page - count + index),
  );
  return readRowInBox(reading, box, { date, before: await Promise.all(earlier).catch(() => []) });
}
