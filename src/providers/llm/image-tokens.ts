import type { Size } from "../../core/box.ts";

type Rule = (size: Size) => number;

function shrink({ width, height }: Size, scale: number): Size {
  return scale < 1 ? { width: width * scale, height: height * scale } : { width, height };
}

function squares({ width, height }: Size, side: number): number {
  return Math.ceil(width / side) * Math.ceil(height / side);
}

/** The service shrinks an image that has more than `most` patches, or a longer edge. */
function patches(
  side: number,
  most: number,
  tokensEach = 1,
  edge = Number.POSITIVE_INFINITY,
): Rule {
  return (size) => {
    const seen = shrink(size, edge / Math.max(size.width, size.height));
    return Math.ceil(Math.min(squares(seen, side), most) * tokensEach);
  };
}

function tiles(base: number, tokensEach: number): Rule {
  return (size) => {
    const { width, height } = size;
    const scale = Math.min(2_048 / Math.max(width, height), 768 / Math.min(width, height));
    return base + squares(shrink(size, scale), 512) * tokensEach;
  };
}

/** By the model's maker, whoever serves it. The first that fits counts. */
const RULES: readonly (readonly [RegExp, Rule])[] = [
  [/gpt-4o-mini/, tiles(2_833, 5_667)],
  [/gpt-4\.1-nano/, patches(32, 1_536, 2.46)],
  [/(gpt-(4\.1|5)-(mini|nano))|o4-mini/, patches(32, 1_536, 1.62)],
  [/gpt-4|\/o[13]\b/, tiles(85, 170)],
  [/gpt-5(\.1)?(-|$)/, tiles(70, 140)],
  [/gpt-5\.[2-4]/, patches(32, 2_500, 1.2)],
  [/gpt-\d|^(openai|azure)\//, patches(32, 30_000, 1.2)],
  [/claude-(3|\w+-4(-[0-6]\b|-\d{8}|@|$))/, patches(28, 1_568, 1, 1_568)],
  [/claude-/, patches(28, 4_784, 1, 2_576)],
  [/gemini-[12]/, (size) => squares(size, 768) * 258],
  [/gemini-/, () => 1_120],
  [/mistral|pixtral/, patches(28, 3_025, 1, 1_540)],
];

/** As Qwen's vision models count, on which many open OCR models are built. */
const OTHERWISE = patches(28, 16_384);

/** Roughly what an image counts for, for a model written as `provider/id`. */
export function imageTokens(model: string, size: Size): number {
  return (RULES.find(([name]) => name.test(model))?.[1] ?? OTHERWISE)(size);
}
