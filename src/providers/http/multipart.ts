export interface Upload {
  readonly name: string;
  readonly mediaType: string;
  readonly bytes: Uint8Array;
}

/** Encodes text fields and files as `multipart/form-data`. Every file is a part named `fileField`. */
export async function encodeMultipart(
  fields: Readonly<Record<string, string>>,
  uploads: readonly Upload[],
  fileField = "file",
): Promise<{ contentType: string; body: Uint8Array }> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  for (const { name, mediaType, bytes } of uploads) {
    form.append(fileField, new Blob([bytes as Uint8Array<ArrayBuffer>], { type: mediaType }), name);
  }
  const encoded = new Response(form);
  return {
    contentType: encoded.headers.get("content-type") ?? "",
    body: new Uint8Array(await encoded.arrayBuffer()),
  };
}
