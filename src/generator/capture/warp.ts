import { type Box, boxFromEdges, type Size } from "../../core/box.ts";
import { edgesAround, type Point } from "../../documents/geometry.ts";

/** Clockwise from the page's top left. */
export type Corners = readonly [Point, Point, Point, Point];

/** Between fractions of the page and pixels of the image. Pixels use one way, boxes the other. */
export interface Warp {
  readonly size: Size;
  toImage(point: Point): Point;
  toPage(point: Point): Point;
}

/** How far paper that is not flat seems to sag at its top and its foot, in page heights. */
export type Curl = (x: number) => { readonly top: number; readonly foot: number };

type Matrix = readonly [number, number, number, number, number, number, number, number, number];

const FLAT: Curl = () => ({ top: 0, foot: 0 });
const SAMPLES_PER_EDGE = 12;

/** The perspective that takes the unit square to these corners. */
function homography([first, second, third, fourth]: Corners): Matrix {
  const across = { x: second.x - third.x, y: second.y - third.y };
  const down = { x: fourth.x - third.x, y: fourth.y - third.y };
  const skew = { x: first.x - second.x - down.x, y: first.y - second.y - down.y };
  const determinant = across.x * down.y - down.x * across.y;
  const depthAcross = (skew.x * down.y - down.x * skew.y) / determinant;
  const depthDown = (across.x * skew.y - skew.x * across.y) / determinant;
  return [
    second.x * (1 + depthAcross) - first.x,
    fourth.x * (1 + depthDown) - first.x,
    first.x,
    second.y * (1 + depthAcross) - first.y,
    fourth.y * (1 + depthDown) - first.y,
    first.y,
    depthAcross,
    depthDown,
    1,
  ];
}

/** The inverse up to scale, which is all that a projection needs. */
function adjugate([a, b, c, d, e, f, g, h, i]: Matrix): Matrix {
  return [
    e * i - f * h,
    c * h - b * i,
    b * f - c * e,
    f * g - d * i,
    a * i - c * g,
    c * d - a * f,
    d * h - e * g,
    b * g - a * h,
    a * e - b * d,
  ];
}

function project(matrix: Matrix, { x, y }: Point): Point {
  const depth = matrix[6] * x + matrix[7] * y + matrix[8];
  return {
    x: (matrix[0] * x + matrix[1] * y + matrix[2]) / depth,
    y: (matrix[3] * x + matrix[4] * y + matrix[5]) / depth,
  };
}

export function createWarp(size: Size, corners: Corners, curl: Curl = FLAT): Warp {
  const forward = homography(corners);
  const backward = adjugate(forward);
  return {
    size,
    toImage({ x, y }) {
      const { top, foot } = curl(x);
      return project(forward, { x, y: top + y * (1 + foot - top) });
    },
    toPage(point) {
      const { x, y } = project(backward, point);
      const { top, foot } = curl(x);
      return { x, y: (y - top) / (1 + foot - top) };
    },
  };
}

/** The corners of `page`, centred on `centre`, turned clockwise, each then moved by `nudge`. */
export function turnedCorners(
  page: Size,
  centre: Point,
  degrees: number,
  nudge = (corner: Point): Point => corner,
): Corners {
  const cosine = Math.cos((degrees * Math.PI) / 180);
  const sine = Math.sin((degrees * Math.PI) / 180);
  function corner(across: number, down: number): Point {
    const { x, y } = nudge({ x: (across * page.width) / 2, y: (down * page.height) / 2 });
    return { x: centre.x + x * cosine - y * sine, y: centre.y + x * sine + y * cosine };
  }
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

/** The upright box around the warped one, whose long edges may have become curves. */
export function warpBox(box: Box, warp: Warp): Box {
  const outline = Array.from(
    { length: SAMPLES_PER_EDGE + 1 },
    (_, step) => box.x + (box.width * step) / SAMPLES_PER_EDGE,
  )
    .flatMap((x) => [
      { x, y: box.y },
      { x, y: box.y + box.height },
    ])
    .map(warp.toImage);
  return boxFromEdges(edgesAround(outline), warp.size);
}
