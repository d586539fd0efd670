import { type Context, Hono } from "hono";
import { z } from "zod";
import { boxSchema } from "../../core/box.ts";
import { validate } from "../../core/validation.ts";
import { describeDocument, pictureKey } from "../../documents/describe-document.ts";
import { renderPage } from "../../documents/render-page.ts";
import { documentOf, evalsOfCase, findCase } from "../find-case.ts";
import { jsonBody, query } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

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
      const etag = `"${await pictureKey(document, { signal })}-${page}-${edge}"`;
      const headers = { etag, "cache-control": "private, no-cache" };
      if (request.req.header("if-none-match") === etag) return request.body(null, 304, headers);
      const image = await renderPage(document, page, { dpi: PDF_DPI, maxEdge: edge, signal });
      const body = new Uint8Array(image.bytes);
      return request.body(body, 200, { ...headers, "content-type": image.mediaType });
    })
    .post("/pages/:page/row", jsonBody(rowRequestSchema), async (request) => {
      const { box, date } = request.req.valid("json");
      const found = findCase(workspace, request);
      const asked = { document: documentOf(found.source), page: pageNumberOf(request), box, date };
      const [definition] = await evalsOfCase(workspace, found);
      return request.json({ row: (await definition?.readBox?.({ ...asked, signal })) ?? null });
    });
}
