import type { Size } from "../core/box.ts";
import type { Point } from "../documents/geometry.ts";
import type { Pixels } from "../documents/page-pixels.ts";

/** A tilted rectangle around a run of text, in the page's pixels. */
export interface Strip extends Size {
  readonly centre: Point;
  /** The direction of writing, clockwise, in radians. */
  readonly angle: number;
}

export interface StripWord {
  readonly text: string;
  /** Distances from the strip's start. */
  readonly from: number;
  readonly to: number;
  /** From 0 to 1. */
  readonly confidence: number;
}

/** What an engine read in one strip, whose height is then about the font size. */
export interface Phrase {
  readonly strip: Strip;
  readonly words: readonly StripWord[];
}

/** `along` counts from the strip's start, and `below` from its middle line. */
export function pointOn({ centre, angle, width }: Strip, along: number, below = 0): Point {
  const [cosine, sine, ahead] = [Math.cos(angle), Math.sin(angle), along - width / 2];
  return {
    x: centre.x + ahead * cosine - below * sine,
    y: centre.y + ahead * sine + below * cosine,
  };
}

export function textOf({ words }: Pick<Phrase, "words">): string {
  return words.map((word) => word.text).join(" ");
}

/** In the strips' own heights, and so roughly in pairs of letters. */
export function lengthOf(phrases: readonly Pick<Phrase, "strip">[]): number {
  return phrases.reduce((sum, { strip }) => sum + strip.width / strip.height, 0);
}

/** The mean confidence of a letter, which tells text that is the right way up from text that is not. */
export function legibility(words: readonly StripWord[]): number {
  const letters = words.reduce((sum, word) => sum + word.text.length, 0);
  return words.reduce((sum, word) => sum + word.confidence * word.text.length, 0) / (letters || 1);
}

/** Cuts the strip out level, at the given height, with its contrast stretched. */
export function cropStrip(page: Pixels, strip: Strip, height: number, squeeze = 1): Pixels {
  const scale = strip.height / height;
  const step = scale / squeeze;
  const width = Math.max(1, Math.round(strip.width / step));
  const [stepX, stepY] = [Math.cos(strip.angle) * step, Math.sin(strip.angle) * step];
  const data = new Uint8Array(width * height);
  let darkest = 160;
  for (let row = 0; row < height; row++) {
    const { x, y } = pointOn(strip, step / 2, (row + 0.5 - height / 2) * scale);
    for (let column = 0; column < width; column++) {
      const sample = sampleAt(page, x + column * stepX - 0.5, y + column * stepY - 0.5);
      data[row * width + column] = sample;
      if (sample < darkest) darkest = Math.floor(sample);
    }
  }
  for (let index = 0; index < data.length; index++) {
    data[index] = (((data[index] ?? 0) - darkest) * 255) / (255 - darkest);
  }
  return { data, width, height, channels: 1 };
}

/** The grey between pixels; white outside the page. */
export function sampleAt({ data, width, height }: Pixels, x: number, y: number): number {
  if (x < 0 || y < 0 || x >= width - 1 || y >= height - 1) return 255;
  const at = Math.floor(y) * width + Math.floor(x);
  const right = x - Math.floor(x);
  const down = y - Math.floor(y);
  const upper = (data[at] ?? 0) * (1 - right) + (data[at + 1] ?? 0) * right;
  const lower = (data[at + width] ?? 0) * (1 - right) + (data[at + width + 1] ?? 0) * right;
  return upper * (1 - down) + lower * down;
}
