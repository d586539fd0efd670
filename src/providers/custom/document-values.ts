import { z } from "zod";
import { CaseFailure } from "../../core/failure.ts";
import { type Shape, shapeOf } from "../../core/shape.ts";
import type { Upload } from "../http/multipart.ts";
import type { TemplateUse } from "./check-template.ts";

const fileSchema = z.object({
  base64: z.string(),
  dataUrl: z.string(),
  mediaType: z.string(),
  fileName: z.string(),
});

const documentValuesSchema = fileSchema.extend({ files: z.array(fileSchema) });

/** What a template may say of a document. Its paths on disk are not among them. */
export function documentShape(): Shape {
  return shapeOf(documentValuesSchema);
}

export function holdsContent({ paths }: TemplateUse): boolean {
  return paths.some((steps) => !["fileName", "mediaType"].includes(steps.at(-1) ?? ""));
}

function describeFile({ name, mediaType, bytes }: Upload): z.infer<typeof fileSchema> {
  const encode = (): string =>
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString("base64");
  return {
    get base64() {
      return encode();
    },
    get dataUrl() {
      return `data:${mediaType};base64,${encode()}`;
    },
    mediaType,
    fileName: name,
  };
}

/** A folder has no single content: its first page alone would be scored as the whole. */
export function documentValues(name: string, uploads: readonly Upload[]): unknown {
  const files = uploads.map(describeFile);
  function ofOnlyFile(field: "base64" | "dataUrl"): string | undefined {
    if (files.length === 1) return files[0]?.[field];
    throw new CaseFailure(
      "input",
      `${name} is ${files.length} images, and {${field}} holds one file. Send a list, as in body=pages={files[].${field}}.`,
    );
  }
  return {
    get base64() {
      return ofOnlyFile("base64");
    },
    get dataUrl() {
      return ofOnlyFile("dataUrl");
    },
    mediaType: files[0]?.mediaType,
    fileName: files.length === 1 ? files[0]?.fileName : name,
    files,
  };
}
