import {
  centreOf,
  edgesAround,
  heightOf,
  longEdge,
  median,
  type Point,
  rotate,
  widthOf,
} from "../../documents/geometry.ts";
import type { Pixels } from "../../documents/page-pixels.ts";
import { resize } from "../grey-image.ts";
import type { ModelFile } from "../model-files.ts";
import type { Strip } from "../strip.ts";
import { runModel, type Tensor } from "./onnx-model.ts";

/** The network's input: its longer side, the multiple that both sides need, and its colour scaling. */
const MAP_EDGE = 1280;
const MAP_STEP = 32;
const CHANNELS = [
  { mean: 0.485, deviation: 0.229 },
  { mean: 0.456, deviation: 0.224 },
  { mean: 0.406, deviation: 0.225 },
];
const TEXT_THRESHOLD = 0.3;
const LEAST_MEAN_SCORE = 0.45;
const LEAST_AREA = 6;
/** The network marks only the core of a line, which is grown by this much of its area over its perimeter. */
const GROWTH = 1.6;
/** A shorter blob says nothing about its own direction. */
const TELLING_ELONGATION = 4;
const NEIGHBOURS = 5;

interface Blob {
  /** Where its rows of pixels start and end. */
  readonly outline: readonly Point[];
  readonly centre: Point;
  readonly angle: number | undefined;
}

function toTensor({ data, width, height }: Pixels): Tensor {
  const input = new Float32Array(CHANNELS.length * data.length);
  CHANNELS.forEach(({ mean, deviation }, channel) => {
    const levels = Float32Array.from({ length: 256 }, (_, grey) => (grey / 255 - mean) / deviation);
    const plane = input.subarray(channel * data.length);
    for (let index = 0; index < data.length; index++) plane[index] = levels[data[index] ?? 0] ?? 0;
  });
  return { data: input, dims: [1, CHANNELS.length, height, width] };
}

/** Connected areas of likely text, as indices. It empties the map as it goes. */
function* textAreas(scores: Float32Array, width: number): Generator<number[]> {
  for (let seed = 0; seed < scores.length; seed++) {
    if ((scores[seed] ?? 0) <= TEXT_THRESHOLD) continue;
    const area: number[] = [];
    let total = 0;
    for (let pending = [seed], at = pending.pop(); at !== undefined; at = pending.pop()) {
      const score = scores[at] ?? 0;
      if (score <= TEXT_THRESHOLD) continue;
      scores[at] = 0;
      total += score;
      area.push(at);
      pending.push(at - width, at + width);
      if (at % width > 0) pending.push(at - 1);
      if (at % width < width - 1) pending.push(at + 1);
    }
    if (area.length >= LEAST_AREA && total / area.length >= LEAST_MEAN_SCORE) yield area;
  }
}

function toBlob(area: readonly number[], toPage: (index: number) => Point, width: number): Blob {
  const sums = { x: 0, y: 0, xx: 0, yy: 0, xy: 0 };
  const outline: Point[] = [];
  const sorted = Int32Array.from(area).sort();
  sorted.forEach((index, at) => {
    const { x, y } = toPage(index);
    sums.x += x;
    sums.y += y;
    sums.xx += x * x;
    sums.yy += y * y;
    sums.xy += x * y;
    const start = index - (index % width);
    const isInside =
      (sorted[at - 1] ?? -1) >= start && (sorted[at + 1] ?? Infinity) < start + width;
    if (!isInside) outline.push({ x, y });
  });
  const centre = { x: sums.x / area.length, y: sums.y / area.length };
  const across = sums.xx / area.length - centre.x ** 2;
  const down = sums.yy / area.length - centre.y ** 2;
  const skew = 2 * (sums.xy / area.length - centre.x * centre.y);
  const spread = Math.hypot(across - down, skew);
  const isTelling = across + down + spread > TELLING_ELONGATION ** 2 * (across + down - spread);
  return { outline, centre, angle: isTelling ? Math.atan2(skew, across - down) / 2 : undefined };
}

function angleNear({ x, y }: Point, guides: readonly Blob[]): number {
  const nearest = guides
    .map(({ centre, angle = 0 }) => ({ angle, distance: Math.hypot(centre.x - x, centre.y - y) }))
    .sort((first, second) => first.distance - second.distance);
  return median(nearest.slice(0, NEIGHBOURS).map(({ angle }) => angle));
}

function toStrip(points: readonly Point[], angle: number, pixel: number): Strip {
  const core = edgesAround(points.map((point) => rotate(point, -angle)));
  const [width, height] = [widthOf(core) + pixel, heightOf(core) + pixel];
  const growth = (GROWTH * width * height) / (width + height);
  return {
    centre: rotate(centreOf(core), angle),
    angle,
    width: width + growth,
    height: height + growth,
  };
}

/** Finds the runs of text. Their angles lie within a quarter turn of level, either way. */
export async function detectStrips(page: Pixels, model: ModelFile): Promise<Strip[]> {
  const toMap = (length: number): number =>
    Math.max(1, Math.round((length * MAP_EDGE) / longEdge(page) / MAP_STEP)) * MAP_STEP;
  const size = { width: toMap(page.width), height: toMap(page.height) };
  const toPage = (index: number): Point => ({
    x: (((index % size.width) + 0.5) * page.width) / size.width,
    y: ((Math.floor(index / size.width) + 0.5) * page.height) / size.height,
  });
  const blobs = await runModel(model, toTensor(await resize(page, size)), ({ data }) =>
    Array.from(textAreas(data, size.width), (area) => toBlob(area, toPage, size.width)),
  );
  const guides = blobs.filter(({ angle }) => angle !== undefined && Math.abs(angle) < Math.PI / 4);
  return blobs.map(({ outline, centre, angle }) =>
    toStrip(outline, angle ?? angleNear(centre, guides), longEdge(page) / MAP_EDGE),
  );
}
