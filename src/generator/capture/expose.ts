import type { Random } from "../../core/random.ts";
import type { Point } from "../../documents/geometry.ts";
import type { Pixels } from "../../documents/page-pixels.ts";
import { ramp } from "./capture.ts";
import type { Warp } from "./warp.ts";

export interface Scene {
  readonly warp: Warp;
  /** What lies under the paper, at the image's size. It is painted over. */
  readonly ground: Uint8Array;
  /** 1 is full light. */
  light(inImage: Point, onPage: Point): number;
  /** How much of each channel white paper gives back. */
  readonly paper: readonly number[];
  /** The level of black ink, from 0 to 255. */
  readonly ink: number;
  /** The sensor's standard deviation, in levels. */
  readonly noise: number;
}

/** Geometry and light change slowly, so they are worked out this often and interpolated between. */
const STEP = 16;
/** How far the paper's own shadow reaches, in pixels. */
const SHADOW_REACH = 20;
const GRAIN_LENGTH = 1 << 15;

/** Takes the picture: the page through the warp, onto the ground, lit, with sensor noise. */
export function expose(page: Pixels, scene: Scene, random: Random): Pixels {
  const { warp, ink } = scene;
  const { width, height } = warp.size;
  const { data, channels, width: pageWidth, height: pageHeight } = page;
  const stride = pageWidth * channels;
  const image = new Uint8ClampedArray(
    scene.ground.buffer,
    scene.ground.byteOffset,
    scene.ground.length,
  );
  const gain = Float32Array.from(scene.paper, (share) => (255 * share - ink) / 255);
  const grain = Float32Array.from(
    { length: GRAIN_LENGTH + width },
    () => random.normal() * scene.noise,
  );

  function probe(x: number, y: number): Point & { light: number } {
    const inImage = { x: x + 0.5, y: y + 0.5 };
    const onPage = warp.toPage(inImage);
    return {
      x: onPage.x * pageWidth - 0.5,
      y: onPage.y * pageHeight - 0.5,
      light: scene.light(inImage, onPage),
    };
  }

  function exposeRow(row: number, grainStart: number): void {
    let to = probe(0, row);
    for (let start = 0; start < width; start += STEP) {
      const from = to;
      to = probe(start + STEP, row);
      for (let column = start; column < Math.min(width, start + STEP); column++) {
        const share = (column - start) / STEP;
        const x = from.x + (to.x - from.x) * share;
        const y = from.y + (to.y - from.y) * share;
        const light = from.light + (to.light - from.light) * share;
        const noise = grain[grainStart + column] ?? 0;
        const target = (row * width + column) * channels;
        const inside = Math.min(x, y, pageWidth - 1 - x, pageHeight - 1 - y);
        // From 0 off the paper to 1 on it, which smooths its edge.
        const cover = Math.min(1, inside);
        const groundLight = inside < 1 ? 1 - 0.3 * ramp(1 + inside / SHADOW_REACH) : 1;
        const across = x - (x | 0);
        const down = y - (y | 0);
        const source = (y | 0) * stride + (x | 0) * channels;
        for (let channel = 0; channel < channels; channel++) {
          let level = (image[target + channel] ?? 0) * groundLight;
          if (cover > 0) {
            const at = source + channel;
            const upper = (data[at] ?? 0) * (1 - across) + (data[at + channels] ?? 0) * across;
            const lower =
              (data[at + stride] ?? 0) * (1 - across) +
              (data[at + stride + channels] ?? 0) * across;
            level +=
              (ink + (upper + (lower - upper) * down) * (gain[channel] ?? 1) - level) * cover;
          }
          image[target + channel] = level * light + noise;
        }
      }
    }
  }

  for (let row = 0; row < height; row++) exposeRow(row, random.integer(0, GRAIN_LENGTH));
  return { width, height, channels, data: scene.ground };
}
