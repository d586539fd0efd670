import { boxToEdges, type Size } from "../../core/box.ts";
import type { DocumentReference } from "../../core/document.ts";
import type { KeepArea } from "../../core/keep-areas.ts";
import type { Polygon } from "../../core/masking.ts";
import { cornersOf } from "../../documents/geometry.ts";
import { renderPage } from "../../documents/render-page.ts";

const RENDERING = { dpi: 200, maxEdge: 3000 };
const PREVIEW_WIDTH = 900;

export interface MaskedPage {
  readonly png: Buffer;
  /** A smaller JPEG of the same. */
  readonly preview: Buffer;
  readonly areas: readonly KeepArea[];
}

/** White, with black where the page is to show. */
function stencil(polygons: readonly Polygon[], { width, height }: Size): Buffer {
  const shapes = polygons.map(
    (corners) =>
      `<polygon points="${corners.map(({ x, y }) => `${x * width},${y * height}`).join(" ")}"/>`,
  );
  return Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" shape-rendering="crispEdges"><rect width="100%" height="100%" fill="#fff"/>${shapes.join("")}</svg>`,
  );
}

/** Goes by way of bare pixels, so that nothing else of the file can come along. */
export async function maskPage(
  document: DocumentReference,
  page: number,
  outlines: readonly Polygon[],
  areas: readonly KeepArea[],
  signal: AbortSignal,
): Promise<MaskedPage> {
  const { default: sharp } = await import("sharp");
  const image = await renderPage(document, page, { ...RENDERING, signal });
  const polygons = [...outlines, ...areas.map((area) => cornersOf(boxToEdges(area)))];
  const { data, info } = await sharp(image.bytes)
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .composite([{ input: stencil(polygons, image), blend: "lighten" }])
    .raw()
    .toBuffer({ resolveWithObject: true });
  const masked = sharp(data, {
    raw: { width: info.width, height: info.height, channels: info.channels },
  }).removeAlpha();
  return {
    png: await masked.clone().png().toBuffer(),
    preview: await masked
      .resize({ width: PREVIEW_WIDTH, withoutEnlargement: true })
      .jpeg()
      .toBuffer(),
    areas,
  };
}
