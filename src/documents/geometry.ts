import type { Edges, Size } from "../core/box.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Turns clockwise about the origin, with y pointing down. */
export function rotate({ x, y }: Point, radians: number): Point {
  const [cosine, sine] = [Math.cos(radians), Math.sin(radians)];
  return { x: x * cosine - y * sine, y: x * sine + y * cosine };
}

export function cornersOf({ left, top, right, bottom }: Edges): Point[] {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

export function edgesAround(points: readonly Point[]): Edges {
  return unionOfEdges(points.map(({ x, y }) => ({ left: x, top: y, right: x, bottom: y })));
}

export function unionOfEdges(all: readonly Edges[]): Edges {
  return all.reduce((first, second) => ({
    left: Math.min(first.left, second.left),
    top: Math.min(first.top, second.top),
    right: Math.max(first.right, second.right),
    bottom: Math.max(first.bottom, second.bottom),
  }));
}

export function heightOf({ top, bottom }: Edges): number {
  return bottom - top;
}

export function widthOf({ left, right }: Edges): number {
  return right - left;
}

export function centreOf({ left, top, right, bottom }: Edges): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function middleOf({ top, bottom }: Edges): number {
  return (top + bottom) / 2;
}

/** For sorting. */
export function fromLeft(first: Edges, second: Edges): number {
  return first.left - second.left;
}

/** The white space between two things side by side, which is negative where they overlap. */
export function gapAcross(first: Edges, second: Edges): number {
  return Math.max(first.left - second.right, second.left - first.right);
}

/** How far two things are from sharing a left edge, a right edge or a centre. */
export function misalignment(first: Edges, second: Edges): number {
  const [left, right] = [first.left - second.left, first.right - second.right];
  return Math.min(Math.abs(left), Math.abs(right), Math.abs(left + right) / 2);
}

/** The upper median, or 0 of nothing. */
export function median(numbers: readonly number[]): number {
  return numbers.toSorted((first, second) => first - second)[numbers.length >> 1] ?? 0;
}

export function scaleSize({ width, height }: Size, scale: number): Size {
  return {
    width: Math.max(1, Math.round(width * scale)),
    height: Math.max(1, Math.round(height * scale)),
  };
}

export function longEdge({ width, height }: Size): number {
  return Math.max(width, height);
}
