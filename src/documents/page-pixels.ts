import sharp, { type Sharp } from "sharp";
import type { Size } from "../core/box.ts";
import { CaseFailure } from "../core/failure.ts";
import {
  type DocumentFile,
  damagedFile,
  type MeasuredPage,
  type PageSource,
} from "./document-file.ts";
import { decodeImage, measureImage } from "./images/decode-image.ts";
import { countStrokes, proofSize } from "./proof.ts";

/** About two short words. Dust and a punched hole have fewer. */
const FEWEST_PRINT_STROKES = 200;

// The pool already runs a worker on every core, and no page is decoded twice.
sharp.concurrency(1);
sharp.cache(false);

export interface Pixels extends Size {
  readonly data: Uint8Array;
  readonly channels: 1 | 3;
}

async function blamingFile<Result>(file: DocumentFile, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof CaseFailure ? error : damagedFile(file, error);
  }
}

export function measureImageFile(file: DocumentFile): Promise<MeasuredPage[]> {
  return blamingFile(file, measureImage(file));
}

/** The one channel of an opaque RGBA picture that has no colour, or else undefined. */
function onlyGreys(pixels: Uint8Array): Uint8Array | undefined {
  const greys = new Uint8Array(pixels.length / 4);
  for (let index = 0; index < greys.length; index++) {
    const red = pixels[4 * index] ?? 0;
    if (red !== pixels[4 * index + 1] || red !== pixels[4 * index + 2]) return undefined;
    greys[index] = red;
  }
  return greys;
}

async function drawPdf(source: PageSource, size: Size, channels: 1 | 3): Promise<Sharp> {
  const { withPdfPage } = await import("./pdf/open-pdf.ts");
  const { drawPdfPage } = await import("./pdf/draw-pdf-page.ts");
  const pixels = await withPdfPage(source, (page) => drawPdfPage(page, size));
  // libvips takes colour out by way of linear light, which is slow and leaves a grey scan as it was.
  const greys = channels === 1 ? onlyGreys(pixels) : undefined;
  return sharp(greys ?? pixels, { raw: { ...size, channels: greys ? 1 : 4 } });
}

export function toSharp({ data, width, height, channels }: Pixels): Sharp {
  return sharp(data, { raw: { width, height, channels } });
}

/** The page as displayed, on white, at exactly this size. For use inside a worker. */
export async function pagePixels(source: PageSource, size: Size, channels: 1 | 3): Promise<Pixels> {
  const { file } = source;
  const image =
    file.format === "pdf"
      ? await drawPdf(source, size, channels)
      : await blamingFile(file, decodeImage(source));
  const decoding = image
    .flatten({ background: "white" })
    // Before resizing, which then has one channel to work on.
    .greyscale(channels === 1)
    .resize({ ...size, fit: "fill" })
    .toColourspace(channels === 1 ? "b-w" : "srgb")
    .raw({ depth: "uchar" })
    .toBuffer();
  return { ...size, channels, data: await blamingFile(file, decoding) };
}

export async function hasPrint(source: PageSource): Promise<boolean> {
  const pixels = await pagePixels(source, proofSize(source.size), 1);
  return countStrokes(pixels) >= FEWEST_PRINT_STROKES;
}
