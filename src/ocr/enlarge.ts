import type { Size } from "../core/box.ts";
import type { Pixels } from "../documents/page-pixels.ts";

/** A new pixel is a blend of this many old ones along each axis. */
const TAPS = 4;
/** Weights are whole numbers with this many binary places, as rounding every pixel is slow. */
const PLACES = 11;

function catmullRom(distance: number): number {
  return distance < 1
    ? (1.5 * distance - 2.5) * distance ** 2 + 1
    : ((2.5 - 0.5 * distance) * distance - 4) * distance + 2;
}

interface Blend {
  readonly sources: readonly number[];
  readonly weights: readonly number[];
}

/** For each of `to` new pixels, its old pixels and their weights. */
function blendsOf(from: number, to: number): Blend[] {
  return Array.from({ length: to }, (_, index) => {
    const centre = (index * from) / to - 0.5;
    const near = Array.from({ length: TAPS }, (_, tap) => Math.floor(centre) - 1 + tap);
    return {
      sources: near.map((source) => Math.max(0, Math.min(from - 1, source)) | 0),
      weights: near.map((at) => Math.round(catmullRom(Math.abs(at - centre)) * 2 ** PLACES) | 0),
    };
  });
}

/** Blends four rows of `image` into one column of `turned`. */
function blendRows(image: Pixels, blend: Blend, turned: Uint8ClampedArray, step: number): void {
  const { data, width } = image;
  const [first = 0, second = 0, third = 0, fourth = 0] = blend.sources.map((row) => row * width);
  const [ofFirst = 0, ofSecond = 0, ofThird = 0, ofFourth = 0] = blend.weights;
  for (let column = 0; column < width; column++) {
    const sum =
      (data[first + column] ?? 0) * ofFirst +
      (data[second + column] ?? 0) * ofSecond +
      (data[third + column] ?? 0) * ofThird +
      (data[fourth + column] ?? 0) * ofFourth;
    turned[column * step] = (sum + (1 << (PLACES - 1))) >> PLACES;
  }
}

/** Stretches the image downwards, and swaps its axes. */
function stretchAndSwap(image: Pixels, height: number): Pixels {
  const turned = new Uint8ClampedArray(image.width * height);
  blendsOf(image.height, height).forEach((blend, row) => {
    blendRows(image, blend, turned.subarray(row), height);
  });
  return { data: new Uint8Array(turned.buffer), width: height, height: image.width, channels: 1 };
}

/** Enlarges a grey image as libvips does, but an axis at a time, which is several times quicker. */
export function enlarge(image: Pixels, { width, height }: Size): Pixels {
  return stretchAndSwap(stretchAndSwap(image, height), width);
}
