import { readFile } from "node:fs/promises";
import sharp, { type Sharp } from "sharp";
import type { Size } from "../../core/box.ts";
import { LIMITS } from "../../core/limits.ts";
import {
  checkPageCount,
  checkPixelCount,
  type DocumentFile,
  type MeasuredPage,
  type PageSource,
} from "../document-file.ts";
import { pixelAspect, stretched } from "./square-pixels.ts";

/** The orientations from this one on swap width and height. */
const FIRST_QUARTER_TURN = 5;

interface HeicImage extends Size {
  decode(): Promise<{ data: Uint8ClampedArray }>;
}

/** The library's typings leave out the sizes and `dispose`. */
type HeicImages = HeicImage[] & { dispose(): void };

async function withHeicImage<Result>(
  file: DocumentFile,
  use: (image: HeicImage) => Promise<Result>,
): Promise<Result> {
  const { default: heic } = await import("heic-decode");
  const images = (await heic.all({ buffer: await readFile(file.path) })) as unknown as HeicImages;
  try {
    if (!images[0]) throw new Error("No image in the container");
    return await use(images[0]);
  } finally {
    images.dispose();
  }
}

function metadataOf(file: DocumentFile, page: number): ReturnType<Sharp["metadata"]> {
  return sharp(file.path, { page, limitInputPixels: false }).metadata();
}

/** A TIFF's two densities are read from a PNG of one of its pixels, into which libvips copies them. */
async function aspectOf(file: DocumentFile, page: number): Promise<number> {
  if (file.format !== "tiff") return pixelAspect(await readFile(file.path));
  const corner = sharp(file.path, { page, failOn: "error", limitInputPixels: LIMITS.imagePixels });
  return pixelAspect(
    await corner.extract({ left: 0, top: 0, width: 1, height: 1 }).png().toBuffer(),
  );
}

async function measurePage(file: DocumentFile, page: number): Promise<MeasuredPage> {
  const { autoOrient: size, orientation = 1 } = await metadataOf(file, page);
  checkPixelCount(file.name, size);
  const aspect = await aspectOf(file, page);
  const trueSize = stretched(size, orientation >= FIRST_QUARTER_TURN ? 1 / aspect : aspect);
  return { size: trueSize ?? size, isRedrawn: trueSize !== undefined };
}

/** Reads headers first, so that a small file that would expand to huge pixels is never decoded. */
export async function measureImage(file: DocumentFile): Promise<MeasuredPage[]> {
  if (file.format === "heic") {
    return withHeicImage(file, async ({ width, height }) => [{ size: { width, height } }]);
  }
  const pageCount = file.format === "tiff" ? ((await metadataOf(file, 0)).pages ?? 1) : 1;
  checkPageCount(file.name, pageCount);
  const pages: MeasuredPage[] = [];
  for (let page = 0; page < pageCount; page++) pages.push(await measurePage(file, page));
  return pages;
}

/** The page turned upright, in its own pixels. */
export async function decodeImage({ file, index, size }: PageSource): Promise<Sharp> {
  checkPixelCount(file.name, size);
  if (file.format === "heic") {
    const { data } = await withHeicImage(file, (image) => image.decode());
    return sharp(data, { raw: { ...size, channels: 4 } });
  }
  // Phones write JPEGs that draw warnings from the decoder and still show well everywhere.
  return sharp(file.path, {
    page: index,
    failOn: "error",
    limitInputPixels: LIMITS.imagePixels,
  }).autoOrient();
}
