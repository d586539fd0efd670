import type { Received, Reply } from "./loopback.ts";

/** What a model was asked, whatever the wire format. */
export interface ModelRequest {
  model: string;
  system: string;
  text: string;
  images: Buffer[];
  schema: any;
  body: any;
}

export type ModelOutcome = "complete" | "truncated" | "refused" | "unknown-stop";
export type ErrorKind = "bad-key" | "rate-limit" | "quota" | "server-error" | "invalid";

/** Thrown for a request that the real service would turn down. */
export class Rejection extends Error {}

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Rejection(message);
}

export interface Wire {
  environment(url: string, key: string): Record<string, string>;
  keyOf(request: Received): string | undefined;
  error(kind: ErrorKind, message: string): Reply;
}

export interface ModelWire extends Wire {
  read(request: Received): ModelRequest;
  write(text: string, outcome: ModelOutcome, model: string, request?: ModelRequest): unknown;
}

/** Every stand-in model reports this, each in its provider's own way of counting. */
export const USAGE = { input: 1000, cachedInput: 200, output: 300, reasoning: 100 };

/** The wait that a rate-limited stand-in asks for. */
export const RETRY_HINT_MS = 50;

export function bearerOf({ headers }: Received) {
  return /^Bearer (.+)$/.exec(headers.authorization ?? "")?.[1];
}

export function onlyKeys(object: object, allowed: string) {
  const unknown = Object.keys(object).find((key) => !allowed.split(" ").includes(key));
  demand(unknown === undefined, `Unrecognized request argument supplied: ${unknown}`);
}

const SIGNATURES: Record<string, string> = {
  "image/jpeg": "\xff\xd8\xff",
  "image/png": "\x89PNG",
  "image/webp": "RIFF",
  "application/pdf": "%PDF",
};

export function checkContent(mediaType: string, bytes: Buffer) {
  const signature = SIGNATURES[mediaType];
  demand(signature && bytes.toString("latin1", 0, 8).startsWith(signature), `Not ${mediaType}`);
  return bytes;
}

export function decodeImage(mediaType: string, data: string) {
  demand(mediaType.startsWith("image/") && !data.startsWith("data:"), "Invalid image");
  return checkContent(mediaType, Buffer.from(data, "base64"));
}

export function splitDataUri(uri: string): [string, string] {
  const comma = uri.indexOf(";base64,");
  demand(uri.startsWith("data:") && comma > 0, "Expected a base64 data URI");
  return [uri.slice("data:".length, comma), uri.slice(comma + ";base64,".length)];
}

function schemasWithin(schema: any): any[] {
  const children = [...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? [])];
  return [schema, ...[...children, ...(schema.items ? [schema.items] : [])].flatMap(schemasWithin)];
}

/** The rules of strict structured output. `keywords` are those allowed beyond the common ones. */
export function checkSchema(
  root: any,
  { keywords = "", mostUnions = Infinity, closed = true } = {},
) {
  demand(root?.type === "object", "The schema's root must be an object");
  const schemas = schemasWithin(root);
  for (const schema of schemas) {
    onlyKeys(
      schema,
      `type description enum items anyOf properties additionalProperties required ${keywords}`,
    );
    demand(schema.anyOf || typeof schema.type === "string", "A schema must have one type");
    if (schema.type !== "object" || !closed) continue;
    demand(schema.additionalProperties === false, "'additionalProperties' must be false");
    const optional = Object.keys(schema.properties).find((key) => !schema.required?.includes(key));
    demand(optional === undefined, `'required' is missing '${optional}'`);
  }
  demand(schemas.filter(({ anyOf }) => anyOf).length <= mostUnions, "Too many union types");
}

/** Whether constrained decoding could have produced this value. */
export function fitsSchema(value: any, schema: any): boolean {
  if (schema.anyOf) return schema.anyOf.some((option: any) => fitsSchema(value, option));
  if (schema.enum) return schema.enum.includes(value);
  if (schema.type === "null" || value === null) return schema.type === "null" && value === null;
  if (schema.type === "integer") return Number.isInteger(value);
  if (schema.type === "array") {
    return Array.isArray(value) && value.every((item) => fitsSchema(item, schema.items));
  }
  if (schema.type !== "object") return typeof value === schema.type;
  const names = Object.keys(schema.properties);
  return (
    Object.keys(value).length === names.length &&
    names.every((name) => fitsSchema(value[name], schema.properties[name]))
  );
}
