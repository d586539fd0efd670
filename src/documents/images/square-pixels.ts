import type { Size } from "../../core/box.ts";

/** A fax has 204 × 98, 196 or 391 dots an inch. Far more lopsided densities are a program's slip. */
const LEAST_STRETCH = 1.02;
const MOST_STRETCH = 4.5;

/** A pixel's height over its width, from the header of a PNG or JPEG. sharp tells only one density. */
export function pixelAspect(bytes: Buffer): number {
  const header = bytes.subarray(0, 65_536);
  const isJfif = header.toString("latin1", 6, 11) === "JFIF\0" && header.length >= 18;
  if (isJfif) return header.readUInt16BE(14) / header.readUInt16BE(16);
  const at = header[0] === 0x89 ? header.indexOf("\0\0\0\x09pHYs") : -1;
  if (at < 0 || at + 16 > header.length) return 1;
  return header.readUInt32BE(at + 8) / header.readUInt32BE(at + 12);
}

/** The size that gives the page its true shape and loses no pixel. Undefined if it has that. */
export function stretched({ width, height }: Size, aspect: number): Size | undefined {
  const stretch = Math.max(aspect, 1 / aspect);
  if (!(stretch >= LEAST_STRETCH && stretch <= MOST_STRETCH)) return undefined;
  return aspect > 1
    ? { width, height: Math.round(height * stretch) }
    : { width: Math.round(width * stretch), height };
}
