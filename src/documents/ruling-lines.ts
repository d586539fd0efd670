import type { Edges } from "../core/box.ts";
import { edgesAround, longEdge, type Point } from "./geometry.ts";
import { type Proof, shadeChannel } from "./proof.ts";

/** As shares of the page's longer side. No letter is as tall, and no word runs on without a gap for as long. */
const SHORTEST = { across: 0.1, down: 0.025 };
const THICKEST = 0.002;
/** The share of a line that may be crossings, where it has no paper to either side. */
const MOST_CROSSED = 0.25;

/** A ruling line's two ends, in pixels. */
export type RulingLine = readonly [Point, Point];

/** A picture seen along one of its axes. `side` counts across that axis. */
interface View {
  readonly length: number;
  readonly breadth: number;
  /** One channel, and how far apart in it the neighbours along and across are. */
  readonly shades: Uint8Array;
  readonly alongStep: number;
  readonly sideStep: number;
}

interface Trace {
  readonly along: number;
  readonly side: number;
  readonly crossed: number;
}

function shade({ shades, alongStep, sideStep }: View, along: number, side: number): number {
  return shades[along * alongStep + side * sideStep] ?? 0;
}

function traceLines(
  view: View,
  shortest: number,
  reach: number,
  contrast: number,
): [Trace, Trace][] {
  const isLine = (along: number, side: number): boolean =>
    shade(view, along, side) + contrast <=
    Math.min(shade(view, along, side - reach), shade(view, along, side + reach));
  // It may drift by a pixel at each step, so tilted and curled pages need no straightening.
  const sideNear = (along: number, side: number): number | undefined => {
    if (isLine(along, side)) return side;
    if (isLine(along, side - 1)) return side - 1;
    return isLine(along, side + 1) ? side + 1 : undefined;
  };
  const follow = (start: Trace, step: number): Trace => {
    let end = start;
    for (let along = start.along + step; along >= 0 && along < view.length; along += step) {
      const gap = Math.abs(along - end.along) - 1;
      const side = sideNear(along, end.side);
      if (side !== undefined) end = { along, side, crossed: end.crossed + gap };
      else if (
        gap > 2 * reach ||
        shade(view, along, end.side) > shade(view, end.along, end.side) + 2 * contrast
      )
        break;
    }
    return end;
  };
  const lines: [Trace, Trace][] = [];
  for (let along = 0; along < view.length; along += Math.ceil(shortest / 2)) {
    for (let side = reach; side < view.breadth - reach; side++) {
      if (!isLine(along, side)) continue;
      const isKnown = lines.some(([from, to]) => {
        const share = (along - from.along) / (to.along - from.along);
        return share <= 1 && Math.abs(from.side + share * (to.side - from.side) - side) < 3 * reach;
      });
      if (isKnown) continue;
      const start = { along, side, crossed: 0 };
      const [from, to] = [follow(start, -1), follow(start, 1)];
      const length = to.along - from.along;
      if (length >= shortest && from.crossed + to.crossed < MOST_CROSSED * length)
        lines.push([from, to]);
    }
  }
  return lines;
}

/** The long thin lines of a page that are at least `contrast` darker than the paper to both sides. */
export function findRulingLines(page: Proof, contrast: number): RulingLine[] {
  const { width, height, channels } = page;
  const edge = longEdge(page);
  const reach = Math.ceil(THICKEST * edge);
  const [shades, row] = [page.data.subarray(shadeChannel(channels)), width * channels];
  const across = { length: width, breadth: height, shades, alongStep: channels, sideStep: row };
  const down = { length: height, breadth: width, shades, alongStep: row, sideStep: channels };
  return [
    ...traceLines(across, SHORTEST.across * edge, reach, contrast).map(
      ([from, to]): RulingLine => [
        { x: from.along, y: from.side },
        { x: to.along, y: to.side },
      ],
    ),
    ...traceLines(down, SHORTEST.down * edge, reach, contrast).map(
      ([from, to]): RulingLine => [
        { x: from.side, y: from.along },
        { x: to.side, y: to.along },
      ],
    ),
  ];
}

/** The lines as thin rectangles in the frame of the page's words. */
export function placeRules(
  lines: readonly RulingLine[],
  toUpright: (point: Point) => Point,
): Edges[] {
  return lines.map((ends) => edgesAround(ends.map(toUpright)));
}
