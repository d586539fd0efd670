import { readFileSync } from "node:fs";
import type { Size } from "../../core/box.ts";
import type { DocumentFile } from "../document-file.ts";
import { pixelAspect, stretched } from "./square-pixels.ts";

/** Catches the commonest damage, a file cut short, without decoding it. */
const LOOKS_WHOLE: Partial<Record<DocumentFile["format"], (bytes: Buffer) => boolean>> = {
  png: (bytes) => bytes.lastIndexOf("IEND") > 0,
  webp: (bytes) => bytes.readUInt32LE(4) + 8 <= bytes.length,
  // The image must end after its last scan has started.
  jpeg: (bytes) =>
    bytes.lastIndexOf(Buffer.of(0xff, 0xd9)) > bytes.lastIndexOf(Buffer.of(0xff, 0xda)),
};

let loaded: Promise<typeof import("sharp")> | undefined;

/** The size of an upright, whole image that every viewer shows alike. Any other is left to a worker. */
export async function measurePlainImage({ path, format }: DocumentFile): Promise<Size | undefined> {
  const looksWhole = LOOKS_WHOLE[format];
  if (!looksWhole) return undefined;
  loaded ??= import("sharp");
  const { default: sharp } = await loaded;
  try {
    const bytes = readFileSync(path);
    const {
      width,
      height,
      space,
      orientation = 1,
      pages = 1,
    } = await sharp(bytes, { limitInputPixels: false }).metadata();
    const isPlain = looksWhole(bytes) && orientation === 1 && pages === 1 && space !== "cmyk";
    return isPlain && !stretched({ width, height }, pixelAspect(bytes))
      ? { width, height }
      : undefined;
  } catch {
    return undefined;
  }
}
