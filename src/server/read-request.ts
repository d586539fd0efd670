import { zValidator } from "@hono/zod-validator";
import type { Context, Env, MiddlewareHandler } from "hono";
import type { z } from "zod";
import { formatMegabytes, LIMITS } from "../core/limits.ts";
import { validate } from "../core/validation.ts";
import { decodeText, parseJson } from "../store/text-file.ts";
import { HttpError } from "./http-error.ts";

const REMEDY = "See docs/api.md.";

/** Stops reading at the limit, whatever length the request declares. */
export async function readBytes(request: Context, limit: number, what: string): Promise<Buffer> {
  const refusal = new HttpError(413, `${what} is over the limit of ${formatMegabytes(limit)}.`);
  if (Number(request.req.header("content-length")) > limit) throw refusal;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.req.raw.body ?? []) {
    size += chunk.length;
    if (size > limit) throw refusal;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

type JsonInput<Schema> = { in: { json: z.input<Schema> }; out: { json: z.output<Schema> } };

/** Hono's own validator would read a body of any size, and skip one that has no content type. */
export function jsonBody<Schema extends z.ZodType>(
  schema: Schema,
): MiddlewareHandler<Env, string, JsonInput<Schema>> {
  return async (request, next) => {
    const source = "The request's body";
    const text = decodeText(await readBytes(request, LIMITS.jsonBytes, source));
    const body = validate(schema, parseJson(text, source), source, REMEDY);
    request.req.addValidatedData("json", body as object);
    await next();
  };
}

export function query<Schema extends z.ZodType>(schema: Schema) {
  return zValidator("query", schema, undefined, {
    validationFunction(_, given) {
      // Of a name that is given twice, the first counts.
      const firsts = Object.entries(given).map(([name, value]) => [name, [value].flat()[0]]);
      const data = validate(schema, Object.fromEntries(firsts), "The request's query", REMEDY);
      return { success: true, data } as never;
    },
  });
}
