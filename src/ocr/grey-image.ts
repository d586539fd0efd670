import type { Sharp } from "sharp";
import type { Size } from "../core/box.ts";
import { type Point, rotate, scaleSize } from "../documents/geometry.ts";
import { type Pixels, toSharp } from "../documents/page-pixels.ts";

export const WHITE = 255;
/** Paper is never even, so what is nearly as bright as its surroundings becomes white. */
const PAPER_LEVEL = 0.95;
/** A pixel this much brighter than its surroundings is light print on a dark band. */
const LIGHT_PRINT = 1.4;

export async function toGrey(image: Sharp): Promise<Pixels> {
  const { data, info } = await image
    .toColourspace("b-w")
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: 1 };
}

export function resize(image: Pixels, { width, height }: Size): Promise<Pixels> {
  return toGrey(toSharp(image).resize({ width, height, fit: "fill" }));
}

const GREYS = WHITE + 1;

/** What each grey becomes on each shade of paper. Looking it up is quicker than dividing every pixel. */
const ON_WHITE = Uint8Array.from({ length: GREYS * GREYS }, (_, index) => {
  const ratio = ((index % GREYS) + 1) / (Math.floor(index / GREYS) + 1);
  const lightness = ratio > LIGHT_PRINT ? 1 / (ratio * ratio) : ratio / PAPER_LEVEL;
  return Math.min(WHITE, lightness * WHITE);
});

function onWhite(greys: Uint8Array, paper: Uint8Array): Uint8Array {
  const data = new Uint8Array(greys.length);
  for (let index = 0; index < data.length; index++) {
    data[index] = ON_WHITE[(paper[index] ?? 0) * GREYS + (greys[index] ?? 0)] ?? 0;
  }
  return data;
}

/** Divides by the paper's own brightness, so that all print ends up dark on white. */
export async function removeShadows(image: Pixels): Promise<Pixels> {
  const small = await resize(image, scaleSize(image, 1 / 5));
  const { data: paper } = await resize(await toGrey(toSharp(small).median(9)), image);
  return { ...image, data: onWhite(image.data, paper) };
}

export interface TurnedImage {
  readonly image: Pixels;
  readonly toOriginal: (point: Point) => Point;
}

/** Turns the image so that lines which ran at `angle` become level. */
export async function level(original: Pixels, angle: number): Promise<TurnedImage> {
  const degrees = Math.round((-angle * 18_000) / Math.PI) / 100;
  const image =
    degrees === 0
      ? original
      : await toGrey(toSharp(original).rotate(degrees, { background: "white" }));
  const toOriginal = ({ x, y }: Point): Point => {
    const offset = rotate({ x: x - image.width / 2, y: y - image.height / 2 }, angle);
    return { x: original.width / 2 + offset.x, y: original.height / 2 + offset.y };
  };
  return { image, toOriginal };
}
