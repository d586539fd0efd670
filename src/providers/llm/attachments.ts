import { randomUUID } from "node:crypto";
import type { OpenAIProvider } from "@ai-sdk/openai";
import type { PageImage } from "../../documents/render-page.ts";

export type Messages = Parameters<ReturnType<OpenAIProvider["chat"]>["doGenerate"]>[0]["prompt"];

/** Random, so that no document's text can pass for a mark. */
const MARK = `attachment-${randomUUID()}-`;
const MARKS = new RegExp(`${MARK}(\\d+)`);

const held = new Map<string, Uint8Array>();
let count = 0;

/**
 * Hands the SDK short marks in place of the images, for `encodeBody` to fill in. Having it encode,
 * escape and copy them adds a quarter or more to a run's CPU, which is then twice a bare script's.
 */
export async function withAttachments<Result>(
  messages: Messages,
  work: (marked: Messages) => PromiseLike<Result>,
): Promise<Result> {
  const ids: string[] = [];
  const marked = messages.map((message) => {
    if (message.role !== "user") return message;
    const content = message.content.map((part) => {
      if (part.type !== "file" || !(part.data instanceof Uint8Array)) return part;
      const id = String(count++);
      ids.push(id);
      held.set(id, part.data);
      return { ...part, data: MARK + id };
    });
    return { ...message, content };
  });
  try {
    return await work(marked);
  } finally {
    for (const id of ids) held.delete(id);
  }
}

export function imagePart({ bytes, mediaType }: PageImage): {
  type: "file";
  mediaType: string;
  data: Uint8Array;
} {
  return { type: "file", mediaType, data: bytes };
}

function toBase64({ buffer, byteOffset, byteLength }: Uint8Array): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString("base64");
}

/** The bytes of a JSON body, with each mark replaced by its image in base64. */
export function encodeBody(json: string): Buffer {
  const pieces = json.split(MARKS).map((text, index) => {
    const image = index % 2 === 1 ? held.get(text) : undefined;
    return { text: image ? toBase64(image) : text, encoding: image ? "latin1" : "utf8" } as const;
  });
  const sizes = pieces.map(({ text, encoding }) => Buffer.byteLength(text, encoding));
  const body = Buffer.allocUnsafe(sizes.reduce((sum, size) => sum + size));
  let offset = 0;
  for (const { text, encoding } of pieces) offset += body.write(text, offset, encoding);
  return body;
}
