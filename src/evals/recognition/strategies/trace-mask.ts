import { type Box, boxToEdges } from "../../../core/box.ts";
import type { Outline } from "../../../core/outline.ts";

type Point = [x: number, y: number];

/** A picture of the box in base64, or a polygon. */
export type Mask = string | readonly Point[];

/** Gemini's unit: a thousandth of the page. */
const GRID = { width: 1000, height: 1000 };
/** How far a polygon may stick out of its box and still be read as lying on the page. */
const SLACK = 10;
const THRESHOLD = 127;
const MOST_MASK_PIXELS = 4_000_000;
/** A noisy map has thousands of specks. */
const MOST_RINGS = 16;
const SIMPLIFIED_TO = 0.75;

function toFractions(ring: readonly Point[]): Point[] {
  const fraction = (position: number): number =>
    Math.round(Math.min(Math.max(position, 0), GRID.width) * 10) / (GRID.width * 10);
  return ring.map(([x, y]) => [fraction(x), fraction(y)]);
}

/** Google's guide does not say whose thousandths these are: the page's, if they fall inside the box. */
function placePolygon(points: readonly Point[], box: Box): Point[] {
  const { left, top, right, bottom } = boxToEdges(box, GRID);
  const isInside = ([x, y]: Point): boolean =>
    x >= left - SLACK && x <= right + SLACK && y >= top - SLACK && y <= bottom + SLACK;
  return points.every(isInside)
    ? [...points]
    : points.map(([x, y]) => [left + x * box.width, top + y * box.height]);
}

async function traceMap(picture: string, box: Box): Promise<Point[][]> {
  const [{ default: sharp }, { contours }, { default: simplify }] = await Promise.all([
    import("sharp"),
    import("d3-contour"),
    import("simplify-js"),
  ]);
  const { left, top, right, bottom } = boxToEdges(box, GRID);
  const [width = 1, height = 1] = [right - left, bottom - top].map((side) =>
    Math.max(1, Math.round(side)),
  );
  const bytes = Buffer.from(picture.replace(/^data:[^,]*,/, ""), "base64");
  const chances = await sharp(bytes, { limitInputPixels: MOST_MASK_PIXELS })
    .flatten({ background: "black" })
    .resize({ width, height, fit: "fill", kernel: "linear" })
    .toColourspace("b-w")
    .raw({ depth: "uchar" })
    .toBuffer()
    .catch(() => undefined);
  if (!chances) return [];
  const { coordinates } = contours()
    .size([width, height])
    .contour([...chances], THRESHOLD + 0.5);
  return coordinates
    .flat()
    .sort((first, second) => second.length - first.length)
    .slice(0, MOST_RINGS)
    .map((ring) => ring.map(([x = 0, y = 0]) => ({ x: left + x, y: top + y })))
    .map((ring) => simplify(ring, SIMPLIFIED_TO).map(({ x, y }): Point => [x, y]));
}

/** No rings for a mask that is missing or cannot be read. It never costs the row. */
export async function traceMask(mask: Mask | undefined, box: Box): Promise<Outline["rings"]> {
  if (mask === undefined) return [];
  const rings = typeof mask === "string" ? await traceMap(mask, box) : [placePolygon(mask, box)];
  return rings.filter((ring) => ring.length >= 3).map(toFractions);
}
