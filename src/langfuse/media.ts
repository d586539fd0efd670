import { hash } from "node:crypto";
import { z } from "zod";
import { InputError } from "../core/input-error.ts";
import { refuseLargeDocument } from "../core/limits.ts";
import { type Connection, fetchOrThrow } from "./connection.ts";

const REFERENCE = /^@@@langfuseMedia:(.{1,500})@@@$/;

const grantSchema = z.object({ mediaId: z.string(), uploadUrl: z.string().nullish() });
const mediaSchema = z.object({ url: z.string(), contentLength: z.number() });

type Owner =
  | { readonly datasetId: string; readonly datasetItemId: string }
  | { readonly traceId: string; readonly observationId: string };

/** Google's storage refuses the headers that the others require. */
function storageHeaders(url: string, mediaType: string, checksum: string): Record<string, string> {
  const isGoogle = /(^|\.)storage\.googleapis\.com$/.test(new URL(url).hostname);
  const others = { "x-amz-checksum-sha256": checksum, "x-ms-blob-type": "BlockBlob" };
  return { "content-type": mediaType, ...(isGoogle ? {} : others) };
}

export function mediaReference(mediaType: string, bytes: Uint8Array): string {
  const id = hash("sha256", bytes, "base64url").slice(0, 22);
  return `@@@langfuseMedia:type=${mediaType}|id=${id}|source=bytes@@@`;
}

/** Stores a file of its owner's input, so that its `mediaReference` holds. */
export async function uploadMedia(
  connection: Connection,
  { mediaType, bytes }: { readonly mediaType: string; readonly bytes: Uint8Array },
  owner: Owner,
): Promise<void> {
  const sha256Hash = hash("sha256", bytes, "base64");
  // The SDK lists the media types, and the server has the last word on them.
  const contentType = mediaType as "application/pdf";
  const { mediaId, uploadUrl } = await connection.read(grantSchema, (api, options) =>
    api.media.getUploadUrl(
      { ...owner, contentType, contentLength: bytes.length, sha256Hash, field: "input" },
      options,
    ),
  );
  if (!uploadUrl) return;
  const { status } = await connection.call(
    (_, { abortSignal: signal }) => {
      const headers = storageHeaders(uploadUrl, mediaType, sha256Hash);
      return fetchOrThrow(uploadUrl, { method: "PUT", headers, body: Buffer.from(bytes), signal });
    },
    { bytes: bytes.length },
  );
  const receipt = { uploadedAt: new Date().toISOString(), uploadHttpStatus: status };
  await connection.call((api, options) => api.media.patch(mediaId, receipt, options));
}

export async function downloadMedia(
  connection: Connection,
  reference: string,
  source: string,
): Promise<Uint8Array> {
  const fields = REFERENCE.exec(reference)?.[1]?.split("|");
  const id = fields?.find((field) => field.startsWith("id="))?.slice("id=".length);
  if (!id) {
    throw new InputError(
      `${source} does not hold its document. Give a base64 data URI or a media reference.`,
    );
  }
  const { url, contentLength } = await connection.read(mediaSchema, (api, options) =>
    api.media.get(id, options),
  );
  refuseLargeDocument(source, contentLength);
  return connection.call(
    async (_, { abortSignal: signal }) =>
      new Uint8Array(await (await fetchOrThrow(url, { signal })).arrayBuffer()),
    { bytes: contentLength },
  );
}
