import { median } from "../../documents/geometry.ts";
import type { Pixels } from "../../documents/page-pixels.ts";
import type { StripWord } from "../strip.ts";

const INK = 190;
const RULE_SHARE = 0.9;
/** In crop heights. */
const NARROWEST_SPACE = 0.2;
const HALF_LETTER = 0.2;
const RIM = 0.18;

export interface Letter {
  readonly text: string;
  /** Roughly its middle, in the crop's pixels. */
  readonly at: number;
  readonly confidence: number;
}

interface Gap {
  readonly from: number;
  readonly to: number;
}

/** Stretches without ink. Rules, and the rims where other lines reach in, do not count. */
function findGaps({ data, width, height }: Pixels): Gap[] {
  const inked = new Uint8Array(width);
  for (let row = Math.floor(RIM * height); row < Math.floor((1 - RIM) * height); row++) {
    const columns: number[] = [];
    for (let column = 0; column < width; column++) {
      if ((data[row * width + column] ?? 0) < INK) columns.push(column);
    }
    if (columns.length < RULE_SHARE * width) for (const column of columns) inked[column] = 1;
  }
  const gaps: Gap[] = [];
  let from = 0;
  for (let column = 0; column <= width; column++) {
    const hasInk = column === width || inked[column] === 1;
    if (!hasInk) continue;
    if (column > from) gaps.push({ from, to: column });
    from = column + 1;
  }
  return gaps;
}

const lengthOf = (gap: Gap | undefined): number => (gap ? gap.to - gap.from : 0);

function widestBetween(gaps: readonly Gap[], from: number, to: number): Gap | undefined {
  return gaps
    .filter((gap) => (gap.from + gap.to) / 2 >= from && (gap.from + gap.to) / 2 < to)
    .sort((first, second) => lengthOf(second) - lengthOf(first))[0];
}

/** The network often leaves spaces out, so the ink has a say in where words end. */
export function splitIntoWords(letters: readonly Letter[], crop: Pixels): StripWord[] {
  const gaps = findGaps(crop);
  const usualGap = median(gaps.slice(1, -1).map(lengthOf));
  const space = Math.min(Math.max(NARROWEST_SPACE * crop.height, 2.2 * usualGap), crop.height / 2);
  const margin = HALF_LETTER * crop.height;
  const words: StripWord[] = [];
  let current: Letter[] = [];
  let from = 0;
  const finish = (to: number): void => {
    const text = current.map((letter) => letter.text).join("");
    const confidence = current.reduce((sum, letter) => sum + letter.confidence, 0) / current.length;
    words.push({ text, from: Math.max(0, from), to: Math.min(crop.width, to), confidence });
    current = [];
  };
  letters.forEach((letter, index) => {
    if (letter.text === " ") return;
    const last = current.at(-1);
    if (!last) from = letter.at - margin;
    else {
      const gap = widestBetween(gaps, last.at, letter.at);
      // A narrow digit or a decimal mark leaves room beside it that is no space.
      const isInNumber = /^[\d.,]{2}$/.test(last.text + letter.text);
      if (letters[index - 1] !== last || lengthOf(gap) >= (isInNumber ? 2 * space : space)) {
        const middle = (last.at + letter.at) / 2;
        finish(Math.min(gap?.from ?? middle - margin / 2, last.at + 2 * margin));
        from = Math.max(gap?.to ?? middle + margin / 2, letter.at - 2 * margin);
      }
    }
    current.push(letter);
  });
  const last = current.at(-1);
  if (last) finish(last.at + margin);
  return words;
}
