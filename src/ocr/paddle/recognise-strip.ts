import { isDeepStrictEqual } from "node:util";
import type { Pixels } from "../../documents/page-pixels.ts";
import { resize } from "../grey-image.ts";
import { type ModelFile, type ModelFiles, modelFor, readVerified } from "../model-files.ts";
import { withoutFullWidth } from "../scripts.ts";
import { cropStrip, type Strip, type StripWord } from "../strip.ts";
import { runModel, type Tensor } from "./onnx-model.ts";
import { type Letter, splitIntoWords } from "./split-into-words.ts";

const CROP_HEIGHT = 48;
const STEP_WIDTH = 8;
const PADDING = 8;
/** The work follows a crop's width, and running text still reads well when it is squeezed. */
const SENTENCE_LENGTH = 6;
const SENTENCE_SQUEEZE = 0.8;
const CYRILLIC = /\p{Script=Cyrillic}/u;
const CYRILLIC_LETTERS = 60;
const IDEOGRAPH = /[\u2e80-\uffff]/;

interface Alphabet {
  readonly symbols: readonly string[];
  /** Without ideographs and the odd letter of other scripts, which would swallow their look-alikes. */
  readonly allowed: readonly number[];
  /** Those, and the ideographs. */
  readonly chinese: readonly number[];
}

/** One run of the network, read in two ways, since only the whole page can tell which is right. */
export interface StripReading {
  readonly words: readonly StripWord[];
  readonly asChinese: readonly StripWord[];
}

const alphabets = new Map<string, Alphabet>();

function loadAlphabet(file: ModelFile): Alphabet {
  const known = alphabets.get(file.path + file.sha256);
  if (known) return known;
  // Class 0 is "no letter here", and the last is the space.
  const symbols = ["", ...readVerified(file).toString().split(/\r?\n/).filter(Boolean), " "];
  const knowsCyrillic =
    symbols.filter((symbol) => CYRILLIC.test(symbol)).length >= CYRILLIC_LETTERS;
  const chinese = [...symbols.keys()].filter(
    (index) => knowsCyrillic || !CYRILLIC.test(symbols[index] ?? ""),
  );
  const allowed = chinese.filter((index) => !IDEOGRAPH.test(symbols[index] ?? ""));
  const alphabet = { symbols: symbols.map(withoutFullWidth), allowed, chinese };
  alphabets.set(file.path + file.sha256, alphabet);
  return alphabet;
}

function toTensor({ data, width, height }: Pixels): Tensor {
  const paddedWidth = Math.ceil(width / STEP_WIDTH) * STEP_WIDTH + PADDING;
  const plane = paddedWidth * height;
  const input = new Float32Array(3 * plane);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      input[row * paddedWidth + column] = (data[row * width + column] ?? 0) / 127.5 - 1;
    }
  }
  input.copyWithin(plane, 0, plane).copyWithin(2 * plane, 0, plane);
  return { data: input, dims: [1, 3, height, paddedWidth] };
}

function likeliest(scores: Float32Array, classes: readonly number[]): number {
  let best = 0;
  for (const index of classes) {
    if ((scores[index] ?? 0) > (scores[best] ?? 0)) best = index;
    // The scores add up to 1, so no other can be higher.
    if ((scores[best] ?? 0) > 0.5) break;
  }
  return best;
}

/** Takes the likeliest class at each step; a class that lasts several steps is one letter. */
function decode(
  { data, dims }: Tensor,
  symbols: readonly string[],
  allowed: readonly number[],
): Letter[] {
  const [, steps = 0, classes = 0] = dims;
  if (classes !== symbols.length)
    throw new Error("The OCR dictionary does not belong to the recognition model.");
  const letters: Letter[] = [];
  let previous = 0;
  for (let step = 0; step < steps; step++) {
    const scores = data.subarray(step * classes, (step + 1) * classes);
    const best = likeliest(scores, allowed);
    if (best !== 0 && best !== previous) {
      letters.push({
        text: symbols[best] ?? "",
        at: (step + 0.5) * STEP_WIDTH,
        confidence: scores[best] ?? 0,
      });
    }
    previous = best;
  }
  return letters;
}

export async function recogniseStrip(
  page: Pixels,
  strip: Strip,
  models: ModelFiles,
): Promise<StripReading> {
  const natural = cropStrip(page, strip, CROP_HEIGHT);
  const isSentence = natural.width > SENTENCE_LENGTH * CROP_HEIGHT;
  const crop = isSentence
    ? await resize(natural, {
        width: Math.round(natural.width * SENTENCE_SQUEEZE),
        height: CROP_HEIGHT,
      })
    : natural;
  const scores = await runModel(modelFor(models, "recognition"), toTensor(crop));
  const { symbols, allowed, chinese } = loadAlphabet(modelFor(models, "dictionary"));
  const scale = strip.width / crop.width;
  const toWords = (letters: readonly Letter[]): StripWord[] =>
    splitIntoWords(letters, crop).map((word) => ({
      ...word,
      from: word.from * scale,
      to: word.to * scale,
    }));
  const letters = decode(scores, symbols, allowed);
  const unmasked = decode(scores, symbols, chinese);
  const words = toWords(letters);
  const isSame = isDeepStrictEqual(letters, unmasked);
  return { words, asChinese: isSame ? words : toWords(unmasked) };
}
