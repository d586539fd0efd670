import { type Context, Hono } from "hono";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { boxSchema } from "../../core/box.ts";
import type { DocumentReference } from "../../core/document.ts";
import { validate } from "../../core/validation.ts";
import { describeDocument } from "../../documents/describe-document.ts";
import { renderPage } from "../../documents/render-page.ts";
import { type PageReading, readPage } from "../../ocr/read-page-words.ts";
import { documentOf, findCase } from "../find-case.ts";
import { jsonBody, query } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

const REMEMBERED_PAGES = 32;
/** A document may be removed by any process, and its words must not outlast it for long. */
const REMEMBERED_MS = 10 * 60_000;
/** Enough for a table that runs on, and few enough that the first box on a scan is read soon. */
const PAGES_OF_CONTEXT = 2;
/** High enough that `edge` alone decides the size. */
const PDF_DPI = 600;

const imageQuerySchema = z.object({
  edge: z.coerce.number<number>().int().min(64).max(6000).default(2000),
});

const rowRequestSchema = z.strictObject({
  box: boxSchema,
  /** The row's own. One that heads no column, such as a half-typed one, has no effect. */
  date: z.string().nullish(),
});

function pageNumberOf(request: Context): number {
  return validate(z.coerce.number().int().min(1), request.req.param("page"), "The page number");
}

export function pageRoutes({ workspace, signal }: ServerContext) {
  const readings = new LRUCache<string, Promise<PageReading>>({
    max: REMEMBERED_PAGES,
    ttl: REMEMBERED_MS,
    ttlAutopurge: true,
  });

  /** OCR takes seconds, and someone who draws one box on a page will draw more. */
  function wordsOf(document: DocumentReference, page: number): Promise<PageReading> {
    const key = `${document.hash}:${page}`;
    const known = readings.get(key);
    if (known) return known;
    const reading = readPage(document, page, { engine: "auto", signal });
    readings.set(key, reading);
    reading.catch(() => readings.delete(key));
    return reading;
  }

  /** They may hold the table's dates and the specimen. One that cannot be read tells nothing. */
  async function pagesBefore(document: DocumentReference, page: number): Promise<PageReading[]> {
    const count = Math.min(PAGES_OF_CONTEXT, page - 1);
    const earlier = Array.from({ length: count }, (_, index) =>
      wordsOf(document, page - count + index),
    );
    return Promise.all(earlier).catch(() => []);
  }

  return new Hono()
    .get("/document", async (request) => {
      const document = documentOf(findCase(workspace, request).source);
      const { pages } = await describeDocument(document, { signal });
      return request.json({ name: document.name, hash: document.hash, pages });
    })
    .get("/pages/:page", query(imageQuerySchema), async (request) => {
      const document = documentOf(findCase(workspace, request).source);
      const page = pageNumberOf(request);
      const { edge } = request.req.valid("query");
      const etag = `"${document.hash}-${page}-${edge}"`;
      const headers = { etag, "cache-control": "private, no-cache" };
      if (request.req.header("if-none-match") === etag) return request.body(null, 304, headers);
      const image = await renderPage(document, page, { dpi: PDF_DPI, maxEdge: edge, signal });
      const body = new Uint8Array(image.bytes);
      return request.body(body, 200, { ...headers, "content-type": image.mediaType });
    })
    .post("/pages/:page/row", jsonBody(rowRequestSchema), async (request) => {
      const { box, date } = request.req.valid("json");
      const document = documentOf(findCase(workspace, request).source);
      const page = pageNumberOf(request);
      const reading = await wordsOf(document, page);
      const before = await pagesBefore(document, page);
      const { readRowInBox } = await import(
        "../../evals/recognition/table-reader/read-row-in-box.ts"
      );
      return request.json({ row: readRowInBox(reading, box, { date, before }) ?? null });
    });
}
