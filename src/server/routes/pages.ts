import { type Context, Hono } from "hono";
import { z } from "zod";
import { boxSchema, type Size } from "../../core/box.ts";
import type { DocumentReference } from "../../core/document.ts";
import { validate } from "../../core/validation.ts";
import { describeDocument } from "../../documents/describe-document.ts";
import { renderPage } from "../../documents/render-page.ts";
import { type PageReading, readPage } from "../../ocr/read-page-words.ts";
import { CASE_PATHS, documentOf, findCase } from "../find-case.ts";
import { readBody, readQuery } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

export interface DocumentInfo {
  readonly name: string;
  readonly hash: string;
  readonly pages: readonly Size[];
}

const REMEMBERED_PAGES = 32;
/** A document may be removed by any process, and its words must not outlast it for long. */
const REMEMBERED_MS = 10 * 60_000;
/** Enough for a table that runs on, and few enough that the first box on a scan is read soon. */
const PAGES_OF_CONTEXT = 2;
/** High enough that `edge` alone decides the size. */
const PDF_DPI = 600;

const imageQuerySchema = z.object({
  edge: z.coerce.number().int().min(64).max(6000).default(2000),
});

const rowRequestSchema = z.strictObject({
  box: boxSchema,
  /** The row's own. One that heads no column, such as a half-typed one, has no effect. */
  date: z.string().nullish(),
});

function pageNumberOf(request: Context): number {
  return validate(z.coerce.number().int().min(1), request.req.param("page"), "The page number");
}

export function pageRoutes({ workspace, signal }: ServerContext): Hono {
  const routes = new Hono();
  const readings = new Map<string, Promise<PageReading>>();

  /** OCR takes seconds, and someone who draws one box on a page will draw more. */
  function wordsOf(document: DocumentReference, page: number): Promise<PageReading> {
    const key = `${document.hash}:${page}`;
    const reading = readings.get(key) ?? readPage(document, page, { engine: "auto", signal });
    if (!readings.has(key)) setTimeout(() => readings.delete(key), REMEMBERED_MS).unref();
    readings.set(key, reading);
    reading.catch(() => readings.delete(key));
    const [oldest] = readings.keys();
    if (oldest && readings.size > REMEMBERED_PAGES) readings.delete(oldest);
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

  for (const path of CASE_PATHS) {
    routes.get(`${path}/document`, async (request) => {
      const document = documentOf(findCase(workspace, request).source);
      const { pages } = await describeDocument(document, { signal });
      return request.json<DocumentInfo>({ name: document.name, hash: document.hash, pages });
    });

    routes.get(`${path}/pages/:page`, async (request) => {
      const document = documentOf(findCase(workspace, request).source);
      const page = pageNumberOf(request);
      const { edge } = readQuery(request, imageQuerySchema);
      const etag = `"${document.hash}-${page}-${edge}"`;
      const headers = { etag, "cache-control": "private, no-cache" };
      if (request.req.header("if-none-match") === etag) return request.body(null, 304, headers);
      const image = await renderPage(document, page, { dpi: PDF_DPI, maxEdge: edge, signal });
      const body = new Uint8Array(image.bytes);
      return request.body(body, 200, { ...headers, "content-type": image.mediaType });
    });

    routes.post(`${path}/pages/:page/row`, async (request) => {
      const { box, date } = await readBody(request, rowRequestSchema);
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
  return routes;
}
