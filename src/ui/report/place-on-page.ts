import type { CSSProperties } from "react";
import type { Box } from "../../core/box.ts";

export function percent(fraction: number): string {
  return `${fraction * 100}%`;
}

export function placeOnPage({ x, y, width, height }: Box): CSSProperties {
  return { left: percent(x), top: percent(y), width: percent(width), height: percent(height) };
}

export const LOCATED_NOTE = "located by recbench, and in no score";
