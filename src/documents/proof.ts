import { type Box, boxToEdges, type Edges, type Size } from "../core/box.ts";
import { longEdge, scaleSize } from "./geometry.ts";

const PROOF_EDGE = 1000;
const STROKE_CONTRAST = 50;

/** A small picture of a page, to check its text against. Only one channel of each pixel is read. */
export interface Proof extends Size {
  readonly data: Uint8Array;
  readonly channels: number;
}

export function proofSize(page: Size): Size {
  return scaleSize(page, PROOF_EDGE / longEdge(page));
}

/** Green, or grey. */
export function shadeChannel(channels: number): number {
  return Math.min(1, channels - 1);
}

export function shadeAt({ data, channels }: Proof, pixel: number): number {
  return data[pixel * channels + shadeChannel(channels)] ?? 0;
}

function somePixel(proof: Proof, edges: Edges, test: (pixel: number) => boolean): boolean {
  const { width, height } = proof;
  for (let y = Math.max(0, Math.floor(edges.top)); y < Math.min(edges.bottom, height); y++) {
    for (let x = Math.max(0, Math.floor(edges.left)); x < Math.min(edges.right, width); x++) {
      if (test(y * width + x)) return true;
    }
  }
  return false;
}

export function hasInk(proof: Proof, box: Box, contrast: number): boolean {
  let [darkest, lightest] = [255, 0];
  return somePixel(proof, boxToEdges(box, proof), (pixel) => {
    darkest = Math.min(darkest, shadeAt(proof, pixel));
    lightest = Math.max(lightest, shadeAt(proof, pixel));
    return lightest - darkest >= contrast;
  });
}

export function differWithin(first: Proof, second: Proof, box: Box, contrast: number): boolean {
  return somePixel(
    first,
    boxToEdges(box, first),
    (pixel) => Math.abs(shadeAt(first, pixel) - shadeAt(second, pixel)) >= contrast,
  );
}

/** Counts the places where light meets dark along each line of pixels, of which print has many. */
export function countStrokes(proof: Proof, box: Box = { x: 0, y: 0, width: 1, height: 1 }): number {
  const { left, top, right, bottom } = boxToEdges(box, proof);
  let strokes = 0;
  for (let y = Math.ceil(top); y < bottom; y++) {
    for (let at = y * proof.width + Math.ceil(left); at < y * proof.width + right - 1; at++) {
      if (shadeAt(proof, at) - shadeAt(proof, at + 1) > STROKE_CONTRAST) strokes++;
    }
  }
  return strokes;
}
