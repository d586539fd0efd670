import type { Size } from "../../../core/box.ts";
import { boxToEdges } from "../../../core/box.ts";
import type { Polygon } from "../../../core/masking.ts";
import {
  centreOf,
  cornersOf,
  heightOf,
  median,
  type Point,
  rotate,
  widthOf,
} from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { sum } from "../../../stats/summary.ts";
import { drop } from "../locate/printed-page.ts";

/** In the height of the type. OCR's boxes clip the odd stroke. */
const MARGIN = { across: 0.3, down: 0.12 };

/** How the upright frame lies on the page as displayed. */
interface Tilt {
  readonly radians: number;
  readonly scale: number;
  /** The usual height of the words, since OCR draws a lone letter's box too tightly. */
  readonly typeSize: number;
}

function shownCentre({ box }: PageWord, size: Size): Point {
  return centreOf(boxToEdges(box, size));
}

/** The turn and scale that best take the words' upright places to their displayed ones. */
function tiltOf(words: readonly PageWord[], size: Size): Tilt {
  const steps = words.flatMap((first) =>
    words.map((second) => {
      const [from, to] = [centreOf(first.upright), centreOf(second.upright)];
      const [start, end] = [shownCentre(first, size), shownCentre(second, size)];
      return { x: to.x - from.x, y: to.y - from.y, across: end.x - start.x, down: end.y - start.y };
    }),
  );
  const cosine = sum(steps.map(({ x, y, across, down }) => x * across + y * down));
  const sine = sum(steps.map(({ x, y, across, down }) => x * down - y * across));
  const spread = sum(steps.map(({ x, y }) => x * x + y * y));
  const typeSize = median(words.map(({ upright }) => heightOf(upright)));
  return { typeSize, radians: Math.atan2(sine, cosine), scale: Math.hypot(cosine, sine) / spread };
}

/** Top left, top right, bottom right and bottom left, as the word is read. */
function cornersOfWord(word: PageWord, { radians, scale, typeSize }: Tilt, size: Size): Point[] {
  const height = Math.max(heightOf(word.upright), typeSize) * scale;
  const right = (widthOf(word.upright) * scale) / 2 + MARGIN.across * height;
  const bottom = height / 2 + MARGIN.down * height;
  const centre = shownCentre(word, size);
  return cornersOf({ left: -right, top: -bottom, right, bottom })
    .map((corner) => rotate(corner, radians))
    .map(({ x, y }) => ({ x: (centre.x + x) / size.width, y: (centre.y + y) / size.height }));
}

function isBetween(word: PageWord, first: PageWord, second: PageWord): boolean {
  const { x } = centreOf(word.upright);
  const isLevel = [first, second].some(
    ({ upright }) => Math.abs(drop(upright, word.upright)) < 0.8,
  );
  return isLevel && x > first.upright.right && x < second.upright.left;
}

/**
 * Outlines that follow a row's words however the page is tilted, since an upright box would take in
 * its neighbours. The gap between two words is kept too, unless one of the `hidden` stands in it.
 */
export function outlineWords(
  words: readonly PageWord[],
  hidden: readonly PageWord[],
  size: Size,
): Polygon[] {
  if (words.length < 2) return words.map(({ box }) => cornersOf(boxToEdges(box)));
  const tilt = tiltOf(words, size);
  const inOrder = words.toSorted((first, second) => first.upright.left - second.upright.left);
  return inOrder.flatMap((word, index) => {
    const own = cornersOfWord(word, tilt, size);
    const next = inOrder
      .slice(index + 1)
      .find(({ upright }) => Math.abs(drop(word.upright, upright)) < 0.4);
    if (!next || hidden.some((other) => isBetween(other, word, next))) return [own];
    const [topLeft, , , bottomLeft] = cornersOfWord(next, tilt, size);
    const [, topRight, bottomRight] = own;
    return [own, [topRight, topLeft, bottomLeft, bottomRight].filter((corner) => !!corner)];
  });
}
