import { boxFromEdges, type Edges, type Size } from "../core/box.ts";
import { edgesAround, longEdge, median, type Point, rotate } from "../documents/geometry.ts";
import type { PageWord } from "../documents/page-word.ts";
import { placeRules, type RulingLine } from "../documents/ruling-lines.ts";
import { type Bend, fitWarp, type LevelPair } from "./fit-warp.ts";
import { type Phrase, pointOn } from "./strip.ts";

/** Tilt, perspective and the curl of paper. The page spans about -1 to 1. */
const ROW_BENDS: readonly Bend[] = [
  { shape: ({ x }) => x, expected: 0.1 },
  { shape: ({ x, y }) => x * y, expected: 0.1 },
  { shape: ({ x }) => x * x, expected: 0.03 },
  { shape: ({ x, y }) => x * x * y, expected: 0.02 },
  { shape: ({ x, y }) => x * y * y, expected: 0.02 },
  { shape: ({ x }) => x ** 3, expected: 0.02 },
  { shape: ({ x }) => x ** 4, expected: 0.02 },
  { shape: ({ x, y }) => x ** 3 * y, expected: 0.01 },
];
const COLUMN_BENDS = ROW_BENDS.slice(0, 3);
/** In font sizes. Short links settle the bends well enough to trust longer ones. */
const LINK_REACHES = [6, 15, 40];

/** A phrase's middle line. */
interface Segment {
  readonly start: Point;
  readonly end: Point;
  readonly middle: Point;
  readonly height: number;
}

type Warp = (point: Point) => number;

const transpose = ({ x, y }: Point): Point => ({ x: y, y: x });

/** Links each segment to the nearest that `distanceTo` admits. */
function nearestLinks(
  segments: readonly Segment[],
  distanceTo: (from: Segment, to: Segment) => number | undefined,
): [Segment, Segment][] {
  return segments.flatMap((from) => {
    let nearest: { to: Segment; distance: number } | undefined;
    for (const to of segments) {
      const distance = distanceTo(from, to);
      if (distance !== undefined && (!nearest || distance < nearest.distance))
        nearest = { to, distance };
    }
    return nearest ? [[from, nearest.to] as [Segment, Segment]] : [];
  });
}

function fitRows(segments: readonly Segment[]): Warp {
  const ownSlopes: LevelPair[] = segments
    .filter(({ start, end, height }) => end.x - start.x > 4 * height)
    .map(({ start, end, height }) => ({ from: start, to: end, tolerance: 0.12 * height }));
  let warp = fitWarp(ownSlopes, ROW_BENDS);
  for (const reach of LINK_REACHES) {
    const levels = new Map(segments.map((segment) => [segment, warp(segment.middle)]));
    const links = nearestLinks(segments, (from, to) => {
      const gap = to.start.x - from.end.x;
      if (gap < 0 || gap > reach * from.height) return undefined;
      const drop = Math.abs((levels.get(to) ?? 0) - (levels.get(from) ?? 0));
      return drop < 0.5 * Math.min(from.height, to.height) ? gap : undefined;
    }).map(([from, to]) => ({ from: from.middle, to: to.middle, tolerance: 0.12 * from.height }));
    warp = fitWarp([...ownSlopes, ...links], ROW_BENDS);
  }
  return warp;
}

/** Left edges that stand one under another show how the columns lean. */
function fitColumns(segments: readonly Segment[]): Warp {
  const links = nearestLinks(segments, (from, to) => {
    const drop = to.start.y - from.start.y;
    const isBelow = drop > from.height / 2 && drop < 5 * from.height;
    return isBelow && Math.abs(to.start.x - from.start.x) < 0.5 * from.height ? drop : undefined;
  }).map(([from, to]) => ({
    from: transpose(from.start),
    to: transpose(to.start),
    tolerance: 0.12 * from.height,
  }));
  const warp = fitWarp(links, COLUMN_BENDS);
  return (point) => warp(transpose(point));
}

/** Gives every word its box on the page, and its place once rows are level and columns plumb. */
export function straighten(
  phrases: readonly Phrase[],
  page: Size,
  lines: readonly RulingLine[],
): { words: PageWord[]; rules: Edges[] } {
  const direction = median(phrases.map(({ strip }) => strip.angle));
  const unit = longEdge(page) / 2;
  const normalise = ({ x, y }: Point): Point =>
    rotate({ x: (x - page.width / 2) / unit, y: (y - page.height / 2) / unit }, -direction);
  const segments = phrases.map(({ strip, words }) => ({
    start: normalise(pointOn(strip, words[0]?.from ?? 0)),
    end: normalise(pointOn(strip, strip.width)),
    middle: normalise(strip.centre),
    height: strip.height / unit,
  }));
  const [rowOf, columnOf] = [fitRows(segments), fitColumns(segments)];
  const rules = placeRules(lines, (point) => ({
    x: columnOf(normalise(point)) * unit,
    y: rowOf(normalise(point)) * unit,
  }));
  const words = phrases.flatMap(({ strip, words }) => {
    const half = strip.height / 2;
    const middle = rowOf(normalise(strip.centre)) * unit;
    const across = (along: number): number => columnOf(normalise(pointOn(strip, along))) * unit;
    return words.map(({ text, from, to, confidence }) => {
      const corners = [from, to].flatMap((along) => [
        pointOn(strip, along, -half),
        pointOn(strip, along, half),
      ]);
      const upright = {
        left: across(from),
        right: across(to),
        top: middle - half,
        bottom: middle + half,
      };
      return { text, box: boxFromEdges(edgesAround(corners), page), upright, confidence };
    });
  });
  return { words, rules };
}
